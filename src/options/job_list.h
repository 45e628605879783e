// A batch's JOBS.json.
#pragma once

#include "options/export_options.h"
#include "options/settings.h"

namespace impostor {

struct ListedJob {
  Path model;
  Path manifest = {};
  std::string group = {};  // Jobs of one group share a frame.
  BakeSettings settings;
  std::optional<Diagnostic> fault = {};  // Of its settings. It fails only this job.
  std::vector<ExportTask> exports = {};
  double weight = 1;                   // In a pack's budget.
  int frames = 1;                      // Poses, evenly through its animation.
  std::optional<Path> instances = {};  // A CSV file of its placements in a level.
  OptionValues given = {};             // What the list says of it.
  std::optional<Tiling> tiling = {};   // Chosen for its group by a pack.
};

inline std::string assetNameOf(const ListedJob& job) {
  return textOf(job.manifest.stem());
}

// The job of one frame, with a manifest and exports of its own. The first keeps the job's names.
ListedJob frameOf(ListedJob job, int frame);

struct JobList {
  std::vector<ListedJob> jobs;
  std::vector<HashedFile> files;  // The list, and the settings files that it names.
};

// What a job may hold besides settings. The keys of the second group have no place in the list's defaults.
OptionGroups jobOptions(ListedJob& job);

// Adds which job it is about.
void nameJob(size_t index, const Path& model, Diagnostic& diagnostic);

// Throws `usage` for an unknown key. `flags` override every job's own keys.
JobList readJobList(const Path& path, SettingsUse use = SettingsUse::Job, const OptionValues& flags = {});

}  // namespace impostor
