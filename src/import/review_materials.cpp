#include <set>

#include "base/glob.h"
#include "base/text.h"
#include "import/node_names.h"
#include "import/readers.h"
#include "import/surface_survey.h"

namespace impostor {
namespace {

// As in Bark_Normal.png or bark_ao.png.
bool namesOtherMap(const std::vector<std::string>& words) {
  constexpr std::array kWords{"normal",    "normals",   "nor",    "norm",       "nrm",
                              "n",         "bump",      "height", "disp",       "displacement",
                              "rough",     "roughness", "gloss",  "glossiness", "metal",
                              "metallic",  "metalness", "spec",   "specular",   "ao",
                              "occlusion", "orm",       "arm",    "emissive",   "emission"};
  return std::ranges::find_first_of(words, kWords) != words.end();
}

class MaterialReview {
 public:
  MaterialReview(const Scene& scene, const std::vector<Opacity>& opacities, SceneBuilder& builder)
      : scene_(scene),
        builder_(builder),
        lowestAlphas_(scene),
        hasCutOuts_(std::ranges::any_of(
            opacities, [](const Opacity& each) { return static_cast<bool>(each.texture); })) {}

  void review(const Mesh& mesh, const Opacity& opacity) {
    const Material& material = scene_.materialOf(mesh);
    const MaterialHints& hints = builder_.hints()[mesh.material];
    const bool isTextured = static_cast<bool>(material.textures[Slot::BaseColor]);
    if (!hints.isAlphaChosen && !hints.chosenOpacity) reviewVisibility(material, opacity);
    if (!hints.isAlphaChosen && !hints.chosenOpacity && isTextured) reviewAlpha(mesh, material, opacity);
    if (!hints.isTintChosen && !isTextured && hints.mayBeRepaired() && mesh.colors.empty())
      reviewMissingTexture(material);
  }

 private:
  // Once for each material.
  void warn(Code code, const Material& material, std::string_view fault, std::string remedy) {
    if (warned_.emplace(code.name, &material).second)
      builder_.warnings().add(code, fmt::format("material {} {}", inQuotes(material.name), fault),
                              std::move(remedy));
  }

  [[nodiscard]] bool isNormalMap(const Path& image, const Material& material) const {
    const std::string name = lowerCase(builder_.hints()[&material - scene_.materials.data()].normalName);
    return name.substr(name.find_last_of("/\\") + 1) == lowerCase(textOf(image.filename()));
  }

  // Of the nearby images whose words fit, the one named most like the material, as a path from the model's
  // folder.
  template <class Fits>
  std::optional<std::string> imageNamedLike(const Material& material, Fits fits) {
    if (!nearby_) nearby_ = builder_.files().imagesNearby();
    const std::vector<std::string> wanted = wordsOfName(material.name);
    std::optional<std::pair<ptrdiff_t, std::string>> best;
    for (const Path& image : *nearby_) {
      const std::vector<std::string> words = wordsOfName(textOf(image.stem()));
      const auto shared = std::ranges::count_if(
          wanted, [&](const std::string& word) { return std::ranges::count(words, word) > 0; });
      const ptrdiff_t merit = 8 * shared - std::ssize(words);
      if (!isNormalMap(image, material) && fits(words, shared == std::ssize(wanted)) &&
          (!best || merit > best->first))
        best = {merit, relativeText(image, builder_.files().modelFolder() / ".")};
    }
    return best ? std::optional(best->second) : std::nullopt;
  }

  void reviewVisibility(const Material& material, const Opacity& opacity) {
    const bool isFaint = opacity.factor < (opacity.mode == AlphaMode::Mask ? opacity.cutoff : 0.03F);
    if (opacity.mode == AlphaMode::Opaque ||
        !(isFaint || (opacity.texture && isAllClear(scene_.images[opacity.texture.image]))))
      return;
    warn(code::kInvisibleMaterial, material, "has so little opacity that it does not show",
         "if it should, " + useMaterialFlag(material.name, "alpha=opaque"));
  }

  void reviewAlpha(const Mesh& mesh, const Material& material, const Opacity& opacity) {
    const Texture& texture = material.textures[Slot::BaseColor];
    if (material.alphaMode == AlphaMode::Opaque) {
      if (lowestAlphas_.of(texture) < 32 && cutOutShare(scene_, mesh) > 0.1F &&
          !isAllClear(scene_.images[texture.image]))
        warn(code::kOpaqueWithCutOuts, material, "is OPAQUE, but its texture is full of cut-outs",
             "make it MASK, or " + useMaterialFlag(material.name, "alpha=mask") +
                 " or for every material --alpha-cutoff 0.5");
      return;
    }
    const bool isRepaired = builder_.hints()[mesh.material].mayBeRepaired();
    if (isRepaired || opacity.mode != AlphaMode::Opaque || lowestAlphas_.of(texture) < 255) return;
    // Exporters mark bark as they do the leaves beside it.
    const bool isMask = material.alphaMode == AlphaMode::Mask;
    if ((hasCutOuts_ || !isMask) && openShare(mesh) < (hasCutOuts_ ? 0.55F : 0.15F)) return;
    const std::optional<std::string> image =
        imageNamedLike(material, [](const std::vector<std::string>& words, bool /*hasAll*/) {
          constexpr std::array kWords{"alpha", "opacity", "mask", "cutout", "transparency"};
          return std::ranges::find_first_of(words, kWords) != words.end();
        });
    warn(isMask ? code::kMaskWithoutAlpha : code::kBlendWithoutAlpha, material,
         fmt::format("is {}, but its texture has no alpha, so its cards will be solid",
                     kAlphaModeNames(material.alphaMode)),
         "export the texture with its alpha, or " +
             useMaterialFlag(material.name, "opacity=" + image.value_or("FILE")));
  }

  void reviewMissingTexture(const Material& material) {
    if (wordsOfName(material.name).empty() || !lookedFor_.insert(&material).second) return;
    const std::optional<std::string> image =
        imageNamedLike(material, [&](std::vector<std::string> words, bool hasAll) {
          for (const std::string& own : wordsOfName(material.name)) std::erase(words, own);
          return hasAll && !namesOtherMap(words);
        });
    if (image)
      warn(code::kUnlinkedTexture, material,
           fmt::format("has no texture, though {} is named like it", inQuotes(*image)),
           "if that is its own, " + useMaterialFlag(material.name, "base-color=" + *image));
  }

  const Scene& scene_;
  SceneBuilder& builder_;
  LowestAlphas lowestAlphas_;
  bool hasCutOuts_;
  std::set<std::pair<std::string_view, const Material*>> warned_;
  std::set<const Material*> lookedFor_;
  std::optional<std::vector<Path>> nearby_;
};

}  // namespace

void reviewMaterials(const Scene& scene, const std::vector<Opacity>& opacities, SceneBuilder& builder) {
  MaterialReview review(scene, opacities, builder);
  for (size_t index = 0; index < scene.meshes.size(); ++index)
    review.review(scene.meshes[index], opacities[index]);
}

}  // namespace impostor
