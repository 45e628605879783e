// The options for measuring, which `bake`, `check`, `render` and `preview` share.
#pragma once

#include "measure/comparison.h"
#include "options/options.h"

namespace impostor {

// `forViewing` is the condition of the rows that say how the impostor is seen.
OptionGroup measuringOptions(QualitySettings& quality, const std::optional<Condition>& forViewing = {});

// Takes `usual` unless a mode was given. Throws if that needs a depth map and there is none.
void settleMode(QualitySettings& quality, const OptionValues& given, DrawMode usual, bool hasDepth);

// Throws `gate-failed`.
void enforceGates(const Gates& gates, const Measurement& found, const std::string& remedy);

}  // namespace impostor
