// The values of properties: as saved, or at one moment of an animation.
#pragma once

#include "import/fbx/document.h"
#include "import/source/source_scene.h"

namespace impostor::fbx {

std::vector<SourceAnimation> animationsOf(const Document& document);

class Pose {
 public:
  Pose() = default;

  // `seconds` count from the animation's start.
  Pose(const Document& document, int animation, double seconds);

  // A single number is in x.
  [[nodiscard]] glm::dvec3 of(const Object& object, std::string_view property, double fallback) const;

 private:
  struct Layer {
    size_t order;
    double weight;
    bool isAdditive;
  };

  [[nodiscard]] glm::dvec3 valueOf(const Object& curves, glm::dvec3 saved) const;

  std::map<const Object*, Layer> layerOfCurves_;
  double seconds_ = 0;  // On the file's clock.
};

}  // namespace impostor::fbx
