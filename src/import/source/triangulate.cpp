#include "import/source/triangulate.h"

#include <algorithm>
#include <numeric>

#include "scene/box.h"

namespace impostor {
namespace {

// Along its normal, and twice its area long.
glm::dvec3 areaOfRing(std::span<const glm::dvec3> corners) {
  glm::dvec3 sum(0);
  for (size_t index = 2; index < corners.size(); ++index)
    sum += glm::cross(corners[index - 1] - corners[0], corners[index] - corners[0]);
  return sum;
}

// Ear clipping. Only reflex corners can spoil an ear, so a convex polygon takes linear time and becomes a
// fan.
class Clipper {
 public:
  explicit Clipper(std::span<const glm::dvec3> corners)
      : corners_(corners), next_(corners.size()), normal_(areaOfRing(corners)) {
    const auto count = static_cast<int>(corners.size());
    for (int index = 0; index < count; ++index) {
      next_[index] = (index + 1) % count;
    }
    for (int index = 0; index < count; ++index) {
      if (turn(index, next_[index], next_[next_[index]]) <= 0) reflex_.push_back(next_[index]);
    }
  }

  std::vector<glm::ivec3> clip() {
    std::vector<glm::ivec3> triangles;
    int first = 0;
    // A polygon that crosses itself runs out of ears; the budget then turns the rest into a fan.
    size_t refusalsLeft = 32 * corners_.size();
    for (size_t left = corners_.size(); left >= 3;) {
      const glm::ivec3 ear(first, next_[first], next_[next_[first]]);
      if (left > 3 && refusalsLeft > 0 && !isEar(ear)) {
        first = ear.y;
        --refusalsLeft;
        continue;
      }
      triangles.push_back(ear);
      next_[first] = ear.z;
      std::erase(reflex_, ear.y);
      --left;
    }
    return triangles;
  }

 private:
  [[nodiscard]] double turn(int a, int b, int c) const {
    return glm::dot(normal_, glm::cross(corners_[b] - corners_[a], corners_[c] - corners_[a]));
  }

  [[nodiscard]] bool isEar(glm::ivec3 ear) const {
    return turn(ear.x, ear.y, ear.z) >= 0 && std::ranges::none_of(reflex_, [&](int other) {
             const glm::dvec3 point = corners_[other];
             return point != corners_[ear.x] && point != corners_[ear.y] && point != corners_[ear.z] &&
                    turn(ear.x, ear.y, other) >= 0 && turn(ear.y, ear.z, other) >= 0 &&
                    turn(ear.z, ear.x, other) >= 0;
           });
  }

  std::span<const glm::dvec3> corners_;
  std::vector<int> next_;
  std::vector<int> reflex_;
  glm::dvec3 normal_;
};

// In the XY plane with the outline anticlockwise, and on a grid of whole numbers. Rows of windows have many
// corners on one line, and on that grid every test of them is exact.
std::vector<glm::dvec3> flattened(std::span<const glm::dvec3> corners, int outlineSize) {
  const glm::dvec3 normal = areaOfRing(corners.first(outlineSize));
  int across = 0;
  for (const int axis : {1, 2}) {
    if (std::abs(normal[axis]) > std::abs(normal[across])) across = axis;
  }
  Box box;
  for (const glm::dvec3& corner : corners) box.add(corner);
  const double cell = std::max(box.longestSide(), 1e-30) / (1 << 24);
  std::vector<glm::dvec3> flat;
  for (const glm::dvec3& corner : corners) {
    const glm::dvec3 snapped = glm::round((corner - box.min) / cell);
    flat.emplace_back(snapped[(across + 1) % 3], snapped[(across + 2) % 3] * (normal[across] < 0 ? -1 : 1),
                      0);
  }
  return flat;
}

// Holes are joined from right to left, each by its rightmost corner, which can then always see some corner of
// the outline (Eberly, "Triangulation by Ear Clipping", 2008).
class HoleJoiner {
 public:
  HoleJoiner(std::span<const glm::dvec3> flat, int outlineSize) : flat_(flat), outline_(outlineSize) {
    std::iota(outline_.begin(), outline_.end(), 0);
  }

