#include "base/glob.h"
#include "base/text.h"
#include "image/color.h"
#include "import/material_hints.h"
#include "import/surface_survey.h"
#include "scene/opacity.h"

namespace impostor {
namespace {

// A glTF factor is meant to multiply, and so is any other grey than those that editors start with.
void settleTint(Material& material, const MaterialHints& hints, ModelWarnings& warnings) {
  const glm::vec3 tint(material.baseColor);
  const auto isNear = [&](float grey) {
    return glm::all(glm::lessThan(glm::abs(tint - grey), glm::vec3(0.003F)));
  };
  const bool isEditorsGrey = isNear(0.588F) || isNear(0.64F) || isNear(0.8F);
  const std::string name = inQuotes(material.name);
  if (isEditorsGrey && hints.mayBeRepaired()) {
    material.baseColor = {1, 1, 1, material.baseColor.a};
    warnings.add(code::kGreyTint,
                 fmt::format("material {} would darken its texture to {:.0f}% with an editor's default grey, "
                             "which is left out",
                             name, 100 * tint.r),
                 "to keep it, " +
                     useMaterialFlag(material.name, fmt::format("tint={0:02x}{0:02x}{0:02x}",
                                                                toByte(SrgbTables::get().encode(tint.r)))));
  } else if (isEditorsGrey || (hints.mayBeRepaired() && isNear(tint.r) && tint.r > 0.2F && tint.r < 0.9F)) {
    warnings.add(
        code::kGreyTint,
        fmt::format(
            "material {} darkens its texture to {:.0f}% with what looks like an editor's default grey", name,
            100 * tint.r),
        "unless that is meant, " + useMaterialFlag(material.name, "tint=ffffff"));
  }
}

void settleOwnOpacity(Material& material, const MaterialHints& hints, Scene& scene,
                      LowestAlphas& lowestAlphas, ModelWarnings& warnings) {
  const Texture& texture = material.textures[Slot::BaseColor];
  const bool isClear = isAllClear(scene.images[texture.image]);
  const bool lacksAlpha = hints.opacityImage == texture.image && lowestAlphas.of(texture) == 255;
  if (isClear) {
    for (Rgba8& texel : scene.images[texture.image].pixels) texel.a = 255;
    scene.kept.images[texture.image].file = nullptr;
  }
  // FBX exporters link the colour texture as the opacity whether or not it has any.
  if (lacksAlpha && hints.opacityWithoutImage && !hints.isAlphaChosen) {
    material.baseColor.a = *hints.opacityWithoutImage;
    material.alphaMode = AlphaMode::Blend;
  }
  if (hints.isAlphaChosen || !(isClear || (lacksAlpha && hints.sidesFollowAlpha))) return;
  warnings.add(
      code::kMaterialRepaired,
      fmt::format("material {} takes its opacity from its colour texture, {}, so it is baked solid",
                  inQuotes(material.name), isClear ? "whose alpha is zero everywhere" : "which has no alpha"),
      "if it has cut-outs, " + useMaterialFlag(material.name, "opacity=FILE"));
}

// Cards that are doubled back to back have no open edge either, but hold nothing.
bool isClosedBody(const Mesh& mesh) {
  double area = 0;
  double volume = 0;
  for (const glm::ivec3& triangle : mesh.triangles) {
    const glm::vec3 face = areaVector(mesh, triangle) / 2.0F;
    area += glm::length(face);
    volume += glm::dot(face, mesh.positions[triangle.x] - mesh.positions[0]) / 3;
  }
  constexpr double kOfASphere = 0.094;
  return volume > 0.1 * kOfASphere * area * std::sqrt(area) && openShare(mesh) < 0.15F;
}

void takeAsCutOut(Material& material, const MaterialHints& hints, AlphaMode mode, ModelWarnings& warnings) {
  material.alphaMode = mode;
  material.doubleSided |= hints.sidesFollowAlpha;
  // OBJ has a way to say so, and this file did not use it.
  warnings.add(
      mode == AlphaMode::Blend ? code::kMaterialRepaired : code::kCutOutsFound,
      fmt::format("material {} is not marked as see-through, but its texture has cut-outs, so they are used",
                  inQuotes(material.name)),
      "if it is solid, " + useMaterialFlag(material.name, "alpha=opaque"));
}

}  // namespace

void repairMaterials(Scene& scene, const std::vector<MaterialHints>& hints, ModelWarnings& warnings) {
  LowestAlphas lowestAlphas(scene);
  for (size_t index = 0; Material & material : scene.materials) {
    const MaterialHints& own = hints[index++];
    const Texture& texture = material.textures[Slot::BaseColor];
    if (!texture) continue;
    if (!own.isTintChosen) settleTint(material, own, warnings);
    if (!own.mayBeRepaired() || material.alphaMode == AlphaMode::Opaque) continue;
    settleOwnOpacity(material, own, scene, lowestAlphas, warnings);
    if (!own.isAlphaChosen && hasEvenPartialAlpha(scene.images[texture.image]))
      material.alphaMode = AlphaMode::Blend;
  }
  for (const Mesh& mesh : scene.meshes) {
    Material& material = scene.materials[mesh.material];
    const MaterialHints& own = hints[mesh.material];
    const Texture& texture = material.textures[Slot::BaseColor];
    if (!own.modeOfCutOuts || own.isAlphaChosen || !texture || material.alphaMode != AlphaMode::Opaque ||
        lowestAlphas.of(texture) >= 32)
      continue;
    // Alpha that holds gloss or the like is seldom near 0, and the edge of an atlas's island touches few
    // samples.
    const float share = cutOutShare(scene, mesh);
    const bool holdsDecals = share > 0.7F && isClosedBody(mesh);
    if (share > 0.05F && share < 0.999F && !holdsDecals)
      takeAsCutOut(material, own, *own.modeOfCutOuts, warnings);
  }
  for (size_t index = 0; Material & material : scene.materials)
    convertSpecularMetal(material, hints[index++], scene.images);
}

}  // namespace impostor
