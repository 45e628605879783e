#include "runtime/open_atlas.h"

#include "atlas/manifest_field.h"
#include "atlas/manifest_json.h"
#include "base/text.h"
#include "image/containers.h"
#include "runtime/migrate.h"
#include "runtime/pack_manifest.h"

namespace impostor {
namespace {

// A pack's textures are read and hashed once, for all its assets.
using FileCache = std::map<Path, std::pair<Bytes, std::string>>;

class ExportReader {
 public:
  ExportReader(const Field& root, const HashedFile& manifest, ThreadPool& pool, FileCache* cache = nullptr)
      : root_(root), folder_(manifest.path.parent_path()), pool_(pool), cache_(cache) {
    opened_.files.push_back(manifest);
  }

  OpenedAtlas read() {
    if (!root_.has("runtime")) {
      throw Error(
          code::kBadManifest,
          "is an export for another project's shader or for any glTF viewer, which cannot be drawn here",
          "name the bake that it was made from");
    }
    RuntimeAtlas& atlas = opened_.atlas;
    atlas.manifest = readManifest(root_);
    checkSinglePrecision(atlas.manifest);
    readSettings(root_["export"]);
    const Tiling& tiling = atlas.manifest.framing.tiling;
    const Field levels = root_["atlas"]["levels"];
    levels.expect(levels.integer() >= 1 && levels.integer() <= 16, "from 1 to 16");
    for (const Map map : kAllMaps) {
      if (!atlas.manifest.maps[map] || kindOf(map).sampler.empty() ||
          (map == Map::Depth && atlas.settings.packsDepth))
        continue;
      atlas.levels.resize(levels.integer());
      readTexture(root_["maps"][std::string(kMapNames(map))], map, tiling.atlasSize(), atlas.levels);
    }
    readInputs(root_["runtime"]);
    readCard(root_["card"]);
    return std::move(opened_);
  }

  // A pack lists no views. They are in its frames texture, which is what its shader reads.
  OrderedJson viewsOfAsset() {
    const Field runtime = root_["runtime"];
    const Field entry = runtime["textures"]["impostorFrames"];
    Framing framing = readFramingWithoutViews(root_);
    GpuTexture texture{GpuFormat::R8G8B8A8, false, sizeOfShared(entry), {}};
    const Rect part =
        partOfShared(runtime["framesRect"], sizeOfFrames(framing.tiling.layout), texture.size, 1);
    Maps whole;
    withFile(entry["file"].text(), [&](ByteSpan file) {
      if (entry.has("mips")) return decodeMap(file, Map::Normal, texture.size, whole);
      readLevels(file, 1, texture);
      decodeLevel(texture, 0, whole.normal, pool_);
    });
    framing.views =
        viewsOfFrames(cropped(whole.normal, part), runtime["uniforms"]["impostorTile"].vector<4>().w,
                      framing.tiling.layout, framing.frame);
    return describeViews(framing);
  }

 private:
  void readSettings(const Field& field) {
    RuntimeSettings& settings = opened_.atlas.settings;
    settings.codec = field["codec"].oneOf(kCodecNames);
    settings.packsDepth = field.has("packDepth") && field["packDepth"].boolean();
    if (settings.packsDepth)
      field["packDepth"].expect(root_["maps"].has("normal"), "false, with no normal map");
    const bool hasCutoff = !field["alphaCutoff"].json().is_null();
    const bool hasDrawing = field.has("alpha") && !field["alpha"].json().is_null();
    settings.alpha = hasDrawing  ? field["alpha"].oneOf(kAlphaDrawingNames)
                     : hasCutoff ? AlphaDrawing::Test
                                 : AlphaDrawing::AsBaked;
  }

