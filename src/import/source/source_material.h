// A material as FBX, COLLADA, OBJ and PLY describe it: numbers, and links to textures that are not yet read.
#pragma once

#include <map>

#include "import/scene_builder.h"

namespace impostor {

enum class LayerBlend { Over, Add, Multiply, MultiplyTwice, Replace };

struct TextureLayer {
  std::vector<std::string> references;  // The ways in which the model names one file, the best first.
  ByteSpan embedded = {};
  LayerBlend blend = LayerBlend::Over;
  double opacity = 1;
};

struct UvPlacement {
  std::string set = {};       // The mesh's first stands in if it has none of this name.
  glm::dmat3x2 transform{1};  // With v up the image, before and after.

  bool operator==(const UvPlacement&) const = default;
};

struct TextureLink {
  std::string role;                  // The file's own word for it, for messages.
  std::vector<TextureLayer> layers;  // From the bottom up. Nearly always one.
  UvPlacement placement = {};
  Sampler sampler = {};
};

struct SourceMaterial {
  // What these formats mostly leave unsaid.
  SourceMaterial() {
    material.name = "default";
    material.metalness = 0;
    material.doubleSided = true;
    hints.modeOfCutOuts = AlphaMode::Mask;
    hints.assumesBothSides = true;
  }

  // Exporters disagree on which way transparency runs, so a material that would vanish is taken as solid.
  // An opacity texture, linked before this, takes the number's place if it has alpha.
  void setOpacity(double share);

  // In these formats a texture takes the place of its slot's number.
  void link(Slot slot, std::optional<TextureLink> texture);

  [[nodiscard]] std::vector<const TextureLink*> links() const;

  Material material;  // Without its textures.
  MaterialHints hints;
  PerSlot<std::optional<TextureLink>> textures;
  std::optional<TextureLink> opacity;
  std::vector<std::string> unused;  // What else changes its look, as in `the SpecularColor texture "a.png"`.
  std::optional<Path> folder;       // From which its references lead, if not the model's.
};

// The roughness at which a microfacet highlight is as wide as Blinn's of this exponent.
float roughnessOfShininess(double exponent);

struct BoundMaterial {
  int material = 0;                         // In the scene.
  PerSlot<std::optional<UvPlacement>> uvs;  // For the slots that have a texture.
};

// Adds each material to the scene when a face first uses it.
class MaterialBinder {
 public:
  explicit MaterialBinder(SceneBuilder& builder) : builder_(builder) {}

  // The placement by which its faces fall into UDIM tiles. Null if no texture is named like a tile.
  static const UvPlacement* tiledPlacementOf(const SourceMaterial& source);

  // `tile` is a UDIM number, or 0 to take the references as they are. `source` must stay where it is.
  const BoundMaterial& bind(const SourceMaterial& source, int tile);

  // Warns of each of `tiles` that has no file, in a set where another has.
  void reportMissingTiles(const SourceMaterial& source, const std::vector<int>& tiles);

 private:
  BoundMaterial read(const SourceMaterial& source, int tile);
  [[nodiscard]] Path folderOf(const SourceMaterial& source) const;
  bool hasOwnTextures(const SourceMaterial& source, int tile);
  std::optional<std::string> tileOf(const TextureLayer& layer, const SourceMaterial& source, int tile);
  int readLayer(const TextureLayer& layer, const std::string& role, const SourceMaterial& source, int tile);
  int readImage(const TextureLink& link, const SourceMaterial& source, int tile);
  int readSlot(Slot slot, const SourceMaterial& source, int tile, Material& material);

  SceneBuilder& builder_;
  std::map<std::pair<const SourceMaterial*, int>, BoundMaterial> bound_;
};

}  // namespace impostor
