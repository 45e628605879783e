// An impostor against its mesh.
#pragma once

#include <optional>

#include "atlas/draw_mode.h"
#include "atlas/maps.h"
#include "bake/shaded_scene.h"
#include "measure/directions.h"
#include "measure/errors.h"
#include "measure/screen.h"

namespace impostor {

// The things compared, and how they are drawn.
struct Subjects {
  const ShadedScene& mesh;
  const DrawableAtlas& atlas;
  const DrawableAtlas*
      shipped;  // What the player gets: `atlas`, or a master's default export. Null if it has none.
  DrawMode mode;
  int size;  // Of a picture, in pixels.
  Elevations elevations;

  [[nodiscard]] Truth meshFrom(glm::dvec3 direction, size_t index = 0) const;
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

  std::optional<ScreenScore> screen = {};
  size_t bytes = 0;  // With `screen`, as are the next.
  int switchPixels = 0;
  std::vector<double> screenByDirection = {};  // PSNR.

  [[nodiscard]] size_t worst() const;
  [[nodiscard]] std::optional<Score> score() const;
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

  std::optional<double> minScreenPsnr;
  std::optional<double> minWorstPsnr;

  [[nodiscard]] bool anyOnScreen() const { return minScreenPsnr || minWorstPsnr; }
  [[nodiscard]] bool any() const { return minPsnr || minIou || anyOnScreen(); }
  bool operator==(const Gates&) const = default;
};

// A row for the worst direction and for three others. Each shows the mesh, the impostor and their difference,
// and then the lit mesh and impostor at their four sizes.
Image<Rgba8> comparisonSheet(const Subjects& subjects, const Measurement& found);

}  // namespace impostor
