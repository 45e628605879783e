// What to bake and export, and how: everything that a settings file or a job may hold.
#pragma once

#include "bake/frame_model.h"
#include "bake/map_choice.h"
#include "export/export_settings.h"
#include "options/import_options.h"
#include "options/options.h"
#include "options/quality_settings.h"
#include "raster/renderers.h"

namespace impostor {

struct BakeSettings {
  ImportOptions import;
  Tiling tiling;
  Pivot pivot;
  int samples = 16;
  MapChoice maps;
  bool computesOcclusion = false;
  RendererKind renderer = RendererKind::Cpu;
  bool strict = false;
  QualitySettings quality;
  std::optional<OptimizeSettings> optimize;
  std::optional<Framing> framing;  // Given, and so not fitted to the model.
  std::vector<HashedFile> files;   // That the settings came from.
};

const OptionGroup& modelOptions();
const OptionGroups& settingsOptions();

// Those that users choose from: the spread comes with the normals.
std::vector<std::string_view> namesOfMaps();

MapChoice parseMaps(const OptionValues& values);

// Applies flags over a file's values, and drops those of the file's that the flags leave without a use.
void overrideSettings(OptionValues& values, const OptionValues& flags);

// Reads the manifest of --frame-from, if there is one.
BakeSettings parseSettings(const OptionValues& values);

// The values that repeat a bake, defaults spelled out. A given framing is in the bake's own manifest, so
// they refer to that by `manifestName`.
OptionValues recordSettings(const BakeSettings& settings, const Path& model, const std::string& manifestName);

// The options of `export`, which a batch's jobs share.
const OptionGroup& exportOptions();

struct ExportTask {
  Path bake;  // Its manifest.
  Path folder;
  ExportSettings settings;
  bool overwrites = false;  // Also a manifest, scene or material that no export wrote.
  std::optional<Path> nearModel;
  std::optional<Path> root;  // Of that model.

  [[nodiscard]] Path manifest() const { return folder / (settings.name + ".json"); }
  [[nodiscard]] Path card() const { return folder / (settings.name + ".card.glb"); }
  [[nodiscard]] ImportOptions nearOptions() const {
    ImportOptions options;
    options.root = root;
    return options;
  }
  [[nodiscard]] std::string nearMeshName() const { return settings.name + ".near.glb"; }
};

// The name defaults to that of `bake`.
ExportTask parseExportTask(const OptionValues& values, const Path& bake, const Path& folder);

// The manifest's path for an --output: ".json" is added if it is not there.
Path manifestPathFor(const std::string& output);

// Throws `strict` if there are warnings and they are to fail.
void enforceStrict(bool strict, const Warnings& warnings);

std::string remedyForGates(const BakeSettings& settings);

}  // namespace impostor
