#include "review/open_atlas.h"

#include "base/limits.h"
#include "base/text.h"
#include "export/texture_files.h"

namespace impostor {
namespace {

// What follows from the framing is worked out again, so that a damaged manifest cannot lead the shader
// astray.
EncodedAtlas withOwnInputs(EncodedAtlas atlas) {
  const ShaderInputs stored = atlas.inputs;
  atlas.inputs = shaderInputsFor(atlas);
  atlas.inputs.switchPixels = stored.switchPixels;
  for (const ShaderVector measured : {ShaderVector::Cutoffs, ShaderVector::Lighting, ShaderVector::Underside})
    atlas.inputs.vectors[measured] = stored.vectors[measured];
  atlas.inputs.vectors[ShaderVector::Style].z = stored.vectors[ShaderVector::Style].z;
  return atlas;
}

ShippedAtlas openExport(const ExportManifest& manifest, FilesRead read) {
  EncodedAtlas atlas{manifest.atlas};
  for (const Map map : kAllMaps) {
    if (const auto& texture = manifest.maps[map])
      atlas.blocks[map] = loadTexture(*texture, map, manifest, read);
    atlas.mapBytes[map] = atlas.blocks[map].bytes();
  }
  read.files.push_back(
      {read.files[0].path.parent_path() / manifest.frames.value_or(TextureFiles()).file, {}});
  return {std::move(read), withOwnInputs(std::move(atlas))};
}

ShippedAtlas openFrame(const PackAsset& asset, int frame, const PackTextures& textures,
                       const FilesRead& read) {
  if (frame >= std::ssize(asset.frames))
    throw Error(code::kUsage, fmt::format("{} has no frame {}", inQuotes(asset.name), frame),
                fmt::format("choose one below {}", asset.frames.size()));
  ShippedAtlas opened{read, withOwnInputs(textures.atlasOf(asset.frames[frame])), true};
  opened.atlas.manifest.measured = asset.score;
  return opened;
}

// It need not be named if it is the only one.
const PackAsset& findAsset(const PackManifest& pack, const std::optional<std::string>& given) {
  const std::string wanted = given.value_or(pack.assets.size() == 1 ? pack.assets[0].name : "");
  const PackAsset& nearest = *std::ranges::min_element(
      pack.assets, {}, [&](const PackAsset& each) { return editDistance(each.name, wanted); });
  if (nearest.name == wanted) return nearest;
  throw Error(
      code::kUsage,
      given ? "has no asset " + inQuotes(wanted) : fmt::format("is a pack of {} assets", pack.assets.size()),
      "choose one, as with --asset " + asShellWord(nearest.name));
}

Json readDocument(const Path& manifest, FilesRead& read) {
  const Bytes text = readFile(manifest);
  read.files = {{manifest, contentHash(text)}};
  return aboutManifest(manifest, [&] { return parseAndMigrate(asText(text)); });
}

// Nothing if it is a bake.
std::optional<ShippedAtlas> openExportOrPack(const Path& manifest, const AssetChoice& choice) {
  FilesRead read;
  const Json json = readDocument(manifest, read);
  const Json format = json.contains("format") ? json["format"] : Json();
  return aboutFile(manifest, [&]() -> std::optional<ShippedAtlas> {
    if (format == kPackFormat) {
      const PackManifest pack = readPack({json, ""});
      const PackAsset& asset = findAsset(pack, choice.name);
      return openFrame(asset, choice.frame.value_or(0), PackTextures(pack, read), read);
    }
    if (choice.name || choice.frame)
      throw Error(code::kUsage, "is not a pack, so it has no assets or frames", "choose none");
    if (format == kExportFormat) return openExport(readExport({json, ""}), read);
    return std::nullopt;
  });
}

}  // namespace

void forEachAsset(const Path& manifest, const std::function<void(const std::string&, ShippedAtlas&)>& visit) {
  aboutFile(manifest, [&] {
    FilesRead read;
    const PackManifest pack = readPack({readDocument(manifest, read), ""});
    const PackTextures textures(pack, read);
    read.throwIfMismatched();
    for (const PackAsset& asset : pack.assets) {
      ShippedAtlas opened = openFrame(asset, 0, textures, read);
      visit(asset.name, opened);
    }
  });
}

Path addFlight(const Path& manifest, PreviewPage& page, ThreadPool& pool) {
  return aboutFile(manifest, [&] {
    FilesRead read;
    const Json json = readDocument(manifest, read);
    const PackManifest pack = readPack({json, ""});
    uint64_t instances = 0;
    for (const PackAsset& asset : pack.assets) instances += asset.instances;
    limit::kPreviewPlacements.check(instances);
    const PlacementsFile entry = pack.placements.value_or(PlacementsFile());
    const Path path = manifest.parent_path() / entry.name;
    const Bytes file = readFile(path);
    const auto listed = std::ranges::find(pack.files, entry.name, &NamedFile::name);
    if (listed == pack.files.end() || listed->hash != contentHash(file) || entry.offset > file.size() ||
        entry.size > file.size() - entry.offset)
      throw Error(code::kAtlasMismatch, "does not match " + inQuotes(textOf(manifest)),
                  "make the level again", path);
    const PackTextures textures(pack, read);
    page.addLevel(pack, textures.maps(), textures.framesIn({{}, pack.frames.value_or(TextureFiles()).size}),
                  json["runtime"], std::span(file).subspan(entry.offset, entry.size), pool);
    return path;
  });
}

ShippedAtlas openAsShipped(const Path& manifest, const AssetChoice& asset, ThreadPool& pool) {
  if (std::optional<ShippedAtlas> opened = openExportOrPack(manifest, asset)) {
    opened->throwIfMismatched();
    return std::move(*opened);
  }
  Atlas bake = readManifestOf(manifest);
  EncodedAtlas atlas =
      aboutFile(manifest, [&] { return encodeAtlas(bake.manifest, supplyOf(bake, pool), {}, pool); });
  return {bake, std::move(atlas)};
}

OpenedAtlas openAtlas(const Path& manifest, const AssetChoice& asset, ThreadPool& pool) {
  if (std::optional<ShippedAtlas> opened = openExportOrPack(manifest, asset))
    return {*opened, decodeAtlas(opened->atlas, pool), opened->isOfPack};
  Atlas bake = readAtlas(manifest, pool);
  return {bake, masterAtlas(std::move(bake.manifest), std::move(bake.maps))};
}

}  // namespace impostor
