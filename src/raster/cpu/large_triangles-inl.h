// Draws triangles that span many samples, block by block.
#if defined(IMPOSTOR_RASTER_CPU_LARGE_TRIANGLES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef IMPOSTOR_RASTER_CPU_LARGE_TRIANGLES_INL_H
#undef IMPOSTOR_RASTER_CPU_LARGE_TRIANGLES_INL_H
#else
#define IMPOSTOR_RASTER_CPU_LARGE_TRIANGLES_INL_H
#endif

#include <bit>

#include "raster/cpu/sample_list-inl.h"

HWY_BEFORE_NAMESPACE();
namespace impostor::HWY_NAMESPACE {

// Three passes, each of which drops work from the next: blocks that are outside or transparent, then stamps
// that are hidden, then samples in the clear parts of a cut-out. A stamp is the part of a block that one
// vector covers. The few samples on a cut-out's edge need its filtered alpha, and wait in a SampleList. The
// lists run on from triangle to triangle and no pass branches on what it finds, so that branches are
// predicted and texture fetches overlap.
class LargeTriangles {
 public:
  HWY_INLINE LargeTriangles(const PackedMesh& mesh, const Triangles& triangles, const Canvas& canvas,
                            SampleList& onEdges)
      : mesh_(mesh), triangles_(triangles), canvas_(canvas), onEdges_(onEdges) {}

  HWY_INLINE void draw(Mask chosen) {
    const AlphaTest alphaTest(mesh_, canvas_);
    const Floats reach = alphaTest.reachOf(triangles_.surface);
    for (uint32_t lanes = bitsOf(chosen); lanes != 0; lanes &= lanes - 1) {
      const int lane = std::countr_zero(lanes);
      listBlocks(lane, alphaTest, laneOf(reach, lane));
    }
    drawListed();
  }

 private:
  static constexpr int kArea = VisibleTriangles::kBlockArea;
  static constexpr int kBatch = 64;
  static constexpr int kCapacity = kBatch + kLanes;
  static_assert(kCapacity * kArea <= SampleList::kRoom);
  static constexpr int kLaneShift = 16;
  static constexpr float kLongestUsefulReach = AlphaPlane::kCells / 8.0F;

  struct Stamp {
    int16_t block;   // In the list.
    int16_t sample;  // Its first, within the block.
  };

  static HWY_INLINE Ints columnsFrom(int sample) { return hn::And(laneNumbers() + all(sample), all(3)); }
  static HWY_INLINE Ints rowsFrom(int sample) { return hn::ShiftRight<2>(laneNumbers() + all(sample)); }

  [[nodiscard]] HWY_INLINE int laneOfBlock(int block) const { return places_[block] >> kLaneShift; }
  [[nodiscard]] HWY_INLINE int indexOfBlock(int block) const {
    return places_[block] & ((1 << kLaneShift) - 1);
  }

  [[nodiscard]] HWY_INLINE Floats2 samplesOf(int block, int sample) const {
    return {all(x_[block]) + toFloats(columnsFrom(sample)), all(y_[block]) + toFloats(rowsFrom(sample))};
  }

  // One block of the triangle's box to a lane.
  HWY_INLINE void listBlocks(int lane, const AlphaTest& alphaTest, float reach) {
    std::array<Affine<Ints>, 3> edges;
    std::array<Ints, 3> greatestRise;
    for (int edge = 0; edge < 3; ++edge) {
      const Affine<Ints>& function = edges[edge] = triangles_.edges[edge].broadcast(lane);
      const Ints rise = hn::Max(function.perX, all(0)) + hn::Max(function.perY, all(0));
      greatestRise[edge] = rise + rise + rise;
      for (int sample = 0; sample < kArea; sample += kLanes)
        store(function.perX * columnsFrom(sample) + function.perY * rowsFrom(sample),
              &rises_[lane][edge][sample]);
    }
    const glm::ivec2 from = glm::ivec2(laneOf(triangles_.minX, lane), laneOf(triangles_.minY, lane)) >> 2;
    const glm::ivec2 to = glm::ivec2(laneOf(triangles_.maxX, lane), laneOf(triangles_.maxY, lane)) >> 2;
    const int columns = to.x - from.x + 1;
    const int count = columns * (to.y - from.y + 1);
    const Floats rowsPerBlock = all(1 / static_cast<float>(columns));
    for (int first = 0; first < count; first += kLanes) {
      const Ints inBox = laneNumbers() + all(first);
      const Ints down = truncated((toFloats(inBox) + all(0.5F)) * rowsPerBlock);
      const Ints x = hn::ShiftLeft<2>(inBox - down * all(columns) + all(from.x));
      const Ints y = hn::ShiftLeft<2>(down + all(from.y));
      const std::array values{edges[0].at(x, y), edges[1].at(x, y), edges[2].at(x, y)};
      Mask kept = hn::And(
          asMask(hn::Lt(inBox, all(count))),
          allInside(values[0] + greatestRise[0], values[1] + greatestRise[1], values[2] + greatestRise[2]));
      const Floats2 corner{toFloats(x + all(canvas_.piece.origin.x)),
                           toFloats(y + all(canvas_.piece.origin.y))};
      if (reach < kLongestUsefulReach)
        kept = alphaTest.mayPass(kept, triangles_.surface.broadcast(lane), all(reach), corner);
      const Ints lanes = lanesOf(kept);
      const int end = listed_;
      for (int edge = 0; edge < 3; ++edge) store(picked(values[edge], lanes), &values_[edge][end]);
      store(picked(corner.x, lanes), &x_[end]);
      store(picked(corner.y, lanes), &y_[end]);
      store(picked(canvasIndex(canvas_, x, y) + all(lane << kLaneShift), lanes), &places_[end]);
      listed_ += static_cast<int>(hn::CountTrue(kFloats, kept));
      if (listed_ >= kBatch) drawListed();
    }
  }

