#include "raster/cpu/rasterize.h"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/cpu/rasterize.cpp"
#include <hwy/foreach_target.h>

#include "raster/cpu/alpha_test-inl.h"

HWY_BEFORE_NAMESPACE();
namespace impostor::HWY_NAMESPACE {
namespace {

// A stamp is the patch of a block that one vector covers.
constexpr int kStampWidth = std::min(kLanes, VisibleTriangles::kBlockSide);
constexpr int kStampHeight = kLanes / kStampWidth;

// Triangles no larger than this on both axes are drawn one to a lane.
constexpr int kSmallSide = 4;

HWY_INLINE Ints stampColumns(int left) {
  return all(left) + hn::And(laneNumbers(), all(3));
}
HWY_INLINE Ints stampRows(int top) {
  return all(top) + hn::ShiftRight<2>(laneNumbers());
}

HWY_INLINE Mask allInside(Ints first, Ints second, Ints third) {
  return asMask(hn::Gt(hn::Or3(first, second, third), all(-1)));
}

// Ties go by triangle number, so the order of drawing is free.
HWY_INLINE Mask winsOver(Floats z, Ints number, Floats oldZ, Ints oldNumber) {
  return hn::Or(hn::Gt(z, oldZ), hn::And(hn::Eq(z, oldZ), asMask(hn::Gt(number, oldNumber))));
}

// Walks all the triangles' boxes in step, one sample of each at a time.
void drawSmall(const PackedMesh& mesh, const Triangles& triangles, Mask small, const Canvas& canvas) {
  int32_t* const ids = canvas.visible.ids();
  const auto& [first, second, third] = triangles.edges;
  for (Ints y = triangles.minY;; y = y + all(1)) {
    const Mask inRow = hn::AndNot(asMask(hn::Gt(y, triangles.maxY)), small);
    if (!any(inRow)) return;
    for (Ints x = triangles.minX;; x = x + all(1)) {
      const Mask inBox = hn::AndNot(asMask(hn::Gt(x, triangles.maxX)), inRow);
      if (!any(inBox)) break;
      Mask hit = hn::And(inBox, allInside(first.at(x, y), second.at(x, y), third.at(x, y)));
      const Ints tileX = x + all(canvas.piece.origin.x);
      const Ints tileY = y + all(canvas.piece.origin.y);
      if (mesh.opacity.mode != AlphaMode::Opaque && any(hit)) {
        hit =
            alphaTest(hit, mesh, triangles.surface, triangles.number, tileX, tileY, canvas.camera.texelShift);
      }
      const Floats depths = triangles.nearness.at(toFloats(tileX), toFloats(tileY));
      // Two lanes may hit one sample, so they take turns.
      for (uint32_t lanes = bitsOf(hit); lanes != 0; lanes &= lanes - 1) {
        const int lane = std::countr_zero(lanes);
        const int index = canvas.visible.indexOf(laneOf(x, lane), laneOf(y, lane));
        const float z = laneOf(depths, lane);
        const int32_t number = laneOf(triangles.number, lane);
        const bool wins = z > canvas.nearness[index] || (z == canvas.nearness[index] && number > ids[index]);
        ids[index] = wins ? number : ids[index];
        canvas.nearness[index] = wins ? z : canvas.nearness[index];
      }
    }
  }
}

// Draws one triangle by stamps, in two passes: the first queues the stamps that have a sample inside and in
// front, and the second tests their alpha and writes them. Neither branches on what it finds, so that the
// texture fetches of many stamps overlap.
class LargeTriangle {
 public:
  HWY_INLINE LargeTriangle(const PackedMesh& mesh, const Triangles& triangles, int lane, const Canvas& canvas)
      : mesh_(mesh),
        triangles_(triangles),
        lane_(lane),
        canvas_(canvas),
        number_(all(laneOf(triangles.number, lane))) {}

