// What an export and a pack do alike with their files.
#pragma once

#include "export/package.h"
#include "options/settings.h"
#include "pipeline/output_set.h"

namespace impostor {

template <class Value>
OrderedJson valueOrNull(const std::optional<Value>& value) {
  return value ? OrderedJson(*value) : OrderedJson();
}

// The start of a manifest's `export`.
OrderedJson describeOptions(const ExportSettings& settings);

struct Destination {
  const ExportTask& task;
  std::optional<Path> depfile;
  bool keepUnchanged;
  const OverwriteRule& rule;
  const std::vector<HashedFile>& inputs;
};

// Takes its files, and lists them in its manifest. Returns what was written.
std::vector<HashedFile> writePackage(Package& package, const Destination& destination);

// True if this version of the program wrote it with this `export`, and the hashes of all its files match.
bool isWholeExport(const ExportTask& task, const OrderedJson& origin);

// For one that is whole: writes its manifest again, so that a build tool sees it as new, and any depfile.
std::vector<HashedFile> touchPackage(const Destination& destination);

}  // namespace impostor
