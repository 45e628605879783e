// One bake, from the model's file to the files of its atlas.
#pragma once

#include "jobs/bake_model.h"
#include "jobs/model_store.h"
#include "output/overwrite_rule.h"

namespace impostor {

struct BakeJob {
  Path model;
  Path manifest;
  BakeSettings settings;
  std::optional<Path> depfile = {};
  bool keepUnchanged = false;
  const OverwriteRule* batchRule = nullptr;
  std::optional<Stamp> frameStamp = {};  // For the manifest.
  bool mayHoldSeveralAssets = false;

  // The images, and then the manifest.
  [[nodiscard]] std::vector<Path> outputs(const MapSet& maps) const;
};

struct BakeResult {
  Manifest manifest;
  RendererKind renderer = RendererKind::Cpu;
  int triangles = 0;
  std::vector<Contents::LeftOut> leftOut;
  std::vector<HashedFile> inputs;
  std::vector<HashedFile> outputs;         // With the hashes of their bytes.
  std::optional<Measurement> measurement;  // If there are gates, or it was optimised.
  Stopwatch stopwatch;
};

BakeResult runBake(const BakeJob& job, ModelStore& models, ThreadPool& pool, Warnings& warnings,
                   const Progress& progress = {});

// The job's manifest, if it is intact and its stamp holds.
std::optional<Manifest> upToDateManifest(const BakeJob& job, ModelStore& models);

}  // namespace impostor
