// The model of a bake, loaded again as the bake saw it.
#pragma once

#include "jobs/model_store.h"

namespace impostor {

// The settings that a manifest records of its model. Nothing is read from outside `root`.
BakeSettings settingsAsBaked(const Manifest& manifest, const Path& manifestPath,
                             const std::optional<Path>& root);

Model importToMeasure(const Path& model, const BakeSettings& settings, ModelStore& models,
                      Warnings& warnings);

// It has every texture of a plain material, and not only those that the bake read, and all else that a near
// mesh hands on. Unless it `keepsGlass`, that becomes coverage as it does for a bake.
ModelSource nearMeshSource(const Path& model, const BakeSettings& settings, bool keepsGlass);

// What `check` reports, in the atlas's own mode.
Measurement measureAgainst(const Model& model, const DrawableAtlas& atlas, QualitySettings quality,
                           ThreadPool& pool);

// False, with a `model-differs` warning, if the model's files are not the ones that were baked.
bool checkSameModel(const Manifest& manifest, const Model& model, Warnings& warnings);

}  // namespace impostor
