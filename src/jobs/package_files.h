// What an export and a pack do alike with their files.
#pragma once

#include "export/package.h"
#include "options/export_options.h"
#include "output/output_set.h"

namespace impostor {

// For a stamp. It covers the shaders and the glue that the program holds, the settings, and `rest`.
std::string recipeOfExport(const ExportSettings& settings, const std::string& rest);

struct ExportRun {
  std::optional<Path> depfile = {};
  bool keepUnchanged = false;
};

struct Destination {
  const ExportTask& task;
  const ExportRun& run;
  const OverwriteRule& rule;
  const std::vector<HashedFile>& inputs;

  // Throws what writing the manifest and the depfile would.
  void check() const;
};

std::vector<NamedFile> listFiles(const Package& package);

// Those that the folder lacks. An export that is otherwise up to date has these still to write.
std::vector<PackedFile> missingHookFiles(const ExportTask& task);

// Writes the files with their manifest, and returns that and all the files that it lists. It also writes any
// missing file of hooks.
std::vector<HashedFile> writePackage(Package package, const std::string& manifest,
                                     const std::vector<NamedFile>& listed, const Destination& destination);

}  // namespace impostor
