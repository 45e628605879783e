// A bounding volume hierarchy. It skips what lies outside a piece, and gives a front-to-back order unsorted.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "base/thread_pool.h"
#include "raster/camera.h"
#include "scene/box.h"

namespace impostor {

// On every thread, if the keys' highest bits are well spread.
void sortKeys(AlignedVector<uint64_t>& keys, ThreadPool& pool);

class BoxTree {
 public:
  BoxTree() = default;

  // Splits along the Morton curve, after Lauterbach et al., "Fast BVH Construction on GPUs" (2009).
  // `order` receives the items' indices; each leaf is a run of `leafSize` of them, but for the last.
  BoxTree(std::span<const BoxOf<float>> items, int leafSize, std::vector<int>& order, ThreadPool& pool);

  // Calls visit(first, count) for each leaf that may touch `piece`, nearer leaves first. Skips a branch if
  // isHidden(center, halfSize) of its box in sample space.
  template <class IsHidden, class Visit>
  void forEachLeaf(const Projection& projection, Rect piece, IsHidden isHidden, Visit visit) const {
    const glm::mat3 spread(glm::abs(projection.linear[0]), glm::abs(projection.linear[1]),
                           glm::abs(projection.linear[2]));
    const glm::vec3 nearness(projection.linear[0].z, projection.linear[1].z, projection.linear[2].z);
    const glm::vec2 pieceHalfSize = glm::vec2(piece.size + 1) / 2.0F;  // With a sample to spare for rounding.
    const glm::vec2 pieceCenter = glm::vec2(piece.origin) + pieceHalfSize - 1.0F;

    std::array<int, kDeepest> pending;
    pending[0] = 0;
    for (int count = nodes_.empty() ? 0 : 1; count > 0;) {
      const Node& node = nodes_[pending[--count]];
      const glm::vec3 center = projection.linear * node.center + projection.offset;
      const glm::vec3 halfSize = spread * node.halfSize;
      const glm::vec2 gap = glm::abs(glm::vec2(center) - pieceCenter) - glm::vec2(halfSize) - pieceHalfSize;
      // False for NaN, which a projection past the range of floats gives, and which must not become an index.
      const bool touchesPiece = gap.x <= 0 && gap.y <= 0;
      if (!touchesPiece || isHidden(center, halfSize)) continue;
      if (node.count > 0) {
        visit(node.first, node.count);
        continue;
      }
      const int nearer =
          glm::dot(nearness, nodes_[node.first + 1].center - nodes_[node.first].center) > 0 ? 1 : 0;
      pending[count++] = node.first + 1 - nearer;
      pending[count++] = node.first + nearer;
    }
  }

 private:
  static constexpr int kDeepest = 66;  // Each level splits on one more bit of a 64-bit key.

  struct Node {
    glm::vec3 center;
    glm::vec3 halfSize;
    int first;  // The first item of a leaf, or else the first of two adjacent children.
    int count;  // 0 unless a leaf.
  };

  struct Builder;

  std::vector<Node> nodes_;
};

}  // namespace impostor
