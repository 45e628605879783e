// What the scenes of Godot 3 and 4 spell alike.
#pragma once

#include "export/card_mesh.h"
#include "export/engine_glue.h"
#include "export/text_template.h"

namespace impostor {

template <class Vector>
std::string joinedFloats(const std::vector<Vector>& vectors) {
  std::vector<std::string> parts(vectors.size());
  std::ranges::transform(vectors, parts.begin(), [](Vector vector) { return floatList(vector); });
  return fmt::format("{}", fmt::join(parts, ", "));
}

inline std::string boxRound(const Sphere& sphere) {
  return joinedFloats<glm::dvec3>({sphere.center - sphere.radius, glm::dvec3(2 * sphere.radius)});
}

inline std::vector<glm::vec3> cornersOf(const GlueSource& source) {
  std::vector<glm::vec3> corners = standingCorners(source.card, source.framing);
  for (glm::vec3& corner : corners) corner += source.framing.pivot;
  return corners;
}

}  // namespace impostor
