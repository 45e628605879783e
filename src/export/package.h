// The files of one export, in memory.
#pragma once

#include "atlas/manifest_json.h"
#include "export/export_settings.h"

namespace impostor {

struct PackedFile {
  std::string name;
  Bytes bytes;
  bool isScene = false;  // Or a material: the kind of file that users also make under the model's name.
};

struct Package {
  OrderedJson manifest;  // All but its record of the files and of what they were made from.
  std::vector<PackedFile> files;
  std::vector<PackedFile> sharedFiles;  // The same for every model, so a folder needs them once.
};

}  // namespace impostor
