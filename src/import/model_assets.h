// The assets of a file that holds several, such as a row of trees.
#pragma once

#include "import/import.h"
#include "scene/box.h"

namespace impostor {

using AssetNodes = std::vector<const Contents::Node*>;

// What is left of a name without its level of detail and the words for parts of a plant.
std::string withoutPartWords(const std::string& name);

// The branches of the scene. They are parts of one asset if their names differ, but only in such words.
std::vector<AssetNodes> assetsOf(const Contents& contents);

// True of a row of trees, and not of a truck's body and wheels, which touch.
bool assetsStandApart(const Model& model, ThreadPool& pool);

// A note, if the model looks like a row of different assets. Copies of one, such as a fence's posts, get
// none.
std::optional<Diagnostic> noteOnSeveralAssets(const Model& model, ThreadPool& pool);

// Each with its descendants.
std::vector<Box> boxesOfNodes(const Model& model, ThreadPool& pool);

}  // namespace impostor
