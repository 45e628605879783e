#include "runtime/card.h"

#include "base/portable_math.h"
#include "runtime/picture.h"

namespace impostor {
namespace {

constexpr int kEdgeDirections = 64;
constexpr int kPictureSize = 96;
constexpr int kPictures = 160;

// For each edge direction, how far a shape reaches along its outward normal.
using Reach = std::array<double, kEdgeDirections>;

glm::dvec2 outwardNormal(int edge) {
  const double angle = 360.0 * edge / kEdgeDirections;
  return {cosDegrees(angle), sinDegrees(angle)};
}

// Out to the very limits of what a layout is meant to be seen from.
std::vector<glm::dvec3> servedDirections(const Layout& layout, int count) {
  constexpr double kBeyondViews = 10;
  double lowest = layout.type == LayoutType::HemiOct ? -kBeyondViews : -90;
  double highest = 90;
  if (layout.type == LayoutType::Ring) {
    lowest = std::max(layout.ring.elevation - kBeyondViews, -90.0);
    if (!layout.ring.top) highest = std::min(layout.ring.elevation + kBeyondViews, 90.0);
  }
  std::vector<glm::dvec3> directions = spiralOfDirections(count, lowest, highest, 0);
  // Outlines reach farthest at the ends of the range and from level, where equal areas put few directions.
  for (const double elevation : {lowest, std::clamp(0.0, lowest, highest), highest}) {
    const std::vector<glm::dvec3> round = spiralOfDirections(count / 5, std::clamp(elevation, -89.0, 89.0),
                                                             std::clamp(elevation, -89.0, 89.0), 0);
    directions.insert(directions.end(), round.begin(), round.end());
  }
  return directions;
}

// The ends of each row of what the mode draws.
void addDrawnEnds(const Framing& framing, const Maps& maps, glm::dvec3 direction, DrawMode mode,
                  std::vector<glm::dvec2>& points) {
  const Picture picture = pictureOfMaps(framing, maps, direction, kPictureSize, mode);
  const double pixelSize = 2 * framing.frame.radius / kPictureSize;
  for (int y = 0; y < kPictureSize; ++y) {
    glm::ivec2 ends(kPictureSize, -1);
    for (int x = 0; x < kPictureSize; ++x) {
      if (toByte(picture[{x, y}].coverage) > 0) ends = {std::min(ends[0], x), x};
    }
    if (ends[1] < 0) continue;
    for (const int x : {ends[0], ends[1]})
      points.push_back((glm::dvec2(x, y) + 0.5 - kPictureSize / 2.0) * glm::dvec2(pixelSize, -pixelSize));
  }
}

Reach reachOfPictures(const Framing& framing, const Maps& maps, ThreadPool& pool) {
  const std::vector<glm::dvec3> directions = servedDirections(framing.tiling.layout, kPictures);
  std::vector<std::vector<glm::dvec2>> points(directions.size(), {glm::dvec2(0)});
  pool.forEach(directions.size(), [&](size_t index) {
    for (const DrawMode mode :
         {DrawMode::Blend, DrawMode::Parallax, DrawMode::March}) {  // Blend holds Nearest.
      if (!needsDepth(mode) || !maps.depth.empty())
        addDrawnEnds(framing, maps, directions[index], mode, points[index]);
    }
  });
  // For what lies between the pixels, and between the directions.
  const double margin = 1.5 * 2 * framing.frame.radius / kPictureSize;
  Reach reach{};
  pool.forEach(reach.size(), [&](size_t edge) {
    const glm::dvec2 normal = outwardNormal(static_cast<int>(edge));
    for (const std::vector<glm::dvec2>& ends : points) {
      for (const glm::dvec2& point : ends)
        reach[edge] = std::max(reach[edge], glm::dot(normal, point) + margin);
    }
  });
  return reach;
}

// Where two edges meet. Their numbers may run past a full turn.
glm::dvec2 cornerOf(const Reach& reach, int first, int second) {
  const glm::dmat2 normals(outwardNormal(first), outwardNormal(second));
  return glm::dvec2(reach[first % kEdgeDirections], reach[second % kEdgeDirections]) * glm::inverse(normals);
}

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

Card outlineCard(const Framing& framing, const Maps& maps, int vertices, ThreadPool& pool) {
  const double square = 4 * framing.frame.radius * framing.frame.radius;
  const Reach reach = reachOfPictures(framing, maps, pool);
  const EdgeChain polygon = smallestPolygon(reach, vertices);
  if (vertices >= 4 && polygon.area >= square) return squareCard(framing);
  std::vector<glm::dvec2> outline(vertices);
  for (int vertex = 0; vertex < vertices; ++vertex)
    outline[vertex] = cornerOf(reach, polygon.edges[vertex], polygon.edges[vertex + 1]);
  return cardWith(std::move(outline), 1 - polygon.area / square, framing);
}

}  // namespace impostor
