// A COLLADA file's meshes, and the controllers that deform them.
#pragma once

#include <functional>
#include <optional>

#include "import/collada/document.h"
#include "import/source/deform.h"

namespace impostor::collada {

// Its lists of faces. A face's slot is the place of its list here.
std::vector<Element> primitivesOf(Element geometry);

// UV sets are named by their numbers.
PolygonMesh readGeometry(const Document& document, Element geometry);

// At its saved weights.
void applyMorph(const Document& document, Element morph, PolygonMesh& mesh);

// `jointToWorld` gives nothing for a name that no node has.
Skin readSkin(const Document& document, Element skin,
              const std::function<std::optional<glm::dmat4>(std::string_view)>& jointToWorld);

}  // namespace impostor::collada
