// What a file left open about a material, and is settled once its images are decoded.
#pragma once

#include "import/model_warnings.h"
#include "scene/scene.h"

namespace impostor {

struct MaterialHints {
  // For a format that cannot say whether a colour texture's alpha cuts: the mode to take if it seems to.
  std::optional<AlphaMode> modeOfCutOuts;
  bool sidesFollowAlpha = false;  // See-through parts are sheets, and so double-sided; others are not.
  int opacityImage = -1;          // It may be the colour's own.
  bool normalMayBeHeights = false;
  bool isAlphaChosen = false;  // By the user, who then needs no warning about it.
  bool isTintChosen = false;

  // Of a specular-glossiness material, whose metals have their colour here.
  glm::vec3 specular{0};
  int specularImage = -1;
};

// `hints` are by material. Each change is reported.
void repairMaterials(Scene& scene, const std::vector<MaterialHints>& hints, ModelWarnings& warnings);

// Moves a specular-glossiness metal's colour to its base colour, and leaves other materials as they are.
void convertSpecularMetal(Material& material, const MaterialHints& hints, std::vector<Image<Rgba8>>& images);

}  // namespace impostor
