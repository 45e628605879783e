// One bake, from the model's file to the files of its atlas.
#pragma once

#include "atlas/manifest.h"
#include "bake/bake_maps.h"
#include "pipeline/overwrite_rule.h"
#include "pipeline/settings.h"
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

// The manifest's path for an --output: ".json" is added if it is not there.
Path manifestPathFor(const std::string& output);

// Throws `strict` if there are warnings and they are to fail.
void enforceStrict(bool strict, const Warnings& warnings);

BakeResult runBake(const BakeJob& job, ThreadPool& pool, Warnings& warnings, const Progress& progress = {});

}  // namespace impostor
