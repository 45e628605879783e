// One animated number of an FBX file.
#pragma once

#include <optional>

#include "import/fbx/record.h"

namespace impostor::fbx {

inline constexpr double kTicksPerSecond = 46186158000.0;

// Nothing if the curve has no keys.
std::optional<double> curveValueAt(const Record& curve, double seconds);

}  // namespace impostor::fbx
