// Triangle set-up, one triangle to a lane: from mesh space to edge functions and attribute planes.
#if defined(IMPOSTOR_RASTER_CPU_SETUP_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef IMPOSTOR_RASTER_CPU_SETUP_INL_H
#undef IMPOSTOR_RASTER_CPU_SETUP_INL_H
#else
#define IMPOSTOR_RASTER_CPU_SETUP_INL_H
#endif

#include "base/lanes-inl.h"
#include "raster/cpu/rasterize.h"

HWY_BEFORE_NAMESPACE();
namespace impostor::HWY_NAMESPACE {

// A value that is affine over the samples, as every attribute is in an orthographic view.
template <class Vector>
struct Affine {
  Vector perX, perY, atZero;

  [[nodiscard]] HWY_INLINE Vector at(Vector x, Vector y) const { return perX * x + (perY * y + atZero); }

  [[nodiscard]] HWY_INLINE Affine broadcast(int lane) const {
    return {all(laneOf(perX, lane)), all(laneOf(perY, lane)), all(laneOf(atZero, lane))};
  }

  [[nodiscard]] HWY_INLINE Affine picked(Ints lanes) const {
    return {HWY_NAMESPACE::picked(perX, lanes), HWY_NAMESPACE::picked(perY, lanes),
            HWY_NAMESPACE::picked(atZero, lanes)};
  }
};

// What the alpha test needs.
struct Surface {
  Affine<Floats> u, v, alpha;

  [[nodiscard]] HWY_INLINE Surface broadcast(int lane) const {
    return {u.broadcast(lane), v.broadcast(lane), alpha.broadcast(lane)};
  }

  [[nodiscard]] HWY_INLINE Surface picked(Ints lanes) const {
    return {u.picked(lanes), v.picked(lanes), alpha.picked(lanes)};
  }
};

// Of the three edge functions.
HWY_INLINE Mask allInside(Ints first, Ints second, Ints third) {
  return asMask(hn::Gt(hn::Or3(first, second, third), all(-1)));
}

// VisibleTriangles::indexOf() in every lane.
HWY_INLINE Ints canvasIndex(const Canvas& canvas, Ints x, Ints y) {
  const Ints block = hn::ShiftRight<2>(y) * all(canvas.visible.blocks().x) + hn::ShiftRight<2>(x);
  return hn::ShiftLeft<4>(block) + hn::ShiftLeft<2>(hn::And(y, all(3))) + hn::And(x, all(3));
}

struct Triangles {
  Mask visible;
  Ints minX, minY, maxX, maxY;        // Inclusive, within the piece and counted from its corner.
  std::array<Affine<Ints>, 3> edges;  // Of piece coordinates; a sample is inside where all three are >= 0.
  Affine<Floats> nearness;            // This and `surface` are of tile coordinates, so pieces do not matter.
  Surface surface;
  Ints number;
};

// In fixed point.
struct Corners {
  std::array<Ints, 3> x, y;
};

inline constexpr int32_t kSaturated = 1 << 30;

// a b + c d: exact while it is within +-2^30, and else stopping there. The products may wrap round, but
// then they cancel; a floating-point estimate says when they do not.
HWY_INLINE Ints saturatedProducts(Ints a, Ints b, Ints c, Ints d) {
  const Floats estimate = toFloats(a) * toFloats(b) + toFloats(c) * toFloats(d);
  const Floats limited = clamped(estimate, -kSaturated, kSaturated);
  return hn::IfThenElse(asIntMask(hn::Eq(estimate, limited)), a * b + c * d, truncated(limited));
}

HWY_INLINE Corners snapCorners(const PackedMesh& mesh, int first, const Projection& projection, int bits) {
  const Floats scale = all(static_cast<float>(1 << bits));
  Corners snapped;
  for (int index = 0; index < 3; ++index) {
    const Floats3 position{load(mesh.at(first, PackedMesh::kX + index)),
                           load(mesh.at(first, PackedMesh::kY + index)),
                           load(mesh.at(first, PackedMesh::kZ + index))};
    const Floats3 projected = projection.linear * position + all(projection.offset);
    // Only a model that overflows its frame is clamped.
    snapped.x[index] = hn::NearestInt(clamped(projected.x * scale, -(1 << 18), 5 << 18));
    snapped.y[index] = hn::NearestInt(clamped(projected.y * scale, -(1 << 18), 5 << 18));
  }
  return snapped;
}

// The first and last sample between the corners along one axis of the piece.
HWY_INLINE void findRange(const std::array<Ints, 3>& corners, int bits, int origin, int size, Ints& first,
                          Ints& last) {
  const Ints low = hn::Min(corners[0], hn::Min(corners[1], corners[2])) + all((1 << bits) - 1);
  const Ints high = hn::Max(corners[0], hn::Max(corners[1], corners[2]));
  first = hn::Max(hn::ShiftRightSame(low, bits) - all(origin), all(0));
  last = hn::Min(hn::ShiftRightSame(high, bits) - all(origin), all(size - 1));
}

// Pineda's edge function, divided by the fixed-point unit so that a whole piece fits in 32 bits.
// `winding` is the sign of the triangle's area.
HWY_INLINE Affine<Ints> edgeFunction(const Corners& corners, int from, Ints winding, int bits,
                                     glm::ivec2 origin) {
  const int to = (from + 1) % 3;
  const Ints perX = (corners.y[from] - corners.y[to]) * winding;
  const Ints perY = (corners.x[to] - corners.x[from]) * winding;
  const IntMask isTopOrLeft = hn::Gt(hn::IfThenElse(hn::Eq(perX, all(0)), perY, perX), all(0));
  const Ints bias = hn::IfThenZeroElse(isTopOrLeft, all(1));

  const Ints x = all(origin.x << bits) - corners.x[from];
  const Ints y = all(origin.y << bits) - corners.y[from];
  const Ints fractionBits = all((1 << bits) - 1);
  const Ints whole = saturatedProducts(perX, hn::ShiftRightSame(x, bits), perY, hn::ShiftRightSame(y, bits));
  const Ints fraction = perX * hn::And(x, fractionBits) + perY * hn::And(y, fractionBits) - bias;
  return {perX, perY, whole + hn::ShiftRightSame(fraction, bits)};
}

HWY_INLINE Affine<Floats> nearnessPlane(const PackedMesh& mesh, int first, const glm::mat4& planes) {
  std::array<Floats, 4> plane;
  for (int row = 0; row < 4; ++row) {
    plane[row] = all(planes[0][row]) * load(mesh.at(first, PackedMesh::kPlane));
    for (int part = 1; part < 4; ++part)
      plane[row] = plane[row] + all(planes[part][row]) * load(mesh.at(first, PackedMesh::kPlane + part));
  }
  const Floats scale = all(1.0F) / plane[2];
  return {hn::Neg(plane[0]) * scale, hn::Neg(plane[1]) * scale, plane[3] * scale};
}

// Turns values at the corners into a plane over the samples.
class Interpolator {
 public:
  HWY_INLINE Interpolator(const Corners& corners, Ints area, int bits) {
    const Floats unit = all(1.0F / static_cast<float>(1 << bits));
    origin_ = Floats2{toFloats(corners.x[0]), toFloats(corners.y[0])} * unit;
    const Floats2 first{toFloats(corners.x[1] - corners.x[0]), toFloats(corners.y[1] - corners.y[0])};
    const Floats2 second{toFloats(corners.x[2] - corners.x[0]), toFloats(corners.y[2] - corners.y[0])};
    const Mask isExact = asMask(hn::Lt(hn::Abs(area), all(kSaturated)));
    const Floats scale = all(1.0F) / (hn::IfThenElse(isExact, toFloats(area), cross(first, second)) * unit);
    towardsFirst_ = Floats2{second.y, hn::Neg(second.x)} * scale;
    towardsSecond_ = Floats2{hn::Neg(first.y), first.x} * scale;
  }

