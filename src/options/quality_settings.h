// The options for measuring and optimising, which `bake`, `check` and `render` share.
#pragma once

#include "measure/comparison.h"
#include "optimize/optimize.h"
#include "options/options.h"

namespace impostor {

Option modeOption();
std::vector<Option> measuringOptions();
OptionGroup bakeQualityOptions();

// Throws if the mode needs a depth map and there is none.
DrawMode parseMode(const OptionValues& values, DrawMode byDefault, bool hasDepth);
QualitySettings parseQualitySettings(const OptionValues& values, DrawMode defaultMode, bool hasDepth);

// Nothing without --optimize.
std::optional<OptimizeSettings> parseOptimizeSettings(const OptionValues& values);

// Adds to `values`, which hold the tiling, and takes from them what the optimiser was left to choose.
void recordQualitySettings(const QualitySettings& quality, const std::optional<OptimizeSettings>& optimize,
                           OptionValues& values);

// Throws `gate-failed`.
void enforceGates(const Gates& gates, const Measurement& found, const std::string& remedy);

}  // namespace impostor
