// One export, from a bake's files to the files for an engine.
#pragma once

#include <glm/glm.hpp>

#include "base/files.h"
#include "base/thread_pool.h"
#include "export/export_settings.h"
#include "options/job_list.h"
#include "pipeline/overwrite_rule.h"

namespace impostor {

struct ExportJob : ExportTask {
  std::optional<Path> depfile = {};
  bool keepUnchanged = false;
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

ExportResult runExport(const ExportJob& job, ThreadPool& pool, Warnings& warnings);

// True if the tool's version, the settings, and the hashes of the bake's manifest and of all outputs match.
bool isUpToDate(const ExportJob& job);

}  // namespace impostor
