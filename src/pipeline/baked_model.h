// The model of a bake, loaded as the bake saw it.
#pragma once

#include "atlas/atlas.h"
#include "import/import.h"
#include "runtime/runtime_atlas.h"

namespace impostor {

// Repeats the manifest's choice of scene, node, pose and so on.
Model importAsBaked(const OpenedAtlas& opened, const Path& model, const std::optional<Path>& root,
                    ThreadPool& pool, Warnings& warnings);

// False, with a `model-differs` warning, if the model's files are not the ones that were baked.
bool checkSameModel(const Manifest& manifest, const Model& model, Warnings& warnings);

}  // namespace impostor
