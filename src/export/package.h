// The files of one export, in memory.
#pragma once

#include "atlas/manifest_json.h"
#include "export/export_settings.h"

namespace impostor {

inline constexpr std::string_view kExportFormat = "impostor-export";

struct PackedFile {
  std::string name;
  Bytes bytes;
};

struct Package {
  OrderedJson manifest;  // All but its record of the files and of what they were made from.
  std::vector<PackedFile> files;
  std::vector<PackedFile> sharedFiles;  // The same for every model, so a folder needs them once.
};

}  // namespace impostor
