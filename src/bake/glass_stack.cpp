#include "bake/glass_stack.h"

#include <bit>

namespace impostor {
namespace {

template <class Visit>
void forEachSample(const Fragment& fragment, Visit visit) {
  for (uint32_t left = fragment.samples; left != 0; left &= left - 1)
    visit(size_t{fragment.block} * VisibleTriangles::kBlockArea + std::countr_zero(left));
}

}  // namespace

void GlassStack::dropFinished(VisibleTriangles& visible) const {
  for (size_t sample = 0; depth_ > 0 && sample < visible.size(); ++sample) {
    if (passing_[sample] == 0) visible.ids()[sample] = VisibleTriangles::kNone;
  }
}

void GlassStack::findShares(std::span<const Fragment> fragments, std::vector<float>& shares) const {
  shares.assign(fragments.size(), 1);
  for (size_t index = 0; depth_ > 0 && index < fragments.size(); ++index) {
    float sum = 0;
    forEachSample(fragments[index], [&](size_t sample) { sum += passing_[sample]; });
    shares[index] = sum / static_cast<float>(std::popcount(fragments[index].samples));
  }
}

bool GlassStack::push(const VisibleTriangles& visible, std::span<const Fragment> fragments,
                      std::span<const float> alphas) {
  if (depth_ == kExactLayers || std::ranges::all_of(alphas, [](float alpha) { return alpha == 1; }))
    return false;
  if (depth_ == 0) passing_.assign(visible.size(), 1);
  for (size_t sample = 0; sample < visible.size(); ++sample) {
    if (visible.ids()[sample] == VisibleTriangles::kNone) passing_[sample] = 0;
  }
  constexpr float kLeastThatShows = 1e-3F;
  for (size_t index = 0; index < fragments.size(); ++index) {
    forEachSample(fragments[index], [&](size_t sample) {
      const float left = passing_[sample] * (1 - alphas[index]);
      passing_[sample] = left < kLeastThatShows ? 0 : left;
    });
  }
  layers_[depth_++] = visible;
  return true;
}

}  // namespace impostor
