// Texture filtering, one fragment to a lane.
#if defined(IMPOSTOR_BAKE_SAMPLE_TEXTURE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef IMPOSTOR_BAKE_SAMPLE_TEXTURE_INL_H
#undef IMPOSTOR_BAKE_SAMPLE_TEXTURE_INL_H
#else
#define IMPOSTOR_BAKE_SAMPLE_TEXTURE_INL_H
#endif

#include "bake/mip_chain.h"
#include "base/records-inl.h"
#include "scene/wrap-inl.h"

HWY_BEFORE_NAMESPACE();
namespace impostor::HWY_NAMESPACE {

// The two texels round a coordinate along one axis.
struct Taps {
  Ints low, high;
  Floats share;  // Of `high`.
};

HWY_INLINE Taps tapsAt(Floats coordinate, Ints size, Wrap wrap) {
  const Floats position = wrapped(coordinate, wrap) * toFloats(size) + all(0.5F);
  const Ints high = truncated(position);
  const Ints last = size - all(1);
  const bool repeats = wrap == Wrap::Repeat;
  return {hn::IfThenElse(hn::Eq(high, all(0)), repeats ? last : all(0), high - all(1)),
          hn::IfThenElse(hn::Eq(high, size), repeats ? all(0) : last, high), position - toFloats(high)};
}

// With the nearest filter, texels are flat squares: the share is how much of the footprint lies on each.
HWY_INLINE Floats boxShare(Floats share, Floats footprintSide) {
  return clamped((share - all(0.5F)) / clamped(footprintSide, 1e-6F, 1) + all(0.5F), 0, 1);
}

HWY_INLINE Floats3 valueOf(const MipChain& chain, Ints texel) {
  const Floats3 value = Floats3{bitField<0, 10>(texel), bitField<10, 10>(texel), bitField<20, 10>(texel)} *
                        all(1 / MipChain::kFull);
  return chain.content == MipChain::Content::Color ? value * value : value;
}

// Between two texels of the row that begins at `start`. They are neighbours except at the texture's edge. At
// the chain's end, this reads the spare word of its AlignedVector.
HWY_INLINE Floats3 sampleRow(const MipChain& chain, Ints start, const Taps& across) {
  auto texels = gatherRecords<2>(chain.texels.data(), start + across.low);
  if (any(asMask(hn::Ne(across.high, across.low + all(1)))))
    texels[1] = gather(chain.texels.data(), start + across.high);
  return mix(valueOf(chain, texels[0]), valueOf(chain, texels[1]), across.share);
}

// In texels, for a fragment that is `share` of a triangle with these edges in UV space. The filter is round,
// so on a small or thin triangle it narrows to keep out the colours beyond. Normal maps measure better
// without.
HWY_INLINE Floats footprintArea(const MipChain& chain, Floats2 first, Floats2 second, Floats share) {
  const auto squaredLength = [size = glm::vec2(chain.size)](Floats2 edge) {
    const Floats2 texels{edge.x * all(size.x), edge.y * all(size.y)};
    return texels.x * texels.x + texels.y * texels.y;
  };
  const Floats doubleArea = hn::Abs(cross(first, second)) * all(static_cast<float>(areaOf(chain.size)));
  if (chain.content == MipChain::Content::Normals) return clamped(doubleArea * all(0.5F) * share, 0, 1e12F);
  const Floats longest =
      hn::Max(squaredLength(first - second), hn::Max(squaredLength(first), squaredLength(second)));
  const Floats thirdOfWidthSquared = doubleArea / (longest * all(9.0F));  // Over the double area.
  return clamped(doubleArea * hn::Min(clamped(thirdOfWidthSquared, 0, 1), share * all(0.5F)), 0, 1e12F);
}

// The mean of the texture over `texelArea` round `uv`. The level is the coarsest whose texels fit in that
// area, since the bilinear filter spreads each over twice its width.
HWY_INLINE Floats3 sampleTexture(const MipChain& chain, Sampler sampler, Floats2 uv, Floats texelArea) {
  const Ints exponent = hn::ShiftRight<23>(hn::BitCast(kInts, texelArea)) - all(127);
  const Ints level = hn::Min(hn::Max(hn::ShiftRight<1>(exponent), all(0)), all(chain.lastLevel));
  const Ints width = hn::Max(all(chain.size.x) >> level, all(1));
  const Ints height = hn::Max(all(chain.size.y) >> level, all(1));

  Taps across = tapsAt(uv.x, width, sampler.wrapU);
  Taps down = tapsAt(uv.y, height, sampler.wrapV);
  if (sampler.nearest) {
    across.share = boxShare(across.share, hn::Sqrt(texelArea));
    down.share = boxShare(down.share, hn::Sqrt(texelArea));
  }
  const Ints start = gather(chain.starts.data(), level);
  return mix(sampleRow(chain, start + down.low * width, across),
             sampleRow(chain, start + down.high * width, across), down.share);
}

}  // namespace impostor::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
