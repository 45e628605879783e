#include "raster/cpu/rasterize.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/cpu/rasterize.cpp"
#include <hwy/foreach_target.h>

#include "raster/cpu/large_triangles-inl.h"
#include "raster/cpu/small_triangles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace impostor::HWY_NAMESPACE {
namespace {

// Whether every block under the box is already nearer. It looks at whole blocks, so that the answer is the
// same at every vector width.
HWY_INLINE bool isHidden(glm::vec3 center, glm::vec3 halfSize, const Canvas& canvas) {
  constexpr float kRounding = 1e-5F;
  const glm::vec2 inPiece = glm::vec2(center) - glm::vec2(canvas.piece.origin);
  const glm::vec2 last(canvas.piece.size - 1);
  const glm::ivec2 from =
      glm::ivec2(glm::clamp(inPiece - glm::vec2(halfSize) + 0.9F, glm::vec2(0), last)) >> 2;
  const glm::ivec2 to = glm::ivec2(glm::clamp(inPiece + glm::vec2(halfSize) + 0.1F, glm::vec2(0), last)) >> 2;
  const Floats nearest = all(center.z + halfSize.z + kRounding);
  for (int y = from.y; y <= to.y; ++y) {
    const float* const row = canvas.nearness + canvas.visible.indexOf(0, 4 * y);
    Floats farthest = all(1.0F);
    for (int index = from.x * VisibleTriangles::kBlockArea; index < (to.x + 1) * VisibleTriangles::kBlockArea;
         index += kLanes) {
      farthest = hn::Min(farthest, load(row + index));
    }
    if (any(hn::Le(farthest, nearest))) return false;
  }
  return true;
}

HWY_NOINLINE void drawLeaf(const PackedMesh& mesh, int first, int count, const Projection& projection,
                           int firstTriangle, const Canvas& canvas, Triangles& triangles) {
  for (; count > 0; first += kLanes, count -= kLanes) {
    if (!setUp(mesh, first, count, projection, canvas, triangles)) continue;
    triangles.number = hn::BitCast(kInts, load(mesh.at(first, PackedMesh::kNumber))) + all(firstTriangle);
    const Ints span = hn::Max(triangles.maxX - triangles.minX, triangles.maxY - triangles.minY);
    const Mask fits = asMask(hn::Lt(span, all(kSmallSide)));
    const Mask small = hn::And(fits, triangles.visible);
    const Mask large = hn::AndNot(fits, triangles.visible);
    SampleList samples(mesh, triangles, canvas);
    if (any(small)) listSmallTriangles(triangles, small, samples);
    if (any(large)) LargeTriangles(mesh, triangles, canvas, samples).draw(large);
    samples.finish();
  }
}

}  // namespace

void rasterizeWithLanes(const PackedMesh& mesh, const Projection& projection, int firstTriangle,
                        const Canvas& canvas) {
  Triangles triangles{};
  mesh.tree.forEachLeaf(
      projection, canvas.piece,
      [&](glm::vec3 center, glm::vec3 halfSize) { return isHidden(center, halfSize, canvas); },
      [&](int first, int count) {
        drawLeaf(mesh, first, count, projection, firstTriangle, canvas, triangles);
      });
}

}  // namespace impostor::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace impostor {

HWY_EXPORT(rasterizeWithLanes);

void rasterize(const PackedMesh& mesh, const Projection& projection, int firstTriangle,
               const Canvas& canvas) {
  HWY_DYNAMIC_DISPATCH(rasterizeWithLanes)(mesh, projection, firstTriangle, canvas);
}

}  // namespace impostor
#endif
