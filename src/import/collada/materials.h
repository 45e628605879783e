// COLLADA's common profile of materials, with what 3ds Max, Maya and SketchUp add to it.
#pragma once

#include "import/collada/document.h"
#include "import/source/source_material.h"

namespace impostor::collada {

// From a texture's name for its coordinates to the number of the mesh's set.
using UvBindings = std::map<std::string, std::string>;

SourceMaterial readMaterial(const Document& document, Element material, const UvBindings& bindings);

// The file that an <image> names.
std::string fileOf(Element image);

}  // namespace impostor::collada
