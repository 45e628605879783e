// Normal maps as they are found: heights in their place, two channels, and green that points down.
#include "base/glob.h"
#include "base/text.h"
#include "image/color.h"
#include "import/material_hints.h"
#include "import/node_names.h"

namespace impostor {
namespace {

enum class Content { Normals, RedAndGreen, AlphaAndGreen, Heights };

// Normals in tangent space average to a light blue, and heights to a grey. Where only x and y are stored,
// blue is left black, or x is moved to alpha and red left white.
Content contentOf(const Image<Rgba8>& image) {
  glm::dvec4 sum(0);
  double count = 0;
  for (size_t index = 0; index < image.pixels.size(); index += image.pixels.size() / 4096 | 1, ++count)
    sum += glm::dvec4(image.pixels[index]);
  const glm::dvec4 mean = sum / count;
  const auto isSideways = [](double channel) { return std::abs(channel - 128) < 96; };
  if (mean.b < 4 && mean.r + mean.g > 128) return Content::RedAndGreen;
  if (mean.r > 251 && isSideways(mean.g) && isSideways(mean.a)) return Content::AlphaAndGreen;
  const bool isBlue = mean.b > std::max(mean.r, mean.g) && mean.b > std::min(mean.r, mean.g) + 30;
  return isBlue && isSideways(mean.r) && isSideways(mean.g) ? Content::Normals : Content::Heights;
}

bool namesDirectX(const std::string& path) {
  const std::string name = path.substr(path.find_last_of("/\\") + 1);
  const std::string lower = lowerCase(name);
  constexpr std::array kMarks{"directx", "normaldx", "dxnormal", "nrmdx", "nordx"};
  return std::ranges::any_of(kMarks,
                             [&](const char* mark) { return lower.find(mark) != std::string::npos; }) ||
         std::ranges::count(wordsOfName(name), "dx") > 0;
}

Image<Rgba8> repaired(Image<Rgba8> image, Content content, bool flipsGreen) {
  for (Rgba8& texel : image.pixels) {
    if (content == Content::AlphaAndGreen) texel = {texel.a, texel.g, 0, 255};
    if (content == Content::AlphaAndGreen || content == Content::RedAndGreen)
      texel.b = normalZOf(texel.r, texel.g);
    if (flipsGreen) texel.g = 255 - texel.g;
  }
  return image;
}

bool isGreenDown(const Material& material, const MaterialHints& hints, ModelWarnings& warnings) {
  if (hints.isGreenDown || !namesDirectX(hints.normalName)) return hints.isGreenDown.value_or(false);
  const bool flips = hints.mayBeRepaired();
  warnings.add(code::kDirectXNormals,
               fmt::format("the normal map of material {} is named as DirectX's, whose green points down{}",
                           inQuotes(material.name), flips ? ", and is read so" : ", but is read as glTF's"),
               "to settle it, " + useMaterialFlag(material.name, "normal-y=down"));
  return flips;
}

}  // namespace

void repairNormalMaps(Scene& scene, const std::vector<MaterialHints>& hints, ModelWarnings& warnings) {
  std::map<std::pair<int, bool>, int> copies;  // The image may serve another slot too.
  for (size_t index = 0; Material & material : scene.materials) {
    const MaterialHints& own = hints[index++];
    Texture& texture = material.textures[Slot::Normal];
    if (!texture) continue;
    const Content content = contentOf(scene.images[texture.image]);
    if (content == Content::Heights && own.normalMayBeHeights) {
      texture = {};
      warnings.add(
          code::kBumpMapIgnored,
          fmt::format("the bump map of material {} holds heights, and is ignored", inQuotes(material.name)),
          "convert it to a normal map, and " + useMaterialFlag(material.name, "normal=FILE"));
      continue;
    }
    const bool lacksZ = content == Content::RedAndGreen || content == Content::AlphaAndGreen;
    if (lacksZ) {
      warnings.add(code::kMaterialRepaired,
                   fmt::format("the normal map of material {} holds only x and y, so z is rebuilt",
                               inQuotes(material.name)),
                   "save it with its blue channel");
    }
    const bool flipsGreen = isGreenDown(material, own, warnings);
    if (!lacksZ && !flipsGreen) continue;
    const auto [copy, isNew] = copies.try_emplace({texture.image, flipsGreen}, scene.images.size());
    if (isNew) {
      scene.images.push_back(repaired(scene.images[texture.image], content, flipsGreen));
      scene.kept.images[copy->second].isLossy = scene.kept.images[texture.image].isLossy;
    }
    texture.image = copy->second;
  }
}

}  // namespace impostor