  // Calls use(bytes), and notes a file that is not the one that was exported.
  template <class Use>
  void withFile(const std::string& name, Use use) {
    const Path path = folder_ / name;
    FileCache own;
    FileCache::mapped_type& read = (cache_ != nullptr ? *cache_ : own)[path];
    if (read.second.empty()) read.second = contentHash(read.first = readFile(path));
    const std::string hash = opened_.files.emplace_back(HashedFile{path, read.second}).hash;
    aboutFile(path, [&] { use(read.first); });
    for (const Field& entry : root_["files"].items()) {
      if (opened_.mismatch || entry["name"].text() != name || !entry.has("hash") ||
          entry["hash"].text() == hash)
        continue;
      opened_.mismatch = {
          code::kAtlasMismatch, "does not match the hash in " + inQuotes(textOf(opened_.files[0].path)),
          "export it again, or if you edited it, delete its \"hash\" from the manifest", textOf(path)};
    }
  }

  void readTexture(const Field& entry, Map map, glm::ivec2 size, std::vector<Maps>& levels) {
    GpuTexture texture{entry["format"].oneOf(kGpuFormatNames), isSrgb(map), size, {}};
    const bool hasOneChannel = bytesPerBlock(texture.format) <= 2 || texture.format == GpuFormat::Bc4;
    entry["format"].expect(hasOneChannel == (map == Map::Depth) || texture.format == GpuFormat::R8G8B8A8 ||
                               texture.format == GpuFormat::Astc,
                           "one that suits the map");
    const int stored = entry["levels"].integer();
    entry["levels"].expect(stored >= std::ssize(levels) && stored <= 16, "from atlas.levels to 16");
    for (int level = 0; level < (entry.has("rect") ? std::ssize(levels) : stored); ++level)
      opened_.atlas.mapBytes[map] += bytesOf(texture.format, texture.sizeAt(level));
    opened_.atlas.bytes += opened_.atlas.mapBytes[map];
    Rect part{{}, size};
    if (entry.has("rect")) {
      texture.size = sizeOfShared(entry);
      part = partOfShared(entry["rect"], size, texture.size,
                          (isCompressed(texture.format) ? 4 : 1) << (levels.size() - 1));
    }
    if (entry.has("mips")) return readPngs(entry, map, texture, part, levels);
    withFile(entry["file"].text(),
             [&](ByteSpan file) { readLevels(file, static_cast<int>(levels.size()), texture); });
    if (part.size != texture.size) texture = areaOfTexture(texture, part, levels.size());
    for (size_t level = 0; level < levels.size(); ++level)
      withMap(levels[level], map, [&](auto& image) { decodeLevel(texture, level, image, pool_); });
  }

  void readPngs(const Field& entry, Map map, const GpuTexture& texture, Rect part,
                std::vector<Maps>& levels) {
    const std::vector<Field> mips = entry["mips"].items();
    entry["mips"].expect(mips.size() + 1 >= levels.size(), "a file for each further level");
    for (size_t level = 0; level < levels.size(); ++level) {
      withFile((level == 0 ? entry["file"] : mips[level - 1]).text(),
               [&](ByteSpan file) { decodeMap(file, map, texture.sizeAt(level), levels[level]); });
      const int shift = static_cast<int>(level);
      if (part.size != texture.size)
        withMap(levels[level], map, [&](auto& image) {
          image = cropped(image, {part.origin >> shift, part.size >> shift});
        });
    }
  }

  // What follows from the framing is worked out again, so that a damaged manifest cannot lead the shader
  // astray.
  void readInputs(const Field& runtime) {
    RuntimeAtlas& atlas = opened_.atlas;
    atlas.inputs = shaderInputsFor(atlas);
    atlas.bytes += asBytes(atlas.inputs.frames.pixels).size();
    atlas.inputs.switchPixels = runtime["switchPixels"].integer();
    runtime["switchPixels"].expect(atlas.inputs.switchPixels > 0, "above 0");
    const Json migrated = migratedUniforms(runtime["uniforms"]);
    const Field uniforms(migrated, "runtime.uniforms");
    ShaderVectors& vectors = atlas.inputs.vectors;
    const glm::dvec4 style = uniforms["impostorStyle"].vector<4>();
    uniforms["impostorStyle"].expect(
        style.x >= 0 &&
            style.x <= static_cast<int>(atlas.has(Map::Depth) ? DrawMode::March : DrawMode::Blend),
        "a mode that its maps allow");
    vectors[ShaderVector::Style].x = style.x;
    vectors[ShaderVector::Style].z = style.z;
    for (const ShaderVector measured :
         {ShaderVector::Cutoffs, ShaderVector::Lighting, ShaderVector::Underside})
      vectors[measured] = uniforms[std::string(kVectorNames[static_cast<size_t>(measured)])].vector<4>();
    opened_.files.push_back({folder_ / runtime["textures"]["impostorFrames"]["file"].text(), {}});
  }

