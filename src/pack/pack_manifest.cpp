#include "pack/pack_manifest.h"

#include "base/limits.h"
#include "export/texture_files.h"

namespace impostor {
namespace {

OrderedJson describeRect(Rect rect) {
  return toJson(glm::ivec4(rect.origin, rect.size));
}

OrderedJson describeAsset(const PackAsset& asset) {
  OrderedJson json{{"name", asset.name},         {"slot", asset.slot},
                   {"bytes", asset.score.bytes}, {"screen", describeScreen(asset.score)},
                   {"mean", toJson(asset.mean)}, {"hash", asset.hash}};
  for (const PackFrame& frame : asset.frames) {
    OrderedJson& entry = json["frames"].emplace_back(describeAtlas(frame.atlas));
    for (const Map map : kAllMaps) {
      if (frame.atlas.has(map))
        entry["maps"][std::string(kMapNames(map))]["rect"] =
            describeRect(frame.rects[frame.atlas.textures[map] ? map : Map::Normal]);
    }
    entry["runtime"]["framesRect"] = describeRect(frame.framesRect);
  }
  if (const std::optional<NearMesh>& near = asset.nearMesh)
    json["nearMesh"] = {{"file", near->files[0]}, {"files", near->files}, {"stamp", toJson(near->stamp)}};
  return json;
}

glm::ivec2 sizeOfShared(const Field& entry, std::optional<Map> /*map*/ = {}) {
  const glm::ivec2 size = entry["size"].vector<2>(&Field::integer);
  entry["size"].expect(size == glm::clamp(size, 1, limit::kAtlasSide), "within the limit of a texture");
  return size;
}

Rect readPart(const Field& field, glm::ivec2 size, int levels, const std::optional<TextureFiles>& whole) {
  field.expect(whole && whole->levels >= levels, "in a texture that the pack has, with as many levels");
  const TextureFiles texture = whole.value_or(TextureFiles());
  const int step = (isCompressed(texture.format) ? 4 : 1) << (levels - 1);
  const glm::ivec4 numbers = field.vector<4>(&Field::integer);
  const Rect rect{{numbers.x, numbers.y}, {numbers.z, numbers.w}};
  field.expect(rect.size == size && rect.origin == glm::max(rect.origin, 0) &&
                   rect.end() == glm::min(rect.end(), texture.size) && rect.origin % step == glm::ivec2(0) &&
                   size % (1 << (levels - 1)) == glm::ivec2(0),
               "the atlas's own size, on whole blocks inside its texture");
  return rect;
}

PackFrame readFrame(const Field& field, const PackManifest& pack) {
  PackFrame frame{readAtlasDescription(field, pack.settings.runtime), {}, {}};
  const Tiling& tiling = frame.atlas.manifest.framing.tiling;
  for (const Map map : kAllMaps) {
    if (frame.atlas.textures[map])
      frame.rects[map] = readPart(field["maps"][std::string(kMapNames(map))]["rect"], tiling.atlasSize(),
                                  frame.atlas.levelCount, pack.maps[map]);
  }
  frame.framesRect = readPart(field["runtime"]["framesRect"], sizeOfFrames(tiling.layout), 1, pack.frames);
  return frame;
}

PackAsset readAsset(const Field& field, size_t slot, const PackManifest& pack) {
  field["slot"].expect(field["slot"].json() == slot, "the number of frames before it");
  PackAsset asset{field["name"].text(), slot, readScreenScore(field["screen"]), field.textOf("hash")};
  for (const Field& frame : field["frames"].items()) asset.frames.push_back(readFrame(frame, pack));
  field["frames"].expect(!asset.frames.empty(), "a list of at least one");
  field["bytes"].expect(field["bytes"].positive() < 1e15, "a size in bytes");
  asset.score.bytes = static_cast<size_t>(field["bytes"].number());
  asset.score.screenSize = field["screen"]["size"].integer();
  asset.score.switchPixels = asset.frames[0].atlas.inputs.switchPixels;
  asset.score.mode = asset.frames[0].atlas.mode;
  if (field.has("mean")) asset.mean = field["mean"].vector<4>();
  if (field.has("instances")) asset.instances = field["instances"].integer();
  if (!field.has("nearMesh")) return asset;
  NearMesh& near = asset.nearMesh.emplace(NearMesh{{}, readStamp(field["nearMesh"])});
  for (const Field& name : field["nearMesh"].itemsOf("files")) near.files.push_back(name.text());
  return asset;
}

}  // namespace

OrderedJson describePack(const PackManifest& pack) {
  const Framing& framing = pack.atlas.manifest.framing;
  OrderedJson json = describeFormat(kPackFormat);
  json["frame"] = {{"center", toJson(framing.frame.center)}, {"radius", framing.frame.radius}};
  json["pivot"] = toJson(framing.pivot);
  json.update(describeCardAndVectors(pack.atlas));
  addFilesAndOrigin(pack, json);
  json["export"]["budget"] = pack.budget ? OrderedJson(*pack.budget) : OrderedJson();
  json["export"]["nearMeshes"] = pack.assets[0].nearMesh.has_value();
  json["runtime"]["table"] = {{"columns", tableColumns()},
                              {"size", {pack.table.width, pack.table.texels.size() / pack.table.width}},
                              {"values", pack.table.values()}};
  if (const std::optional<PlacementsFile>& file = pack.placements)
    json["placements"] = {{"file", file->name}, {"offset", file->offset}, {"size", file->size}};
  for (const PackAsset& asset : pack.assets) {
    json["assets"].push_back(describeAsset(asset));
    if (pack.placements) json["assets"].back()["instances"] = asset.instances;
  }
  return json;
}

PackManifest readPack(const Field& root) {
  PackManifest pack{readFilesAndOrigin(root, sizeOfShared)};
  pack.bytes = static_cast<size_t>(std::min(root["bytes"].positive(), 1e15));
  size_t slots = 0;
  for (const Field& asset : root["assets"].items())
    slots += pack.assets.emplace_back(readAsset(asset, slots, pack)).frames.size();
  root["assets"].expect(slots > 0, "a list of at least one");
  if (root.has("placements")) {
    const Field file = root["placements"];
    pack.placements = {file["file"].text(), static_cast<size_t>(file["offset"].integer()),
                       static_cast<size_t>(file["size"].integer())};
  }
  const Field table = root["runtime"]["table"];
  const glm::ivec2 size = sizeOfShared(table);
  table["size"].expect(static_cast<size_t>(size.y) == slots, "a row for each slot");
  const Json& values = table["values"].json();
  table["values"].expect(values.is_array() && values.size() == size_t{4} * size.x * size.y &&
                             std::all_of(values.begin(), values.end(), std::mem_fn(&Json::is_number)),
                         "four numbers for each texel");
  return pack;
}

PackTextures::PackTextures(const PackManifest& pack, FilesRead& read) {
  for (const Map map : kAllMaps) {
    if (const auto& texture = pack.maps[map]) maps_[map] = loadTexture(*texture, map, pack, read);
  }
  frames_ = loadTexture(pack.frames.value_or(TextureFiles()), Map::Normal, pack, read);
}

Image<Rgba8> PackTextures::framesIn(Rect rect) const {
  Image<Rgba8> frames(rect.size);
  std::memcpy(frames.pixels.data(), areaOfTexture(frames_, rect, 1).levels[0].data(),
              asBytes(frames.pixels).size());
  return frames;
}

EncodedAtlas PackTextures::atlasOf(const PackFrame& frame) const {
  EncodedAtlas atlas{frame.atlas};
  for (const Map map : kAllMaps) {
    if (atlas.textures[map])
      atlas.blocks[map] = areaOfTexture(maps_[map], frame.rects[map], atlas.levelCount);
    atlas.mapBytes[map] = atlas.blocks[map].bytes();
  }
  const Image<Rgba8>& frames = atlas.inputs.frames = framesIn(frame.framesRect);
  Framing& framing = atlas.manifest.framing;
  framing.views =
      viewsOfFrames(frames, atlas.inputs.vectors[ShaderVector::Tile].w, framing.tiling.layout, framing.frame);
  return atlas;
}

}  // namespace impostor
