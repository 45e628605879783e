// What to bake, and how: everything that a settings file may hold.
#pragma once

#include "bake/frame_model.h"
#include "bake/map_choice.h"
#include "optimize/problem.h"
#include "options/import_options.h"
#include "options/quality_settings.h"
#include "raster/renderers.h"

namespace impostor {

struct BakeSettings {
  ImportOptions import;
  Tiling tiling;
  Pivot pivot;
  int samples = 16;
  MapChoice maps = MapChoice::automatic();
  bool computesOcclusion = false;
  std::optional<double> stiffness;
  RendererKind renderer = RendererKind::Cpu;
  bool strict = false;
  QualitySettings quality;
  bool optimizes = false;
  OptimizeSettings optimize;
  std::optional<Path> frameFrom;
  std::optional<Framing> framing;  // Given, and so not fitted to the model.
  std::vector<HashedFile> files;   // That the settings came from.
};

// A job may say how it is seen with no gate, since a pack always measures. Within a budget, every job is
// optimised.
enum class SettingsUse { Bake, Job, JobWithinBudget };

OptionGroups settingsOptions(BakeSettings& settings, SettingsUse use = SettingsUse::Bake);

// The same rows, unbound.
const OptionGroups& settingsKeys();

// Applies flags over a file's values, and drops those of the file's that the flags leave without a use.
OptionValues overridden(OptionValues values, const OptionValues& flags);

// Reads the manifest of --frame-from, if there is one.
BakeSettings parseSettings(const OptionValues& values, SettingsUse use = SettingsUse::Bake);

// The text of a JSON object: the values that repeat a bake. A given framing is in the bake's own manifest, so
// they refer to that by `manifestName`.
std::string recordSettings(BakeSettings settings, const Path& model, const std::string& manifestName);

// What such a record says of the model and its maps. The rest is as by default.
BakeSettings settingsOfModelIn(const Manifest& manifest, const Path& manifestPath);

// The manifest's path for an --output: ".json" is added if it is not there.
Path manifestPathFor(const std::string& output);

// Throws `strict` if there are warnings and they are to fail.
void enforceStrict(bool strict, const Warnings& warnings);

}  // namespace impostor
