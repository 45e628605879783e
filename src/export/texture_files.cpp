#include "export/texture_files.h"

#include <fmt/format.h>

#include "base/text.h"
#include "embedded/runtime.h"
#include "image/containers.h"

namespace impostor {
namespace {

TextureFiles addContainer(GpuTexture texture, const std::string& stem, const ExportSettings& settings,
                          std::vector<PackedFile>& files) {
  const Container container = settings.container;
  if (settings.target == Target::Godot3 && container == Container::Dds && texture.levels.size() > 1 &&
      !std::has_single_bit(areaOf(texture.size))) {
    throw Error(code::kUnsuitableBake,
                "Godot 3 misreads the mips of a DDS file whose sides are not powers of two",
                "leave out --container, or bake it with --optimize --pot");
  }
  texture.srgb &= !needsPlainFiles(settings.target);
  constexpr EnumArray<Container, Bytes (*)(const GpuTexture&), 6> kEncoders{
      {nullptr, encodeDds, nullptr, encodeStex, encodeKtx,
       [](const GpuTexture& each) { return encodeCtexResource(each, embedded::astc_texture_gd); }}};
  files.push_back(
      {fmt::format("{}.{}{}", stem, kContainerNames(container), container == Container::Ctex ? ".res" : ""),
       container == Container::Ktx2 ? encodeKtx2(texture, settings.supercompression)
                                    : kEncoders[container](texture)});
  return {files.back().name, texture.format, static_cast<int>(texture.levels.size()), texture.size};
}

// A PNG is made from two copies of its pixels, so those of a large atlas take turns.
void forEachPng(glm::ivec2 atlas, size_t count, ThreadPool& pool, const std::function<void(size_t)>& task) {
  if (isModestAtlas(atlas)) return pool.forEach(count, task);
  for (size_t index = 0; index < count; ++index) task(index);
}

}  // namespace

TextureFiles addPngs(Map map, GpuTexture texture, const std::string& name, ThreadPool& pool,
                     std::vector<PackedFile>& files) {
  std::vector<PackedFile> images(texture.levels.size());
  forEachPng(texture.size, images.size(), pool, [&](size_t level) {
    Maps decoded;
    images[level] = {
        fmt::format("{}.{}{}.png", name, kMapNames(map), level == 0 ? "" : fmt::format(".mip{}", level)),
        withMap(decoded, map, [&](auto& image) {
          decodeLevel(texture, level, image, pool);
          texture.levels[level] = Bytes();
          return encodePng(image);
        })};
  });
  std::vector<std::string> mips;
  for (const PackedFile& image : std::span(images).subspan(1)) mips.push_back(image.name);
  TextureFiles entry{images[0].name,
                     map == Map::Depth ? GpuFormat::R16 : GpuFormat::R8G8B8A8,
                     static_cast<int>(images.size()),
                     texture.size,
                     std::string(kindOf(map).channels),
                     isSrgb(map),
                     mips};
  std::ranges::move(images, std::back_inserter(files));
  return entry;
}

void addMapFiles(PerMap<GpuTexture> textures, ExportManifest& manifest, ThreadPool& pool,
                 std::vector<PackedFile>& files) {
  const ExportSettings& settings = manifest.settings;
  PerMap<std::vector<PackedFile>> filesOfMap;
  const auto addFilesOfMap = [&](size_t index) {
    const Map map = kAllMaps[index];
    GpuTexture texture = std::move(textures[map]);
    if (texture.levels.empty()) return;
    if (settings.container == Container::Png) {
      manifest.maps[map] = addPngs(map, std::move(texture), settings.name, pool, filesOfMap[map]);
      return;
    }
    TextureFiles& entry = manifest.maps[map].emplace(addContainer(
        std::move(texture), fmt::format("{}.{}", settings.name, kMapNames(map)), settings, filesOfMap[map]));
    entry.channels = kindOf(map).channels;
    entry.srgb = isSrgb(map);
  };
  if (settings.container == Container::Png) {
    forEachPng(textures[Map::Diffuse].size, kAllMaps.size(), pool, addFilesOfMap);
  } else {
    pool.forEach(kAllMaps.size(), addFilesOfMap);
  }
  for (std::vector<PackedFile>& own : filesOfMap.items) std::ranges::move(own, std::back_inserter(files));
  listPackedDepth(manifest);
}

void listPackedDepth(ExportManifest& manifest) {
  const std::optional<TextureFiles>& normal = manifest.maps[Map::Normal];
  if (normal && manifest.settings.runtime.packsDepth)
    manifest.maps[Map::Depth].emplace(*normal).channels = "a";
}

TextureFiles addFramesTexture(const Image<Rgba8>& image, const ExportSettings& settings,
                              std::vector<PackedFile>& files) {
  const std::string stem = settings.name + ".frames";
  ExportSettings forData = settings;
  // Whether Unity flips a plain KTX file as it imports it is not documented.
  if (settings.container == Container::Ktx) forData.container = Container::Dds;
  if (settings.container != Container::Png)
    return addContainer({GpuFormat::R8G8B8A8, false, image.size, {toBytes(asBytes(image.pixels))}}, stem,
                        forData, files);
  files.push_back({stem + ".png", encodePng(image)});
  return {.file = files.back().name, .size = image.size, .mips = std::vector<std::string>()};
}

GpuTexture loadTexture(const TextureFiles& texture, Map map, const ExportManifest& manifest,
                       FilesRead& read) {
  GpuTexture loaded{texture.format, texture.srgb, texture.size, {}};
  if (texture.mips) loaded.format = map == Map::Depth ? GpuFormat::R16 : GpuFormat::R8G8B8A8;
  std::vector<std::string> names = texture.mips.value_or(std::vector<std::string>());
  names.insert(names.begin(), texture.file);
  for (const std::string& name : names) {
    const Path path = read.files[0].path.parent_path() / name;
    const Bytes file = readFile(path);
    read.files.push_back({path, contentHash(file)});
    aboutFile(path, [&] {
      if (!texture.mips) return readLevels(file, texture.levels, loaded);
      Maps level;
      decodeMap(file, map, loaded.sizeAt(loaded.levels.size()), level);
      loaded.levels.push_back(
          withMap(level, map, [](const auto& image) { return toBytes(asBytes(image.pixels)); }));
    });
    const auto listed = std::ranges::find(manifest.files, name, &NamedFile::name);
    if (read.mismatch || listed == manifest.files.end() || listed->hash.empty() ||
        listed->hash == read.files.back().hash)
      continue;
    read.mismatch = {
        code::kAtlasMismatch, "does not match the hash in " + inQuotes(textOf(read.files[0].path)),
        "export it again, or if you edited it, delete its \"hash\" from the manifest", textOf(path)};
  }
  return loaded;
}

}  // namespace impostor