  HWY_NOINLINE void drawListed() {
    const int count = listStamps();
    listed_ = 0;
    const AlphaTest alphaTest(mesh_, canvas_);
    if (!alphaTest.goesByTextureAlone()) {
      return writeStamps(count, [&](Mask inFront, int lane, Floats2 at) HWY_ATTR {
        return alphaTest.passing(inFront, triangles_.surface.broadcast(lane),
                                 all(laneOf(triangles_.number, lane)), at);
      });
    }
    const Ints left = all(canvas_.piece.origin.x);
    const Ints top = all(canvas_.piece.origin.y);
    writeStamps(count, [&](Mask inFront, int lane, Floats2 at) HWY_ATTR {
      const AlphaTest::Sorted sorted = alphaTest.sorted(inFront, triangles_.surface.broadcast(lane), at);
      onEdges_.add(sorted.onEdge, truncated(at.x) - left, truncated(at.y) - top, all(lane));
      return sorted.passing;
    });
    onEdges_.drawIfMany();
  }

  // Those with a sample that is inside and in front. Returns how many.
  HWY_INLINE int listStamps() {
    const float* const oldNearness = canvas_.nearness;
    int count = 0;
    for (int block = 0, listed = listed_; block < listed; ++block) {
      const int lane = laneOfBlock(block);
      const int index = indexOfBlock(block);
      const auto edgeAt = [&](int edge, int sample) HWY_ATTR {
        return all(values_[edge][block]) + load(&rises_[lane][edge][sample]);
      };
      for (int sample = 0; sample < kArea; sample += kLanes) {
        const Floats2 at = samplesOf(block, sample);
        const Floats z = triangles_.nearness.broadcast(lane).at(at.x, at.y);
        const Mask hit = hn::And(allInside(edgeAt(0, sample), edgeAt(1, sample), edgeAt(2, sample)),
                                 hn::Ge(z, load(oldNearness + index + sample)));
        stamps_[count] = {static_cast<int16_t>(block), static_cast<int16_t>(sample)};
        depths_[count] = hn::IfThenElseZero(hit, z);
        count += any(hit) ? 1 : 0;
      }
    }
    return count;
  }

  // `existing` chooses among the samples that are in front.
  template <class Existing>
  HWY_INLINE void writeStamps(int count, Existing existing) {
    float* const allNearness = canvas_.nearness;
    int32_t* const allIds = canvas_.visible.ids();
    for (int position = 0; position < count; ++position) {
      const int block = stamps_[position].block;
      const int sample = kLanes == kArea ? 0 : stamps_[position].sample;
      const int lane = laneOfBlock(block);
      const int index = indexOfBlock(block) + sample;
      const Ints number = all(laneOf(triangles_.number, lane));
      const Floats z = depths_[position];
      Mask hit = existing(hn::Gt(z, all(0.0F)), lane, samplesOf(block, sample));
      float* const nearness = allNearness + index;
      int32_t* const ids = allIds + index;
      hit = hn::And(hit, winsOver(z, number, load(nearness), load(ids)));
      store(hn::IfThenElse(hit, z, load(nearness)), nearness);
      store(hn::IfThenElse(asIntMask(hit), number, load(ids)), ids);
    }
  }

  // Ties go by triangle number, so the order of drawing is free.
  static HWY_INLINE Mask winsOver(Floats z, Ints number, Floats oldZ, Ints oldNumber) {
    return hn::Or(hn::Gt(z, oldZ), hn::And(hn::Eq(z, oldZ), asMask(hn::Gt(number, oldNumber))));
  }

  const PackedMesh& mesh_;
  const Triangles& triangles_;
  const Canvas& canvas_;
  SampleList& onEdges_;  // Takes the samples on the edges of a cut-out.
  // Of each edge function of each triangle, from a block's first sample to each of the others.
  alignas(64) std::array<std::array<std::array<int32_t, kArea>, 3>, kLanes> rises_;

  // The list of blocks, each described at its first sample.
  int listed_ = 0;
  std::array<std::array<int32_t, kCapacity>, 3> values_;  // Of the edge functions.
  std::array<float, kCapacity> x_, y_;                    // In the tile.
  std::array<int32_t, kCapacity> places_;  // The index in the canvas, and above it the triangle's lane.

  std::array<Stamp, kCapacity * kArea / kLanes> stamps_;
  std::array<Floats, kCapacity * kArea / kLanes> depths_;  // 0 in the lanes that missed.
};

}  // namespace impostor::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
