// Where fragments lie on their triangles, one fragment to a lane, and the vertex attributes there.
#if defined(IMPOSTOR_BAKE_SURFACE_POINT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef IMPOSTOR_BAKE_SURFACE_POINT_INL_H
#undef IMPOSTOR_BAKE_SURFACE_POINT_INL_H
#else
#define IMPOSTOR_BAKE_SURFACE_POINT_INL_H
#endif

#include "base/records-inl.h"
#include "raster/camera.h"
#include "scene/scene.h"

HWY_BEFORE_NAMESPACE();
namespace impostor::HWY_NAMESPACE {

// A value at a triangle's first corner, and its changes towards the other two.
template <class Value>
struct OverTriangle {
  Value base, toSecond, toThird;
};

HWY_INLINE Floats2 gatherVertex(const std::vector<glm::vec2>& attribute, Ints vertex) {
  const auto values = gatherRecords<2>(&attribute[0].x, vertex + vertex);
  return {values[0], values[1]};
}

// The first three components.
template <class Attribute>
HWY_INLINE Floats3 gatherVertex(const std::vector<Attribute>& attribute, Ints vertex) {
  const auto values = gatherRecords<3>(&attribute[0].x, vertex * all(Attribute::length()));
  return {values[0], values[1], values[2]};
}

struct SurfacePoint {
  std::array<Ints, 3> vertices;
  OverTriangle<Floats3> position;  // In mesh space.
  Floats second, third;            // Barycentric coordinates.
  Floats nearness;
  Floats share;  // How much of the triangle the fragment is.
  Mask showsBack;

  // `at` is the middle of the fragment's samples, and `samples` their count.
  HWY_INLINE SurfacePoint(const Mesh& mesh, const Projection& projection, Ints triangle, Floats2 at,
                          Floats samples) {
    const auto corners = gatherRecords<3>(&mesh.triangles[0].x, triangle * all(3));
    vertices = {corners[0], corners[1], corners[2]};
    position = overTriangle(mesh.positions);
    const Floats3 base = projection.linear * position.base + all(projection.offset);
    const Floats3 toSecond = projection.linear * position.toSecond;
    const Floats3 toThird = projection.linear * position.toThird;

    const Floats2 fromBase = at - Floats2{base.x, base.y};
    const Floats doubleArea = cross(Floats2{toSecond.x, toSecond.y}, {toThird.x, toThird.y});
    const Floats perArea = all(1.0F) / doubleArea;
    // Snapping lets a sample lie just outside, which on a sliver would extrapolate without bound.
    second = clamped(cross(fromBase, {toThird.x, toThird.y}) * perArea, 0, 1);
    third = hn::Min(clamped(cross({toSecond.x, toSecond.y}, fromBase) * perArea, 0, 1), all(1.0F) - second);
    nearness = base.z + toSecond.z * second + toThird.z * third;
    share = clamped(hn::Abs(perArea) * (samples + samples), 0, 1);
    showsBack = projection.mirrored ? hn::Lt(doubleArea, all(0.0F)) : hn::Gt(doubleArea, all(0.0F));
  }

  template <class Attribute, class Value = std::conditional_t<Attribute::length() == 2, Floats2, Floats3>>
  [[nodiscard]] HWY_INLINE OverTriangle<Value> overTriangle(const std::vector<Attribute>& attribute) const {
    const Value base = gatherVertex(attribute, vertices[0]);
    return {base, gatherVertex(attribute, vertices[1]) - base, gatherVertex(attribute, vertices[2]) - base};
  }

  template <class Value>
  [[nodiscard]] HWY_INLINE Value valueOf(const OverTriangle<Value>& value) const {
    return value.base + value.toSecond * second + value.toThird * third;
  }

  template <class Attribute>
  [[nodiscard]] HWY_INLINE Floats3 interpolate(const std::vector<Attribute>& attribute) const {
    return valueOf(overTriangle(attribute));
  }
};

}  // namespace impostor::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