  [[nodiscard]] HWY_INLINE Affine<Floats> planeOf(const PackedMesh& mesh, int first,
                                                  PackedMesh::Field field) const {
    const Floats base = load(mesh.at(first, field));
    const Floats2 slope = towardsFirst_ * (load(mesh.at(first, field + 1)) - base) +
                          towardsSecond_ * (load(mesh.at(first, field + 2)) - base);
    return {slope.x, slope.y, base - slope.x * origin_.x - slope.y * origin_.y};
  }

 private:
  Floats2 origin_;
  Floats2 towardsFirst_;  // Gradients of the barycentric coordinates.
  Floats2 towardsSecond_;
};

HWY_INLINE void setUpSurface(const PackedMesh& mesh, int first, const Interpolator& interpolator,
                             Surface& surface) {
  if (mesh.alphaPlane != nullptr) {
    surface.u = interpolator.planeOf(mesh, first, PackedMesh::kU);
    surface.v = interpolator.planeOf(mesh, first, PackedMesh::kV);
  }
  if (mesh.opacity.usesVertexAlpha) surface.alpha = interpolator.planeOf(mesh, first, PackedMesh::kAlpha);
}

// Sets up triangles [first, first + count) of the mesh, at most a vector of them. False if none is visible.
HWY_INLINE bool setUp(const PackedMesh& mesh, int first, int count, const Projection& projection,
                      const Canvas& canvas, Triangles& out) {
  const int bits = canvas.camera.subsampleBits;
  const Rect piece = canvas.piece;
  const Corners corners = snapCorners(mesh, first, projection, bits);
  findRange(corners.x, bits, piece.origin.x, piece.size.x, out.minX, out.maxX);
  findRange(corners.y, bits, piece.origin.y, piece.size.y, out.minY, out.maxY);

  // With y down, a front face has a negative area.
  const Ints area = saturatedProducts(corners.x[1] - corners.x[0], corners.y[2] - corners.y[0],
                                      corners.x[2] - corners.x[0], corners.y[0] - corners.y[1]);
  const Ints facing = mesh.opacity.doubleSided || canvas.camera.seesBacks ? hn::Abs(area)
                      : projection.mirrored                               ? area
                                                                          : hn::Neg(area);
  const IntMask missesSamples = hn::Or(hn::Gt(out.minX, out.maxX), hn::Gt(out.minY, out.maxY));
  out.visible =
      hn::And(hn::FirstN(kFloats, count), asMask(hn::AndNot(missesSamples, hn::Gt(facing, all(0)))));
  if (!any(out.visible)) return false;

  out.nearness = nearnessPlane(mesh, first, projection.planes);
  const Floats slope = hn::Abs(out.nearness.perX) + hn::Abs(out.nearness.perY);
  out.visible = hn::And(out.visible, hn::Lt(slope, all(kSteepestSlope)));

  const Ints winding = hn::Or(hn::ShiftRight<31>(area), all(1));
  for (int from = 0; from < 3; ++from)
    out.edges[from] = edgeFunction(corners, from, winding, bits, piece.origin);
  if (mesh.opacity.mode != AlphaMode::Opaque)
    setUpSurface(mesh, first, Interpolator(corners, area, bits), out.surface);
  return true;
}

}  // namespace impostor::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
