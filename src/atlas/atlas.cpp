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

bool isAsWritten(const MapFile& file, const Maps& maps, Map map) {
  return file.pixelHash.empty() || file.pixelHash == pixelHash(maps, map);
}

}  // namespace

void decodeMap(ByteSpan file, Map map, glm::ivec2 size, Maps& maps) {
  if (const glm::ivec2 found = imageSize(file); found != size) {
    throw Error(code::kAtlasMismatch,
                fmt::format("is {}x{}, but its manifest says {}x{}", found.x, found.y, size.x, size.y),
                "bake it again");
  }
  withMap(maps, map, [&](auto& image) { decodeInto(file, image); });
}

Atlas readManifestOf(const Path& manifest) {
  Atlas atlas;
  const Bytes text = readFile(manifest);
  atlas.manifest = aboutManifest(manifest, [&] { return parseManifest(asText(text)); });
  atlas.files = {{manifest, contentHash(text)}};
  for (const std::optional<MapFile>& file : atlas.manifest.maps.items) {
    if (file) atlas.files.push_back({manifest.parent_path() / file->name, {}});
  }
  return atlas;
}

void readMaps(Atlas& atlas, const MapSet& wanted, Maps& into, ThreadPool& pool) {
  std::vector<std::pair<Map, HashedFile*>> images;
  for (size_t place = 1; const Map map : kAllMaps) {
    if (atlas.manifest.maps[map] && wanted[map]) images.emplace_back(map, &atlas.files[place]);
    place += atlas.manifest.maps[map] ? 1 : 0;
  }
  MapSet isAltered;
  pool.forEach(images.size(), [&](size_t index) {
    const Map map = images[index].first;
    HashedFile& image = *images[index].second;
    const Bytes file = readFile(image.path);
    aboutFile(image.path, [&] { decodeMap(file, map, atlas.manifest.framing.tiling.atlasSize(), into); });
    image.hash = contentHash(file);
    isAltered[map] = !isAsWritten(*atlas.manifest.maps[map], into, map);
  });
  for (const auto& [map, image] : images) {
    if (atlas.mismatch || !isAltered[map]) continue;
    atlas.mismatch = {code::kAtlasMismatch,
                      "does not match the hash in " + inQuotes(textOf(atlas.files[0].path)), kEditedRemedy,
                      textOf(image->path)};
  }
}

Atlas readAtlas(const Path& manifest, ThreadPool& pool) {
  Atlas atlas = readManifestOf(manifest);
  readMaps(atlas, atlas.mapsOnDisk(), atlas.maps, pool);
  return atlas;
}

Path mapPath(Path manifest, Map map) {
  const std::string name = textOf(manifest.filename());
  return manifest.replace_filename(fmt::format("{}.{}.png", name.substr(0, name.rfind('.')), kMapNames(map)));
}

}  // namespace impostor
