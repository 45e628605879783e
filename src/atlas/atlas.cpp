#include "atlas/atlas.h"

#include "base/text.h"
#include "image/decode.h"

namespace impostor {
namespace {

constexpr const char* kEditedRemedy =
    "bake it again, or if you edited the image, delete its \"hash\" from the manifest";

void decodeInto(ByteSpan file, Image<Rgba8>& image) {
  image = decodeImage(file);
}

void decodeInto(ByteSpan file, Image<uint16_t>& image) {
  image = decodeGrey16Png(file);
}

HashedFile readMap(const Path& path, Map map, Atlas& atlas) {
  return aboutFile(path, [&] {
    const Bytes file = readFile(path);
    const glm::ivec2 size = imageSize(file);
    const glm::ivec2 expected = atlas.manifest.framing.tiling.atlasSize();
    if (size != expected) {
      throw Error(
          code::kAtlasMismatch,
          fmt::format("is {}x{}, but its manifest says {}x{}", size.x, size.y, expected.x, expected.y),
          "bake it again");
    }
    withMap(atlas.maps, map, [&](auto& image) { decodeInto(file, image); });
    return HashedFile{path, contentHash(file)};
  });
}

}  // namespace

DrawMode Atlas::defaultMode() const {
  const DrawMode best = bestMode(!maps.depth.empty());
  return manifest.fitted ? std::min(manifest.fitted->mode, best) : best;
}

Atlas readAtlas(const Path& manifest, ThreadPool& pool) {
  Atlas atlas;
  const Bytes text = readFile(manifest);
  try {
    atlas.manifest = aboutFile(manifest, [&] { return parseManifest(asText(text)); });
  } catch (Error& error) {
    if (manifest.extension() != ".json")
      error.diagnostic.remedy = "name first the .json file that `impostor bake` wrote";
    throw;
  }
  PerMap<HashedFile> images;
  pool.forEach(kAllMaps.size(), [&](size_t index) {
    const Map map = kAllMaps[index];
    if (const auto& file = atlas.manifest.maps[map])
      images[map] = readMap(manifest.parent_path() / file->name, map, atlas);
  });
  atlas.files = {{manifest, contentHash(text)}};
  for (const Map map : kAllMaps) {
    const std::optional<MapFile>& file = atlas.manifest.maps[map];
    if (!file) continue;
    atlas.files.push_back(images[map]);
    if (atlas.mismatch || file->pixelHash.empty() || file->pixelHash == pixelHash(atlas.maps, map)) continue;
    atlas.mismatch = {code::kAtlasMismatch, "does not match the hash in " + inQuotes(manifest.string()),
                      kEditedRemedy, images[map].path.string()};
  }
  return atlas;
}

}  // namespace impostor
