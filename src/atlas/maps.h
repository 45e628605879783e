// An atlas's images, and how values are stored in them.
#pragma once

#include <string>

#include "base/bytes.h"
#include "base/names.h"
#include "image/color.h"
#include "image/image.h"

namespace impostor {

enum class Map { Diffuse, Normal, Depth, Orm, Emissive };
inline constexpr std::array kAllMaps{Map::Diffuse, Map::Normal, Map::Depth, Map::Orm, Map::Emissive};
inline constexpr Names<Map, kAllMaps.size()> kMapNames{{"diffuse", "normal", "depth", "orm", "emissive"}};

inline bool isSrgb(Map map) {
  return map == Map::Diffuse || map == Map::Emissive;
}

template <class Item>
using PerMap = EnumArray<Map, Item, kAllMaps.size()>;
using MapSet = PerMap<bool>;

// A map that was not baked is empty.
struct Maps {
  Image<Rgba8> diffuse;
  Image<Rgba8> normal;
  Image<uint16_t> depth;
  Image<Rgba8> orm;
  Image<Rgba8> emissive;
};

// Calls use(image) on one map, whatever its pixel type.
template <class MapsOrConst, class Use>
auto withMap(MapsOrConst& maps, Map map, Use use) {
  if (map == Map::Depth) return use(maps.depth);
  if (map == Map::Normal) return use(maps.normal);
  return use(map == Map::Diffuse ? maps.diffuse : map == Map::Orm ? maps.orm : maps.emissive);
}

inline bool hasMap(const Maps& maps, Map map) {
  return withMap(maps, map, [](const auto& image) { return !image.empty(); });
}

inline void copyCoverageFromDiffuse(Maps& maps) {
  for (Image<Rgba8>* image : {&maps.normal, &maps.orm, &maps.emissive}) {
    for (size_t index = 0; index < image->pixels.size(); ++index)
      image->pixels[index].a = maps.diffuse.pixels[index].a;
  }
}

inline std::string pixelHash(const Maps& maps, Map map) {
  return withMap(maps, map, [](const auto& image) { return contentHash(asBytes(image.pixels)); });
}

inline Rgba8 encodeColor(glm::vec3 encoded, uint8_t alpha) {
  return {toByte(encoded.r), toByte(encoded.g), toByte(encoded.b), alpha};
}

inline Rgba8 encodeNormal(glm::vec3 unit, uint8_t alpha) {
  return encodeColor(unit * 0.5F + 0.5F, alpha);
}

inline glm::vec3 decodeNormal(Rgba8 texel) {
  return glm::vec3(texel) * (2.0F / 255) - 1.0F;
}

inline float decodeHeight(uint16_t texel) {
  return static_cast<float>(texel) * (2.0F / 65535) - 1;
}

// `height` is towards the camera, in frame radii.
inline uint16_t encodeHeight(float height) {
  return static_cast<uint16_t>(std::clamp(height * 0.5F + 0.5F, 0.0F, 1.0F) * 65535 + 0.5F);
}

}  // namespace impostor
