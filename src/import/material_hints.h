// What a file left open about a material, and is settled once its images are decoded.
#pragma once

#include "import/import.h"
#include "import/model_warnings.h"

namespace impostor {

struct MaterialHints {
  // For a format that cannot say whether a colour texture's alpha cuts: the mode to take if it seems to.
  std::optional<AlphaMode> modeOfCutOuts;
  bool sidesFollowAlpha = false;  // See-through parts are sheets, and so double-sided; others are not.
  bool assumesBothSides = false;  // If it is double-sided, that is only for want of knowing.
  int opacityImage = -1;          // It may be the colour's own.
  std::optional<float> opacityWithoutImage;  // For when it is, and has no alpha.
  bool isAlphaChosen = false;                // By the user, who then needs no warning about it.
  bool isTintChosen = false;
  std::optional<float> chosenOpacity;

  bool normalMayBeHeights = false;
  std::string normalName;           // Of its file.
  std::optional<bool> isGreenDown;  // If the file or the user says.

  // Of a specular-glossiness material, whose metals have their colour here.
  glm::vec3 specular{0};
  int specularImage = -1;

  // Of glass: the share of light that passes, times the image's red.
  float transmission = 0;
  int transmissionImage = -1;

  // glTF says what it means, so what looks wrong in it only gets a warning.
  [[nodiscard]] bool mayBeRepaired() const { return modeOfCutOuts.has_value(); }
};

// In each of these, `hints` are by material, and each repair is reported.
void repairNormalMaps(Scene& scene, const std::vector<MaterialHints>& hints, ModelWarnings& warnings);
void repairMaterials(Scene& scene, const std::vector<MaterialHints>& hints, ModelWarnings& warnings);
void repairVertexColors(Scene& scene, const std::vector<MaterialHints>& hints, bool keepsAll,
                        ModelWarnings& warnings);

// Where a face has another back to back with it, each is to show only its front. Meshes and materials are
// split as that needs.
void separateDoubledFaces(Model& model, const std::vector<MaterialHints>& hints, ModelWarnings& warnings);

// Moves a specular-glossiness metal's colour to its base colour, and leaves other materials as they are.
void convertSpecularMetal(Material& material, const MaterialHints& hints, std::vector<Image<Rgba8>>& images);

// Makes glass, and whatever the user gave an opacity, into BLEND.
void convertSeeThrough(Scene& scene, const std::vector<MaterialHints>& hints);

}  // namespace impostor
