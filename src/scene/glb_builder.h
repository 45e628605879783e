// A binary glTF file, put together piece by piece.
#pragma once

#include <fmt/format.h>
#include "atlas/manifest_json.h"
#include "scene/box.h"

namespace impostor {

class GlbBuilder {
 public:
  // Each of these returns the new item's index. `list` is a top-level one, such as "meshes".
  size_t add(const char* list, OrderedJson item);
  size_t addPng(ByteSpan file);
  size_t addPositions(const std::vector<glm::vec3>& positions);

  template <glm::length_t Length>
  size_t addAttribute(const std::vector<glm::vec<Length, float>>& items) {
    return addAccessor(asBytes(items), items.size(), fmt::format("VEC{}", Length), kFloats);
  }

  template <class Index>
  size_t addIndices(std::span<const Index> indices) {
    return addAccessor(asBytes(indices), indices.size(), "SCALAR", sizeof(Index) == 2 ? kShorts : kWords);
  }

  // Its one scene holds every node that is no other's child. Throws if it would pass the format's 4 GiB.
  Bytes finish(const OrderedJson& extras = {});

 private:
  enum Components { kShorts = 5123, kWords = 5125, kFloats = 5126 };

  size_t addView(ByteSpan bytes);
  size_t addAccessor(ByteSpan bytes, size_t count, const std::string& type, Components components);

  OrderedJson document_{{"asset", {{"version", "2.0"}, {"generator", "impostor " IMPOSTOR_VERSION}}}};
  Bytes binary_;
};

}  // namespace impostor