  void readCard(const Field& field) {
    Card& card = opened_.atlas.card;
    for (const Field& corner : field["outline"].items()) card.outline.push_back(corner.vector<2>());
    field["outline"].expect(card.outline.size() >= 3 && card.outline.size() <= 64, "from 3 to 64 corners");
    card.radius = field["bounds"]["radius"].positive();
    card.saving = field["saving"].number();
  }

  const Field& root_;
  Path folder_;
  ThreadPool& pool_;
  FileCache* cache_;
  OpenedAtlas opened_;
};

OpenedAtlas openAsset(Json part, const HashedFile& manifest, ThreadPool& pool, FileCache* cache) {
  const Field root(part, "");
  ExportReader reader(root, manifest, pool, cache);
  part["views"] = reader.viewsOfAsset();
  OpenedAtlas opened = reader.read();
  opened.isOfPack = true;
  return opened;
}

}  // namespace

void forEachAsset(const Path& manifest, ThreadPool& pool,
                  const std::function<void(const std::string&, OpenedAtlas&)>& visit) {
  aboutFile(manifest, [&] {
    const Bytes text = readFile(manifest);
    const Json json = parseJson(asText(text), code::kBadManifest);
    const Field pack(json, "");
    pack["format"].expect(json["format"] == kPackFormat, kPackFormat);
    checkPackTable(pack);
    FileCache cache;
    for (const HashedFile file{manifest, contentHash(text)}; const Field& asset : pack["assets"].items()) {
      OpenedAtlas opened = openAsset(exportOfAsset(pack, asset, 0), file, pool, &cache);
      visit(asset["name"].text(), opened);
    }
  });
}

namespace {

// Nothing if it is a bake.
std::optional<OpenedAtlas> openExport(const Path& manifest, const AssetChoice& asset, ThreadPool& pool) {
  const Bytes text = readFile(manifest);
  const HashedFile file{manifest, contentHash(text)};
  const Json json = aboutManifest(manifest, [&] { return parseJson(asText(text), code::kBadManifest); });
  const Json format = json.contains("format") ? json["format"] : Json();
  if (format == kPackFormat) {
    return aboutFile(manifest, [&] {
      const Field pack(json, "");
      const size_t index = findAsset(pack, asset.name);
      checkPackTable(pack);
      return openAsset(exportOfAsset(pack, pack["assets"].items()[index], asset.frame.value_or(0)), file,
                       pool, nullptr);
    });
  }
  if (asset.name || asset.frame)
    throw Error(code::kUsage, "is not a pack, so it has no assets or frames", "choose none", manifest);
  if (format == kExportFormat)
    return aboutFile(manifest, [&] { return ExportReader(Field(json, ""), file, pool).read(); });
  return std::nullopt;
}

}  // namespace

OpenedAtlas openAsShipped(const Path& manifest, const AssetChoice& asset, ThreadPool& pool) {
  if (std::optional<OpenedAtlas> opened = openExport(manifest, asset, pool)) {
    opened->throwIfMismatched();
    return std::move(*opened);
  }
  Atlas bake = readManifestOf(manifest);
  RuntimeAtlas atlas =
      aboutFile(manifest, [&] { return makeRuntimeAtlas(bake.manifest, supplyOf(bake, pool), {}, pool); });
  atlas.textures = {};
  return {bake, std::move(atlas)};
}

OpenedAtlas openAtlas(const Path& manifest, const AssetChoice& asset, ThreadPool& pool) {
  if (std::optional<OpenedAtlas> opened = openExport(manifest, asset, pool)) return std::move(*opened);
  Atlas bake = readAtlas(manifest, pool);
  return {bake, masterAtlas(std::move(bake.manifest), std::move(bake.maps))};
}

}  // namespace impostor
