#include "import/source/source_material.h"

#include "base/text.h"
#include "import/source/layers.h"
#include "import/udim.h"

namespace impostor {
namespace {

bool isSameFile(const std::optional<TextureLink>& first, const std::optional<TextureLink>& second) {
  return first && second && first->layers[0].references == second->layers[0].references;
}

}  // namespace

void SourceMaterial::setOpacity(double share) {
  if (!(share > 0 && share < 1)) return;
  if (opacity) {
    hints.opacityWithoutImage = static_cast<float>(share);
    return;
  }
  material.baseColor.a = static_cast<float>(share);
  material.alphaMode = AlphaMode::Blend;
}

void SourceMaterial::link(Slot slot, std::optional<TextureLink> texture) {
  if (!texture) return;
  textures[slot] = std::move(texture);
  if (slot == Slot::BaseColor) material.baseColor = {1, 1, 1, material.baseColor.a};
  if (slot == Slot::Roughness) material.roughness = 1;
  if (slot == Slot::Metalness) material.metalness = 1;
  if (slot == Slot::Emissive) material.emission = glm::vec3(1);
}

std::vector<const TextureLink*> SourceMaterial::links() const {
  std::vector<const TextureLink*> all;
  for (const std::optional<TextureLink>& link : textures.items) {
    if (link) all.push_back(&*link);
  }
  if (opacity) all.push_back(&*opacity);
  return all;
}

float roughnessOfShininess(double exponent) {
  return static_cast<float>(std::sqrt(std::sqrt(2 / ((exponent > 0 ? exponent : 0) + 2))));
}

const UvPlacement* MaterialBinder::tiledPlacementOf(const SourceMaterial& source) {
  for (const TextureLink* link : source.links()) {
    if (nameOfTile(link->layers[0].references[0], kFirstTile)) return &link->placement;
  }
  return nullptr;
}

Path MaterialBinder::folderOf(const SourceMaterial& source) const {
  return source.folder.value_or(builder_.files().modelFolder());
}

// A name with a number may be any image's, so it leads to another tile only if that is there.
std::optional<std::string> MaterialBinder::tileOf(const TextureLayer& layer, const SourceMaterial& source,
                                                  int tile) {
  const std::string& named = layer.references[0];
  const std::optional<std::string> other = nameOfTile(named, tile == 0 ? kFirstTile : tile);
  if (!other || other == named) return std::nullopt;
  return hasTileToken(named) || (tile != 0 && builder_.files().has(*other, folderOf(source))) ? other
                                                                                              : std::nullopt;
}

bool MaterialBinder::hasOwnTextures(const SourceMaterial& source, int tile) {
  return std::ranges::any_of(source.links(), [&](const TextureLink* link) {
    return tileOf(link->layers[0], source, tile).has_value();
  });
}

const BoundMaterial& MaterialBinder::bind(const SourceMaterial& source, int tile) {
  if (const auto known = bound_.find({&source, tile}); known != bound_.end()) return known->second;
  BoundMaterial bound = tile == 0 || hasOwnTextures(source, tile) ? read(source, tile) : bind(source, 0);
  return bound_[{&source, tile}] = std::move(bound);
}

void MaterialBinder::reportMissingTiles(const SourceMaterial& source, const std::vector<int>& tiles) {
  const std::optional<TextureLink>& color = source.textures[Slot::BaseColor];
  if (!color) return;
  const TextureLayer& layer = color->layers[0];
  const auto hasFile = [&](int tile) { return tileOf(layer, source, tile).has_value(); };
  if (std::ranges::none_of(tiles, hasFile)) return;
  for (const int tile : tiles) {
    const std::string name = nameOfTile(layer.references[0], tile).value_or("");
    if (hasFile(tile) || name == layer.references[0]) continue;
    builder_.warnings().add(
        code::kNotBaked,
        fmt::format("material {} has faces in the UDIM tile {}, which is missing, so they show {}",
                    inQuotes(source.material.name), inQuotes(name), inQuotes(layer.references[0])),
        "copy it beside the other tiles");
  }
}

int MaterialBinder::readLayer(const TextureLayer& layer, const std::string& role,
                              const SourceMaterial& source, int tile) {
  InputFiles& files = builder_.files();
  const std::string place = fmt::format("{} of material {}", role, inQuotes(source.material.name));
  std::optional<std::string> reference = tileOf(layer, source, tile);
  if (!reference && !layer.embedded.empty())
    return builder_.images().add(layer.embedded, place + " " + inQuotes(layer.references[0]));
  for (const std::string& each : layer.references) {
    if (!reference && layer.references.size() > 1 && files.has(each, folderOf(source))) reference = each;
  }
  const std::string chosen = reference.value_or(layer.references[0]);
  return builder_.images().add(files.read(files.locate(chosen, folderOf(source), place)),
                               place + " " + inQuotes(chosen));
}

int MaterialBinder::readImage(const TextureLink& link, const SourceMaterial& source, int tile) {
  int image = readLayer(link.layers[0], link.role, source, tile);
  for (const TextureLayer& layer : std::span(link.layers).subspan(1))
    image = addBlended(image, readLayer(layer, link.role, source, tile), layer, builder_.images());
  return image;
}

int MaterialBinder::readSlot(Slot slot, const SourceMaterial& source, int tile, Material& material) {
  try {
    return readImage(source.textures[slot].value_or(TextureLink()), source, tile);
  } catch (const Error& error) {
    // Bump maps often outlive their files, and the model is whole without them.
    if (slot == Slot::Normal && source.hints.normalMayBeHeights) {
      builder_.warnings().add(code::kBumpMapIgnored, error.diagnostic.cause, error.diagnostic.remedy);
    } else {
      builder_.doWithout(slot, error, material);
    }
    return -1;
  }
}

BoundMaterial MaterialBinder::read(const SourceMaterial& source, int tile) {
  Material material = source.material;
  MaterialHints hints = source.hints;
  const MaterialChoice choice = builder_.choiceFor(material.name);
  const PerSlot<bool>& isWanted = builder_.options().textures;
  const std::optional<TextureLink>& color = source.textures[Slot::BaseColor];
  BoundMaterial bound;
  const auto place = [&](Slot slot, const TextureLink& link) {
    UvPlacement& placement = bound.uvs[slot].emplace(link.placement);
    if (tile != 0) placement.transform[2] -= glm::dvec2(cornerOfTile(tile));
    material.textures[slot].sampler = link.sampler;
  };
  if (source.opacity && isWanted[Slot::BaseColor] && !choice.opacityImage &&
      !(choice.baseColor && isSameFile(color, source.opacity))) {
    place(Slot::BaseColor, *source.opacity);
    hints.opacityImage = readImage(*source.opacity, source, tile);
    if (color && color->placement.transform != source.opacity->placement.transform)
      builder_.reportUnused(material.name, "the placement of its opacity map, which follows the colour's");
  }
  for (const Slot slot : kAllSlots) {
    const std::optional<TextureLink>& link = source.textures[slot];
    if (!link || !isWanted[slot]) continue;
    place(slot, *link);
    if (choice.replaces(slot)) continue;
    material.textures[slot].image = readSlot(slot, source, tile, material);
    if (slot == Slot::Normal) hints.normalName = link->layers[0].references[0];
  }
  if (choice.baseColor && !color) material.baseColor = {1, 1, 1, material.baseColor.a};
  if (isWanted[Slot::BaseColor] && !choice.baseColor) {
    for (const std::string& what : source.unused) builder_.reportUnused(material.name, what);
  }

  bound.material = builder_.addMaterial(std::move(material), std::move(hints));
  const UvPlacement ofColor = bound.uvs[Slot::BaseColor].value_or(UvPlacement());
  for (const Slot slot : kAllSlots) {
    if (!bound.uvs[slot]) bound.uvs[slot] = ofColor;
    if (!builder_.material(bound.material).textures[slot]) bound.uvs[slot].reset();
  }
  return bound;
}

}  // namespace impostor
