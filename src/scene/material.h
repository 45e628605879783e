// How a surface looks. Colours are linear; UV (0, 0) is the top-left corner of an image.
#pragma once

#include <glm/glm.hpp>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <vector>

#include "base/names.h"
#include "base/portable_math.h"

namespace impostor {

enum class Wrap { Repeat, Clamp, Mirror };

struct Sampler {
  Wrap wrapU = Wrap::Repeat;
  Wrap wrapV = Wrap::Repeat;
  bool nearest = false;  // The magnification filter. Minification is always a true average.
};

struct Texture {
  int image = -1;  // Into Scene::images.
  Sampler sampler;

  explicit operator bool() const { return image >= 0; }
};

// Occlusion, roughness and metalness are read from red, green and blue, so one image can serve all three.
enum class Slot { BaseColor, Normal, Occlusion, Roughness, Metalness, Emissive, Translucency };
inline constexpr std::array kAllSlots{Slot::BaseColor, Slot::Normal,   Slot::Occlusion,   Slot::Roughness,
                                      Slot::Metalness, Slot::Emissive, Slot::Translucency};
inline constexpr Names<Slot, kAllSlots.size()> kSlotNames{
    {"baseColor", "normal", "occlusion", "roughness", "metalness", "emissive", "translucency"}};

template <class Item>
using PerSlot = EnumArray<Slot, Item, kAllSlots.size()>;

enum class AlphaMode { Opaque, Mask, Blend };
inline constexpr Names<AlphaMode, 3> kAlphaModeNames{{"OPAQUE", "MASK", "BLEND"}};

// Where a texture's coordinates come from, in the terms of KHR_texture_transform.
struct UvSource {
  int set = -1;  // -1 if there is no texture.
  glm::dvec2 offset{0};
  glm::dvec2 scale{1};
  double rotation = 0;  // Radians.

  [[nodiscard]] glm::dmat3x2 transform() const {
    const double sine = sinDegrees(rotation * kDegreesPerRadian);
    const double cosine = cosDegrees(rotation * kDegreesPerRadian);
    return {glm::dvec2(cosine, -sine) * scale.x, glm::dvec2(sine, cosine) * scale.y, offset};
  }
};

// A part of a glTF file's JSON that is handed on as it is, or null. See scene/kept.h.
using KeptJson = std::shared_ptr<const nlohmann::json>;

struct KeptTexture {
  std::string place;  // A JSON pointer to the object that is to name it.
  Texture texture;
  UvSource source;
  bool isColor;
};

struct KeptMaterial {
  KeptJson extras;
  KeptJson extensions;
  std::vector<KeptTexture> textures;  // Of those.
};

// They mean nothing once glass has become coverage.
inline bool isGlassExtension(std::string_view name) {
  return name == "KHR_materials_transmission" || name == "KHR_materials_volume" ||
         name == "KHR_materials_dispersion";
}

struct Material {
  std::string name;
  glm::vec4 baseColor{1};
  PerSlot<Texture> textures;
  float normalScale = 1;
  float occlusionStrength = 1;
  float roughness = 1;
  bool isGlossiness = false;  // Then `roughness` and its texture hold 1 - roughness.
  float metalness = 1;
  glm::vec3 emission{0};              // Its strength included.
  std::optional<float> translucency;  // The share of light that passes through, if the file says.
  AlphaMode alphaMode = AlphaMode::Opaque;
  float alphaCutoff = 0.5F;
  bool doubleSided = false;
  bool flipsBackNormals = true;
  bool isUnlit = false;
  bool glowsInItsColor = false;  // An unlit part of a lit model is baked black, with its colour as emission.
  KeptMaterial kept;
};

}  // namespace impostor
