#include "bake/fragments.h"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bake/fragments.cpp"
#include <hwy/foreach_target.h>

#include "base/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace impostor::HWY_NAMESPACE {
namespace {

HWY_INLINE uint32_t samplesSeeing(const int32_t* block, int32_t triangle) {
  uint32_t samples = 0;
  for (int first = 0; first < VisibleTriangles::kBlockArea; first += kLanes) {
    samples |= bitsOf(asMask(hn::Eq(load(block + first), all(triangle)))) << first;
  }
  return samples;
}

// The samples of a block that share a texel with `sample`.
HWY_INLINE uint32_t sameTexelAs(int sample, int texelShift) {
  constexpr uint32_t kTwoByTwo = 0x33;
  constexpr int kEvenRowAndColumn = 0b1010;
  return texelShift == 0   ? 1U << sample
         : texelShift == 1 ? kTwoByTwo << (sample & kEvenRowAndColumn)
                           : 0xFFFF;
}

}  // namespace

void findFragmentsWithLanes(const VisibleTriangles& visible, int texelShift,
                            std::vector<Fragment>& fragments) {
  fragments.clear();
  const size_t blocks = areaOf(visible.blocks());
  for (size_t index = 0; index < blocks; ++index) {
    const int32_t* block = visible.ids() + index * VisibleTriangles::kBlockArea;
    for (uint32_t left = samplesSeeing(block, VisibleTriangles::kNone) ^ 0xFFFF; left != 0;) {
      const int sample = std::countr_zero(left);
      const uint32_t samples = samplesSeeing(block, block[sample]) & sameTexelAs(sample, texelShift);
      fragments.push_back({block[sample], static_cast<uint16_t>(index), static_cast<uint16_t>(samples)});
      left &= ~samples;
    }
  }
}

}  // namespace impostor::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace impostor {

HWY_EXPORT(findFragmentsWithLanes);

void findFragments(const VisibleTriangles& visible, int texelShift, std::vector<Fragment>& fragments) {
  HWY_DYNAMIC_DISPATCH(findFragmentsWithLanes)(visible, texelShift, fragments);
}

}  // namespace impostor
#endif
