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

// Holds its constants as vectors, so that loops need not load them again after every store.
class AlphaTest {
 public:
  HWY_INLINE AlphaTest(const PackedMesh& mesh, const Canvas& canvas)
      : opacity_(mesh.opacity),
        plane_(mesh.alphaPlane),
        canvas_(canvas),
        texelShift_(canvas.camera.texelShift) {
    factor_ = all(plane_ != nullptr ? opacity_.factor / 255 : opacity_.factor);
    const glm::vec2 size(plane_ != nullptr ? plane_->size : glm::ivec2(1));
    size_ = {all(size.x), all(size.y)};
    entriesPerRow_ = all(plane_ != nullptr ? plane_->rowBytes / 2 : 0);
  }

  // Those of the `candidates` that exist. `at` is in tile coordinates.
  [[nodiscard]] HWY_INLINE Mask passing(Mask candidates, const Surface& surface, Ints triangle,
                                        Floats2 at) const {
    if (opacity_.mode == AlphaMode::Opaque) return candidates;
    Floats alpha = factor_;
    if (plane_ != nullptr) alpha = alpha * textureAlpha(uvAt(surface, at), candidates);
    if (opacity_.usesVertexAlpha) alpha = alpha * surface.alpha.at(at.x, at.y);
    if (opacity_.mode == AlphaMode::Mask) return hn::And(candidates, hn::Ge(alpha, all(opacity_.cutoff)));
    if (opacity_.isGlass && canvas_.glass != nullptr) {
      candidates = notInEarlierLayers(candidates, triangle, at);
      if (!canvas_.glass->isLast) return hn::And(candidates, hn::Gt(alpha, all(kFaintestGlass)));
    }
    return hn::And(candidates,
                   hn::Gt(alpha, blendThreshold(triangle, truncated(at.x), truncated(at.y), texelShift_)));
  }

  // Whether sorted() can be used in place of passing().
  [[nodiscard]] HWY_INLINE bool goesByTextureAlone() const {
    return opacity_.mode == AlphaMode::Mask && plane_ != nullptr && !opacity_.usesVertexAlpha;
  }

  struct Sorted {
    Mask passing;
    Mask onEdge;  // These still need passing().
  };

  [[nodiscard]] HWY_INLINE Sorted sorted(Mask candidates, const Surface& surface, Floats2 at) const {
    const Ints entry = entryAt(inPlane(uvAt(surface, at)), candidates);
    const Ints bits = gatherBytes(plane_->verdicts.data(), hn::ShiftRight<2>(entry));
    const Ints verdict = hn::And(bits >> hn::And(entry + entry, all(6)), all(3));
    return {hn::And(candidates, asMask(hn::Eq(verdict, all(AlphaPlane::kSolid)))),
            hn::And(candidates, asMask(hn::Eq(verdict, all(AlphaPlane::kOnEdge))))};
  }

  // How far from the middle of a block its samples read the texture, in cells, with an allowance for
  // rounding.
  [[nodiscard]] HWY_INLINE Floats reachOf(const Surface& surface) const {
    const auto along = [](const Affine<Floats>& coordinate, Floats texels) HWY_ATTR {
      return (hn::Abs(coordinate.perX) + hn::Abs(coordinate.perY)) * all(1.55F) +
             hn::Abs(coordinate.atZero) * all(1e-6F) + all(1.0F) / texels;
    };
    return hn::Max(along(surface.u, size_.x), along(surface.v, size_.y)) * all(float{AlphaPlane::kCells});
  }

  // Of the blocks whose first samples are at `corner`, drops those that see only transparent texture.
  [[nodiscard]] HWY_INLINE Mask mayPass(Mask blocks, const Surface& surface, Floats reach,
                                        Floats2 corner) const {
    if (plane_ == nullptr) return blocks;
    const Floats2 cell =
        uvAt(surface, corner + Floats2{all(1.5F), all(1.5F)}) * all(AlphaPlane::kCells - 1e-4F);
    const Ints index = truncated(cell.y) * all(AlphaPlane::kCells) + truncated(cell.x);
    return hn::AndNot(hn::Gt(bitField<0, 8>(gatherBytes(plane_->clearances.data(), index)), reach), blocks);
  }

 private:
  [[nodiscard]] HWY_INLINE Mask notInEarlierLayers(Mask candidates, Ints triangle, Floats2 at) const {
    const glm::ivec2 origin = canvas_.piece.origin;
    const Ints index = hn::IfThenElseZero(
        asIntMask(candidates),
        canvasIndex(canvas_, truncated(at.x) - all(origin.x), truncated(at.y) - all(origin.y)));
    for (const VisibleTriangles& layer : canvas_.glass->earlier)
      candidates = hn::AndNot(asMask(hn::Eq(gather(layer.ids(), index), triangle)), candidates);
    return candidates;
  }

  [[nodiscard]] HWY_INLINE Floats2 uvAt(const Surface& surface, Floats2 at) const {
    const Sampler& sampler = opacity_.texture.sampler;
    return {wrapped(surface.u.at(at.x, at.y), sampler.wrapU),
            wrapped(surface.v.at(at.x, at.y), sampler.wrapV)};
  }

  [[nodiscard]] HWY_INLINE Floats2 inPlane(Floats2 uv) const {
    return {uv.x * size_.x + all(0.5F), uv.y * size_.y + all(0.5F)};
  }

  // Most fetches miss the cache, so lanes that are not `wanted` all read one place.
  [[nodiscard]] HWY_INLINE Ints entryAt(Floats2 position, Mask wanted) const {
    return hn::IfThenElseZero(asIntMask(wanted),
                              truncated(position.y) * entriesPerRow_ + truncated(position.x));
  }

  // From 0 to 255.
  [[nodiscard]] HWY_INLINE Floats textureAlpha(Floats2 uv, Mask wanted) const {
    const Floats2 position = inPlane(uv);
    const Ints entry = entryAt(position, wanted);
    const Ints four = gatherBytes(plane_->pairs.data(), entry + entry);
    Floats across = position.x - toFloats(truncated(position.x));
    Floats down = position.y - toFloats(truncated(position.y));
    if (opacity_.texture.sampler.nearest) {
      across = hn::IfThenElseZero(hn::Ge(across, all(0.5F)), all(1.0F));
      down = hn::IfThenElseZero(hn::Ge(down, all(0.5F)), all(1.0F));
    }
    return mix(mix(bitField<0, 8>(four), bitField<8, 8>(four), down),
               mix(bitField<16, 8>(four), bitField<24, 8>(four), down), across);
  }

  Floats factor_;
  Floats2 size_;
  Ints entriesPerRow_;
  Opacity opacity_;
  const AlphaPlane* plane_;
  const Canvas& canvas_;
  int texelShift_;
};

}  // namespace impostor::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
