// The options of `export`, which a batch's jobs share, and of `pack`.
#pragma once

#include "export/export_settings.h"
#include "options/options.h"

namespace impostor {

struct ExportTask {
  Path bake;  // Its manifest.
  Path folder;
  ExportSettings settings;
  bool keepsBakedAlpha = false;
  bool overwrites = false;  // Also a manifest, scene or material that no export wrote.
  std::optional<Path> nearModel;
  std::optional<Path> root;  // Of that model.

  [[nodiscard]] Path manifest() const { return folder / (settings.name + ".json"); }
  [[nodiscard]] Path card() const { return folder / (settings.name + ".card.glb"); }
  [[nodiscard]] std::string nearMeshName() const { return settings.name + ".near.glb"; }
};

struct PackTask : ExportTask {
  std::optional<uint64_t> budget;  // Bytes of GPU memory.
  bool writesNearMeshes = false;
};

OptionGroup exportOptions(ExportTask& task);
OptionGroup packOptions(PackTask& task);

// Every row that applies, for a stamp.
std::string spellExportSettings(const ExportSettings& settings);

// Once the options are applied, this chooses what they left open. The name defaults to that of `source`.
void settleExport(ExportTask& task, const OptionValues& given, const Path& source, const Path& folder);

}  // namespace impostor
