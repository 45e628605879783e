#include "base/simd.h"

#include <fmt/format.h>
#include <hwy/targets.h>

#include "base/error.h"
#include "base/text.h"

namespace impostor {

std::vector<std::string> instructionSets() {
  std::vector<std::string> names;
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    names.push_back(lowerCase(hwy::TargetName(target)));
  }
  return names;
}

void forceInstructionSet(std::string_view name) {
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    if (lowerCase(hwy::TargetName(target)) == lowerCase(name)) return hwy::SetSupportedTargetsForTest(target);
  }
  throw Error(code::kUsage, fmt::format("IMPOSTOR_SIMD is {}, which this machine cannot run", inQuotes(name)),
              fmt::format("unset it or use one of {}", fmt::join(instructionSets(), ", ")));
}

}  // namespace impostor
