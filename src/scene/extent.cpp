#include "scene/extent.h"

namespace impostor {
namespace {

template <class Visit>
void forEachVertex(const Scene& scene, Visit visit) {
  for (const Instance& instance : scene.instances) {
    for (const glm::vec3& position : scene.meshOf(instance).positions) {
      visit(transformPoint(instance.transform, position));
    }
  }
}

Box boxOf(const Scene& scene, const Instance& instance, const glm::dmat4& worldToTarget) {
  const glm::dmat4 transform = worldToTarget * instance.transform;
  Box box;
  for (const glm::vec3& position : scene.meshOf(instance).positions)
    box.add(transformPoint(transform, position));
  return box;
}

}  // namespace

std::vector<Box> boxesOfInstances(const Scene& scene, ThreadPool& pool) {
  std::vector<Box> boxes(scene.instances.size());
  pool.forEach(boxes.size(),
               [&](size_t index) { boxes[index] = boxOf(scene, scene.instances[index], glm::dmat4(1)); });
  return boxes;
}

Box boxOf(const Scene& scene, const glm::dmat4& worldToTarget) {
  Box box;
  for (const Instance& instance : scene.instances) box.add(boxOf(scene, instance, worldToTarget));
  return box;
}

Bounds boundsOf(const Scene& scene, ThreadPool& pool) {
  Box box;
  for (const Box& part : boxesOfInstances(scene, pool)) box.add(part);
  return {box.min, box.max, {box.center(), reachFrom(scene, box.center())}};
}

double reachFrom(const Scene& scene, glm::dvec3 center) {
  double squared = 0;
  forEachVertex(scene, [&](glm::dvec3 point) {
    squared = std::max(squared, glm::dot(point - center, point - center));
  });
  return std::sqrt(squared);
}

glm::dvec3 footOf(const Scene& scene, const Bounds& bounds) {
  const double ankle = bounds.min.y + 0.02 * (bounds.max.y - bounds.min.y);
  Box foot;
  forEachVertex(scene, [&](glm::dvec3 point) {
    if (point.y <= ankle) foot.add(point);
  });
  return {foot.center().x, bounds.min.y, foot.center().z};
}

}  // namespace impostor
