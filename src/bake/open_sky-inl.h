// Ambient occlusion: how much of the sky each point sees, one point to a lane.
#if defined(IMPOSTOR_BAKE_OPEN_SKY_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef IMPOSTOR_BAKE_OPEN_SKY_INL_H
#undef IMPOSTOR_BAKE_OPEN_SKY_INL_H
#else
#define IMPOSTOR_BAKE_OPEN_SKY_INL_H
#endif

#include "bake/sky_maps.h"
#include "base/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace impostor::HWY_NAMESPACE {

// The open share of the sky above `face`, the unit normal of the triangle's visible side, weighted by the
// cosine to `normal`. `point` is in radii of the maps' frame.
HWY_INLINE Floats openSky(const SkyMaps& sky, const Floats3& point, const Floats3& face,
                          const Floats3& normal) {
  // A map is read up to 0.71 samples to the side, so from this high no flat or convex surface hides itself.
  constexpr float kLift = 0.8F;
  const auto side = static_cast<float>(sky.side);
  const Floats3 lifted = point + face * all(2 * kLift / side);
  const Floats3 inSamples = lifted * all(side / 2);
  const Floats3 upright = select(hn::Lt(dot(normal, face), all(0.0F)), normal * all(-1.0F), normal);
  Floats open = all(1e-6F);
  Floats whole = open;
  for (const SkyMaps::Axis& axis : sky.axes) {
    const Ints x = truncated(clamped(all(side / 2) + dot(inSamples, all(axis.right)), 0, side - 1));
    const Ints y = truncated(clamped(all(side / 2) - dot(inSamples, all(axis.up)), 0, side - 1));
    const Ints heights = gather(axis.heights.pixels.data(), y * all(sky.side) + x);
    const Floats3 direction = all(axis.direction);
    const Mask looksBack = hn::Lt(dot(face, direction), all(0.0F));
    const Floats sign = hn::IfThenElse(looksBack, all(-1.0F), all(1.0F));
    const Floats nearest = hn::IfThenElse(looksBack, bitField<16, 16>(heights), bitField<0, 16>(heights));
    const Floats own = (dot(lifted, direction) * sign + all(1.0F)) * all(65535.0F / 2);
    const Floats weight = hn::Max(dot(upright, direction) * sign, all(0.0F));
    whole = whole + weight;
    open = open + hn::IfThenZeroElse(hn::Lt(own, nearest), weight);
  }
  return open / whole;
}

}  // namespace impostor::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
