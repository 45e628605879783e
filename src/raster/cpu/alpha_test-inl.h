// Which samples of a MASK or BLEND surface exist. shaders/bake/visibility.frag is its twin.
#if defined(IMPOSTOR_RASTER_CPU_ALPHA_TEST_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef IMPOSTOR_RASTER_CPU_ALPHA_TEST_INL_H
#undef IMPOSTOR_RASTER_CPU_ALPHA_TEST_INL_H
#else
#define IMPOSTOR_RASTER_CPU_ALPHA_TEST_INL_H
#endif

#include "raster/cpu/setup-inl.h"
#include "scene/wrap-inl.h"

HWY_BEFORE_NAMESPACE();
namespace impostor::HWY_NAMESPACE {

// From 0 to 255. Most fetches miss the cache, so lanes that are not `wanted` all read one place.
HWY_INLINE Floats textureAlpha(const AlphaPlane& plane, Sampler sampler, Floats u, Floats v, Mask wanted) {
  const Floats x = wrapped(u, sampler.wrapU) * all(static_cast<float>(plane.size.x)) + all(0.5F);
  const Floats y = wrapped(v, sampler.wrapV) * all(static_cast<float>(plane.size.y)) + all(0.5F);
  const Ints column = truncated(x);
  const Ints row = truncated(y);
  const Ints offset = row * all(plane.rowBytes) + column + column;
  const Ints four = gatherBytes(plane.pairs.data(), hn::IfThenElseZero(asIntMask(wanted), offset));
  Floats across = x - toFloats(column);
  Floats down = y - toFloats(row);
  if (sampler.nearest) {
    across = hn::IfThenElseZero(hn::Ge(across, all(0.5F)), all(1.0F));
    down = hn::IfThenElseZero(hn::Ge(down, all(0.5F)), all(1.0F));
  }
  return mix(mix(bitField<0, 8>(four), bitField<8, 8>(four), down),
             mix(bitField<16, 8>(four), bitField<24, 8>(four), down), across);
}

template <int Bits>
HWY_INLINE Ints unsignedShift(Ints value) {
  return hn::And(hn::ShiftRight<Bits>(value), all((1 << (32 - Bits)) - 1));
}

HWY_INLINE Ints hashOf(Ints triangle, Ints texelX, Ints texelY) {
  Ints hash = triangle * all(0x1E3779B1) + texelX * all(0x05EBCA77) + texelY * all(0x42B2AE3D);
  hash = hn::Xor(hash, unsignedShift<16>(hash)) * all(0x21F0AAAD);
  hash = hn::Xor(hash, unsignedShift<15>(hash)) * all(0x735A2D97);
  return hn::Xor(hash, unsignedShift<15>(hash));
}

// Each sample of a texel takes a different stratum of (0, 1), and a random place within it.
HWY_INLINE Floats blendThreshold(Ints triangle, Ints x, Ints y, int texelShift) {
  const Ints hash = hashOf(triangle, hn::ShiftRightSame(x, texelShift), hn::ShiftRightSame(y, texelShift));
  const int strata = 1 << (2 * texelShift);
  const Ints inTexel = all((1 << texelShift) - 1);
  Ints stratum = hn::And(x, inTexel) + hn::ShiftLeftSame(hn::And(y, inTexel), texelShift);
  stratum = hn::And(hn::Xor(stratum, hash) * hn::Or(unsignedShift<6>(hash), all(1)), all(strata - 1));
  stratum = hn::Xor(stratum, hn::ShiftRightSame(stratum, texelShift));
  stratum =
      hn::And(stratum * hn::Or(unsignedShift<11>(hash), all(1)) + unsignedShift<16>(hash), all(strata - 1));
  const Floats within = (bitField<22, 10>(hash) + all(0.5F)) * all(1.0F / 1024);
  return (toFloats(stratum) + within) * all(1.0F / static_cast<float>(strata));
}

// Those of the `candidates` that exist. `x` and `y` are tile coordinates.
HWY_INLINE Mask alphaTest(Mask candidates, const PackedMesh& mesh, const Surface& surface, Ints triangle,
                          Ints x, Ints y, int texelShift) {
  const Opacity& opacity = mesh.opacity;
  const Floats2 at{toFloats(x), toFloats(y)};
  Floats alpha = all(opacity.factor);
  if (mesh.alphaPlane != nullptr) {
    const Floats u = surface.u.at(at.x, at.y);
    const Floats v = surface.v.at(at.x, at.y);
    alpha =
        textureAlpha(*mesh.alphaPlane, opacity.texture.sampler, u, v, candidates) * all(opacity.factor / 255);
  }
  if (opacity.usesVertexAlpha) alpha = alpha * surface.alpha.at(at.x, at.y);
  if (opacity.mode == AlphaMode::Mask) return hn::And(candidates, hn::Ge(alpha, all(opacity.cutoff)));
  return hn::And(candidates, hn::Gt(alpha, blendThreshold(triangle, x, y, texelShift)));
}

}  // namespace impostor::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
