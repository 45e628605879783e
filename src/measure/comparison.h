// Sets an impostor beside its mesh, for `check`, a bake's gates and the optimiser.
#pragma once

#include "measure/measure.h"

namespace impostor {

struct QualitySettings {
  DrawMode mode = DrawMode::Parallax;
  int screenSize = 128;
  std::optional<Elevations> elevations;
  Gates gates;

  [[nodiscard]] Elevations elevationsFor(const Layout& layout) const {
    return elevations.value_or(usualElevations(layout));
  }
  bool operator==(const QualitySettings&) const = default;
};

class Comparison {
 public:
  // A master stands for its default export. If it has none, as when its tiles cannot grow, there is no figure
  // on screen, and a gate on one throws the reason.
  Comparison(const ShadedScene& mesh, const DrawableAtlas& atlas, const QualitySettings& quality,
             ThreadPool& pool);

  [[nodiscard]] const Subjects& subjects() const { return subjects_; }

 private:
  std::optional<DrawableAtlas> exported_;
  Subjects subjects_;
};

// What `check` would report of this bake.
Measurement measureBake(const ShadedScene& mesh, const Manifest& manifest, const Maps& maps,
                        const QualitySettings& quality, ThreadPool& pool);

}  // namespace impostor
