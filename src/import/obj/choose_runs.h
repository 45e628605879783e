// An OBJ file's objects and groups as nodes.
#pragma once

#include "import/obj/outline.h"
#include "import/selection.h"

namespace impostor::obj {

// For each run that is baked, its place in the builder's list of nodes, which this fills; -1 if it has no
// name.
std::vector<std::optional<int>> chooseRuns(const Outline& outline,
                                           const std::function<Box(size_t run)>& boxOfRun,
                                           SceneBuilder& builder);

}  // namespace impostor::obj
