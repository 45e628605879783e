// One bake, from the model's file to the files of its atlas.
#pragma once

#include "atlas/manifest.h"
#include "bake/bake_maps.h"
#include "options/settings.h"
#include "pipeline/overwrite_rule.h"
#include "pipeline/stopwatch.h"

namespace impostor {

struct BakeJob {
  Path model;
  Path manifest;
  BakeSettings settings;
  std::optional<Path> depfile = {};
  bool keepUnchanged = false;
  const OverwriteRule* batchRule = nullptr;

  // The images, and then the manifest.
  [[nodiscard]] std::vector<Path> outputs() const;
};

struct BakeResult {
  Manifest manifest;
  RendererKind renderer = RendererKind::Cpu;
  int triangles = 0;
  std::vector<HashedFile> inputs;
  std::vector<HashedFile> outputs;         // With the hashes of their bytes.
  std::optional<Measurement> measurement;  // If there are gates.
  Stopwatch stopwatch;
};

Path mapPath(Path manifest, Map map);

BakeResult runBake(const BakeJob& job, ThreadPool& pool, Warnings& warnings, const Progress& progress = {});

// True if the tool's version and output revision, the settings, and the hashes of all inputs and outputs
// match. `modelFiles` are those that the model refers to now.
bool isUpToDate(const BakeJob& job, const std::vector<Path>& modelFiles);

}  // namespace impostor
