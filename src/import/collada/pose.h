// Each node's local transform: as saved, or at one moment of an animation.
#pragma once

#include "import/collada/document.h"
#include "import/source/source_scene.h"

namespace impostor::collada {

class Pose {
 public:
  // Lists the animations, and follows the options' choice. They are the file's clips, or else all its
  // channels as one.
  Pose(const Document& document, SceneBuilder& builder);

  [[nodiscard]] glm::dmat4 localTransformOf(Element node) const;

 private:
  struct Change {
    size_t first;  // Among the numbers of the transform's element.
    std::vector<double> numbers;
  };

  void play(Element channel, double seconds);

  const Document& document_;
  std::map<Element, std::vector<Change>> changes_;
};

}  // namespace impostor::collada
