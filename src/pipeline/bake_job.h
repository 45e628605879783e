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
  std::string groupHash = {};  // For the manifest.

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

Path mapPath(Path manifest, Map map);

BakeResult runBake(const BakeJob& job, ThreadPool& pool, Warnings& warnings, const Progress& progress = {});

// Nothing unless this version and output revision of the program wrote it, and it is unedited.
std::optional<Manifest> trustedManifest(const Path& path);

// The job's manifest, if it is trusted, and the settings and the hashes of all inputs and outputs match it.
// `modelFiles` are those that the model refers to now.
std::optional<Manifest> upToDateManifest(const BakeJob& job, const std::vector<Path>& modelFiles);

}  // namespace impostor
