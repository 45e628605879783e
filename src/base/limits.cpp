#include "base/limits.h"

#include "base/error.h"

namespace impostor {

void Limit::check(uint64_t amount, std::string_view place) const {
  if (amount <= most) return;
  throw Error(
      code::kOverLimit,
      fmt::format("{}{}{} {} is over the limit of {}", place, place.empty() ? "" : ": ", amount, what, most),
      fmt::format("{}{}", remedy, aPartMayFit ? ", or bake a part with --node" : ""));
}

}  // namespace impostor
