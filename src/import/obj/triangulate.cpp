#include "import/obj/outline.h"

#include <algorithm>
#include <numeric>

namespace impostor::obj {
namespace {

// Ear clipping. Only reflex corners can spoil an ear, so a convex polygon takes linear time and becomes a
// fan.
class Clipper {
 public:
  explicit Clipper(std::span<const glm::dvec3> corners) : corners_(corners), next_(corners.size()) {
    const auto count = static_cast<int>(corners.size());
    for (int index = 0; index < count; ++index) {
      next_[index] = (index + 1) % count;
      normal_ += glm::cross(corners[index] - corners[0], corners[next_[index]] - corners[0]);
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
  glm::dvec3 normal_{0};
};

}  // namespace

std::vector<glm::ivec3> triangulate(std::span<const glm::dvec3> corners) {
  if (corners.size() == 3) return {{0, 1, 2}};
  return Clipper(corners).clip();
}

}  // namespace impostor::obj
