// An impostor against its mesh.
#pragma once

#include <optional>

#include "atlas/draw_mode.h"
#include "atlas/maps.h"
#include "bake/shaded_scene.h"
#include "measure/errors.h"

namespace impostor {

Picture pictureOfMesh(const ShadedScene& shaded, const Sphere& frame, glm::dvec3 direction, int size,
                      int samples = 64);

// The two things compared, and how they are drawn.
struct Subjects {
  const ShadedScene& mesh;
  const RuntimeAtlas& atlas;
  DrawMode mode;
  int size;  // Of a picture, in pixels.

  [[nodiscard]] Picture meshFrom(glm::dvec3 direction) const;
  [[nodiscard]] Picture impostorFrom(glm::dvec3 direction) const;
};

inline constexpr int kCheckDirections = 24;

struct Measurement {
  DrawMode mode;
  int size;
  std::vector<glm::dvec3> directions;
  std::vector<Errors> byDirection;
  Errors total;
  std::optional<double> normalDegrees;  // Mean errors; absent without that map.
  std::optional<double> depthPixels;
  double texelsUsed;  // The share of the atlas with any coverage.

  [[nodiscard]] size_t worst() const;
};

Measurement measure(const Subjects& subjects, int directions, ThreadPool& pool);

struct Popping {
  double amount = 0;  // Root-mean-square change of a covered pixel beyond the mesh's own, from 0 to 1.
  glm::dvec3 direction{0, 0, 1};
};

Popping measurePopping(const Subjects& subjects, ThreadPool& pool);

struct Gates {
  std::optional<double> minPsnr;
  std::optional<double> minIou;

  [[nodiscard]] bool any() const { return minPsnr || minIou; }
};

// One row for each pair: the mesh, the impostor, and their difference.
Image<Rgba8> comparisonSheet(const std::vector<std::pair<Picture, Picture>>& pairs);

}  // namespace impostor