  HWY_INLINE void draw() {
    const std::array edges{triangles_.edges[0].broadcast(lane_), triangles_.edges[1].broadcast(lane_),
                           triangles_.edges[2].broadcast(lane_)};
    const Affine<Floats> nearness = triangles_.nearness.broadcast(lane_);
    const int left = laneOf(triangles_.minX, lane_) & -kStampWidth;
    const int right = laneOf(triangles_.maxX, lane_);
    const int top = laneOf(triangles_.minY, lane_) & -kStampHeight;
    const int bottom = laneOf(triangles_.maxY, lane_);
    std::array<Ints, 3> rowStart;
    for (int index = 0; index < 3; ++index)
      rowStart[index] = edges[index].at(stampColumns(left), stampRows(top));
    for (int y = top; y <= bottom; y += kStampHeight) {
      queueRow(left, right, y, rowStart, edges, nearness);
      if (queued_ >= kBatch) writeQueued();
      for (int index = 0; index < 3; ++index)
        rowStart[index] =
            rowStart[index] + hn::ShiftLeft<std::countr_zero(unsigned{kStampHeight})>(edges[index].perY);
    }
    if (queued_ > 0) writeQueued();
  }

 private:
  static constexpr int kBatch = 32;

  struct Stamp {
    int16_t x, y;
    int index;
  };

  // `values` are the edge functions at the row's first stamp.
  HWY_INLINE void queueRow(int left, int right, int y, std::array<Ints, 3> values,
                           const std::array<Affine<Ints>, 3>& edges, const Affine<Floats>& nearness) {
    const float* const oldNearness = canvas_.nearness;
    const int32_t* const oldIds = canvas_.visible.ids();
    const int rowIndex = canvas_.visible.indexOf(0, y);
    const Floats tileY = toFloats(stampRows(y + canvas_.piece.origin.y));
    Floats tileX = toFloats(stampColumns(left + canvas_.piece.origin.x));
    int queued = queued_;
    for (int x = left; x <= right; x += kStampWidth) {
      const int index = rowIndex + (x & -4) * 4 + (x & 3);
      const Floats z = nearness.at(tileX, tileY);
      const Mask inFront = winsOver(z, number_, load(oldNearness + index), load(oldIds + index));
      const Mask hit = hn::And(inFront, allInside(values[0], values[1], values[2]));
      stamps_[queued] = {static_cast<int16_t>(x), static_cast<int16_t>(y), index};
      depths_[queued] = hn::IfThenElseZero(hit, z);
      queued += any(hit) ? 1 : 0;
      for (int edge = 0; edge < 3; ++edge)
        values[edge] =
            values[edge] + hn::ShiftLeft<std::countr_zero(unsigned{kStampWidth})>(edges[edge].perX);
      tileX = tileX + all(float{kStampWidth});
    }
    queued_ = queued;
  }

  HWY_INLINE void writeQueued() {
    const Surface surface{triangles_.surface.u.broadcast(lane_), triangles_.surface.v.broadcast(lane_),
                          triangles_.surface.alpha.broadcast(lane_)};
    for (int position = 0; position < queued_; ++position) {
      const Stamp stamp = stamps_[position];
      const Floats z = depths_[position];
      Mask hit = hn::Gt(z, all(0.0F));
      if (mesh_.opacity.mode != AlphaMode::Opaque) {
        hit = alphaTest(hit, mesh_, surface, number_, stampColumns(stamp.x + canvas_.piece.origin.x),
                        stampRows(stamp.y + canvas_.piece.origin.y), canvas_.camera.texelShift);
      }
      float* const nearness = canvas_.nearness + stamp.index;
      int32_t* const ids = canvas_.visible.ids() + stamp.index;
      store(hn::IfThenElse(hit, z, load(nearness)), nearness);
      store(hn::IfThenElse(asIntMask(hit), number_, load(ids)), ids);
    }
    queued_ = 0;
  }

  static constexpr int kCapacity = kBatch + kLongestPiece / kStampWidth;

  const PackedMesh& mesh_;
  const Triangles& triangles_;
  int lane_;
  const Canvas& canvas_;
  Ints number_;
  int queued_ = 0;
  std::array<Stamp, kCapacity> stamps_;
  std::array<Floats, kCapacity> depths_;  // 0 in the lanes that missed.
};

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
    const Mask small = asMask(hn::Lt(span, all(kSmallSide)));
    drawSmall(mesh, triangles, hn::And(small, triangles.visible), canvas);
    for (uint32_t lanes = bitsOf(hn::AndNot(small, triangles.visible)); lanes != 0; lanes &= lanes - 1) {
      LargeTriangle(mesh, triangles, std::countr_zero(lanes), canvas).draw();
    }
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
