// One export, from a bake's files to the files for an engine.
#pragma once

#include "jobs/model_store.h"
#include "jobs/package_files.h"

namespace impostor {

struct ExportJob : ExportTask {
  ExportRun run = {};
  const OverwriteRule* batchRule = nullptr;
};

struct ExportResult {
  std::vector<HashedFile> inputs;
  std::vector<HashedFile> outputs;
  glm::ivec2 tile{0};
  int levels = 0;
  size_t bytes = 0;  // Of the textures, in GPU memory.
  std::optional<double> cardSaving;
};

ExportResult runExport(const ExportJob& job, ModelStore& models, ThreadPool& pool, Warnings& warnings);

// True if it is intact, and its stamp holds.
bool isUpToDate(const ExportJob& job, ModelStore& models);

}  // namespace impostor