  // Clockwise, from its rightmost corner.
  [[nodiscard]] std::vector<int> holeAt(int first, int size) const {
    std::vector<int> hole(size);
    std::iota(hole.begin(), hole.end(), first);
    double area = 0;
    for (int index = 2; index < size; ++index) area += turn(first, hole[index - 1], hole[index]);
    if (area > 0) std::ranges::reverse(hole);
    std::rotate(hole.begin(), std::ranges::max_element(hole, {}, [&](int corner) { return flat_[corner].x; }),
                hole.end());
    return hole;
  }

  std::vector<int> join(std::vector<std::vector<int>> holes) {
    std::ranges::stable_sort(holes, std::greater(), [&](const auto& hole) { return flat_[hole[0]].x; });
    for (std::vector<int>& hole : holes) {
      const size_t place = nearestInSight(hole[0]);
      hole.insert(hole.end(), {hole[0], outline_[place]});
      outline_.insert(outline_.begin() + static_cast<ptrdiff_t>(place) + 1, hole.begin(), hole.end());
    }
    return std::move(outline_);
  }

 private:
  [[nodiscard]] double turn(int a, int b, int c) const {
    const glm::dvec2 first = flat_[b] - flat_[a];
    const glm::dvec2 second = flat_[c] - flat_[a];
    return first.x * second.y - first.y * second.x;
  }

  [[nodiscard]] int cornerAt(size_t place) const { return outline_[place % outline_.size()]; }

  // An earlier cut passes a corner twice, and only one of the two has `from` on its inside.
  [[nodiscard]] bool faces(size_t place, int from) const {
    const int before = cornerAt(place + outline_.size() - 1);
    const int after = cornerAt(place + 1);
    const bool isLeftOfFirst = turn(before, outline_[place], from) > 0;
    const bool isLeftOfSecond = turn(outline_[place], after, from) > 0;
    return turn(before, outline_[place], after) >= 0 ? isLeftOfFirst && isLeftOfSecond
                                                     : isLeftOfFirst || isLeftOfSecond;
  }

  [[nodiscard]] bool crossesOutline(int from, int to) const {
    for (size_t place = 0; place < outline_.size(); ++place) {
      const int start = outline_[place];
      const int end = cornerAt(place + 1);
      if (start != to && end != to && turn(from, to, start) * turn(from, to, end) <= 0 &&
          turn(start, end, from) * turn(start, end, to) < 0)
        return true;
    }
    return false;
  }

  [[nodiscard]] size_t nearestInSight(int from) const {
    constexpr size_t kMostTried = 32;  // A hole that lies outside its polygon sees nothing.
    std::vector<std::pair<double, size_t>> places;
    for (size_t place = 0; place < outline_.size(); ++place) {
      const glm::dvec2 way = flat_[outline_[place]] - flat_[from];
      if (way.x > 0 && faces(place, from)) places.emplace_back(glm::dot(way, way), place);
    }
    std::ranges::sort(places);
    for (const auto& [distance, place] : std::span(places).first(std::min(places.size(), kMostTried))) {
      if (!crossesOutline(from, outline_[place])) return place;
    }
    return places.empty() ? 0 : places[0].second;
  }

  std::span<const glm::dvec3> flat_;
  std::vector<int> outline_;
};

}  // namespace

std::vector<glm::ivec3> triangulateWithHoles(std::span<const glm::dvec3> corners,
                                             std::span<const int> sizes) {
  const std::vector<glm::dvec3> flat = flattened(corners, sizes[0]);
  HoleJoiner joiner(flat, sizes[0]);
  std::vector<std::vector<int>> holes;
  int first = sizes[0];
  for (const int size : sizes.subspan(1)) {
    if (size >= 3) holes.push_back(joiner.holeAt(first, size));
    first += size;
  }
  const std::vector<int> outline = joiner.join(std::move(holes));
  std::vector<glm::dvec3> points(outline.size());
  std::ranges::transform(outline, points.begin(), [&](int corner) { return flat[corner]; });
  std::vector<glm::ivec3> triangles = triangulate(points);
  for (glm::ivec3& each : triangles) each = {outline[each.x], outline[each.y], outline[each.z]};
  return triangles;
}

std::vector<glm::ivec3> triangulate(std::span<const glm::dvec3> corners) {
  if (corners.size() == 3) return {{0, 1, 2}};
  return Clipper(corners).clip();
}

}  // namespace impostor
