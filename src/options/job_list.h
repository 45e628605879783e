// A batch's JOBS.json.
#pragma once

#include "options/export_options.h"
#include "options/find_models.h"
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
  bool mayHoldSeveralAssets = false;   // No list has said that the file is one asset.
};

inline std::string assetNameOf(const ListedJob& job) {
  return textOf(job.manifest.stem());
}

// The job of one frame, with a manifest and exports of its own. The first keeps the job's names.
ListedJob frameOf(ListedJob job, int frame);

struct JobList {
  Path source;  // What messages call it. It is empty for several models, or a list on standard input.
  std::vector<ListedJob> jobs;
  std::vector<HashedFile> files;  // The list if it is a file, and then the settings files.
};

// What a command says of all its jobs.
struct JobRules {
  SettingsUse use = SettingsUse::Job;
  OptionValues flags = {};             // They override every job's own keys.
  std::vector<HashedFile> files = {};  // That those came from.
};

inline constexpr std::string_view kStandardInput = "-";

// What a job may hold besides settings. The keys of the second group have no place in the list's defaults.
OptionGroups jobOptions(ListedJob& job);

// Adds which job it is about.
void nameJob(size_t index, const Path& model, Diagnostic& diagnostic);

// From kStandardInput, its paths are relative to the working folder. Throws `usage` for an unknown key.
JobList readJobList(const Path& path, const JobRules& rules = {});

// A job for each model, which bakes it into `folder`.
JobList jobsForModels(const Path& source, const std::vector<FoundModel>& models, const Path& folder,
                      const JobRules& rules);

}  // namespace impostor
