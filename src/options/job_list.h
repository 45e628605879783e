// A batch's JOBS.json. schemas/jobs.schema.json describes it.
#pragma once

#include "import/import.h"
#include "options/options.h"
#include "options/settings.h"

namespace impostor {

struct ListedJob {
  Path model;
  Path manifest;
  std::string group;  // Jobs of one group share a frame.
  OptionValues
      values;  // Defaults applied. They are parsed when the job runs, so a bad one fails only its job.
  std::vector<ExportTask> exports;
};

struct JobList {
  std::vector<ListedJob> jobs;
  std::vector<HashedFile> files;  // The list, and the settings files that it names.
};

// Adds which job it is about.
void nameJob(size_t index, const Path& model, Diagnostic& diagnostic);

// Throws `usage` for an unknown key.
JobList readJobList(const Path& path);

}  // namespace impostor
