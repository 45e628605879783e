// A binary glTF file, put together piece by piece.
#pragma once

#include <fmt/format.h>
#include "atlas/manifest_json.h"
#include "scene/box.h"
#include "scene/kept.h"

namespace impostor {

// Equal accessors are written once. Each has a buffer view of its own, and the images' views come last.
class GlbBuilder {
 public:
  OrderedJson& document() { return document_; }

  // Each of these returns the item's index. `list` is a top-level one, such as "meshes".
  size_t add(const char* list, OrderedJson item);
  size_t addImage(Bytes file, std::string_view mediaType);
  size_t addPositions(const std::vector<glm::vec3>& positions);

  template <glm::length_t Length>
  size_t addAttribute(const std::vector<glm::vec<Length, float>>& items, VertexFormat format = {Length}) {
    return addVertices({&items[0].x, Length * items.size()}, Length, format);
  }

  template <class Index>
  size_t addIndices(std::span<const Index> indices) {
    constexpr int kShorts = 5123;
    constexpr int kWords = 5125;
    constexpr int kIndexBuffer = 34963;
    return addAccessor(asBytes(indices), {{"target", kIndexBuffer}},
                       {{"componentType", sizeof(Index) == 2 ? kShorts : kWords},
                        {"count", indices.size()},
                        {"type", "SCALAR"}});
  }

  // Its one scene holds every node that is no other's child. Throws if it would pass the format's 4 GiB.
  Bytes finish(const OrderedJson& extras = {});

 private:
  size_t addView(ByteSpan bytes);
  size_t addAccessor(ByteSpan bytes, const OrderedJson& view, OrderedJson accessor);
  size_t addVertices(std::span<const float> numbers, size_t perVertex, VertexFormat format);

  OrderedJson document_{{"asset", {{"version", "2.0"}, {"generator", "impostor " IMPOSTOR_VERSION}}}};
  Bytes binary_;
  std::vector<Bytes> images_;
  std::map<std::string, size_t> accessors_;
};

// `binary` is a multiple of 4 bytes, or empty. Throws if the file would pass the format's 4 GiB.
Bytes encodeGlb(std::string_view json, ByteSpan binary);

}  // namespace impostor
