#include "runtime/card.h"

#include "base/portable_math.h"
#include "runtime/card_reach.h"

namespace impostor {
namespace {

// The area between the origin, a corner, and the feet of the perpendiculars to its two edges. These tile the
// polygon.
double areaAtCorner(const Reach& reach, int first, int second) {
  const glm::dvec2 feet = outwardNormal(first) * reach[first % kEdgeDirections] -
                          outwardNormal(second) * reach[second % kEdgeDirections];
  return glm::determinant(glm::dmat2(feet, cornerOf(reach, first, second))) / 2;
}

struct EdgeChain {
  double area = std::numeric_limits<double>::infinity();
  std::vector<int> edges;
};

// Dynamic programming over the edges in turn. Neighbours are less than half a turn apart, or they would not
// meet.
EdgeChain smallestPolygon(const Reach& reach, int vertices) {
  constexpr int kHalfTurn = kEdgeDirections / 2;
  std::array<std::array<double, kHalfTurn>, kEdgeDirections> areas{};
  for (int edge = 0; edge < kEdgeDirections; ++edge) {
    for (int turn = 1; turn < kHalfTurn; ++turn) areas[edge][turn] = areaAtCorner(reach, edge, edge + turn);
  }
  EdgeChain best;
  for (int start = 0; start < kHalfTurn; ++start) {
    std::vector<EdgeChain> chains(kEdgeDirections + 1);  // By how far they have turned.
    chains[0] = {0, {start}};
    for (int count = 0; count < vertices; ++count) {
      std::vector<EdgeChain> longer(chains.size());
      for (int from = 0; from < kEdgeDirections; ++from) {
        for (int to = from + 1; to < from + kHalfTurn && to <= kEdgeDirections; ++to) {
          const double area = chains[from].area + areas[(start + from) % kEdgeDirections][to - from];
          if (area >= longer[to].area) continue;
          longer[to] = {area, chains[from].edges};
          longer[to].edges.push_back(start + to);
        }
      }
      chains = std::move(longer);
    }
    if (chains.back().area < best.area) best = chains.back();
  }
  return best;
}

Card cardWith(std::vector<glm::dvec2> outline, double saving, const Framing& framing) {
  const double offPlane = glm::distance(framing.frame.center, framing.pivot);
  double radius = framing.frame.radius;
  for (const glm::dvec2& corner : outline)
    radius = std::max(radius, glm::length(glm::dvec3(corner, offPlane)));
  return {std::move(outline), radius, saving};
}

}  // namespace

Card squareCard(const Framing& framing) {
  const double r = framing.frame.radius;
  return cardWith({{r, r}, {-r, r}, {-r, -r}, {r, -r}}, 0, framing);
}

Card outlineCard(const DrawableAtlas& atlas, int vertices, ThreadPool& pool) {
  const Framing& framing = atlas.manifest.framing;
  const double square = 4 * framing.frame.radius * framing.frame.radius;
  Reach reach = reachOf(atlas, pool);
  for (double& distance : reach) distance *= framing.frame.radius;
  const EdgeChain polygon = smallestPolygon(reach, vertices);
  if (vertices >= 4 && polygon.area >= square) return squareCard(framing);
  std::vector<glm::dvec2> outline(vertices);
  for (int vertex = 0; vertex < vertices; ++vertex)
    outline[vertex] = cornerOf(reach, polygon.edges[vertex], polygon.edges[vertex + 1]);
  return cardWith(std::move(outline), 1 - polygon.area / square, framing);
}

}  // namespace impostor
