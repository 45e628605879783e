#include "export/texture_files.h"

#include <fmt/format.h>

#include "atlas/manifest_json.h"
#include "embedded/runtime.h"
#include "image/containers.h"

namespace impostor {
namespace {

OrderedJson addPngs(Map map, const std::vector<Maps>& levels, const std::string& stem, ThreadPool& pool,
                    std::vector<PackedFile>& files) {
  std::vector<PackedFile> images(levels.size());
  pool.forEach(levels.size(), [&](size_t level) {
    images[level] = {level == 0 ? stem + ".png" : fmt::format("{}.mip{}.png", stem, level),
                     withMap(levels[level], map, [](const auto& image) { return encodePng(image); })};
  });
  OrderedJson entry{{"file", images[0].name},
                    {"mips", OrderedJson::array()},
                    {"format", map == Map::Depth ? "r16" : "rgba8"},
                    {"levels", levels.size()}};
  for (size_t level = 1; level < images.size(); ++level) entry["mips"].push_back(images[level].name);
  std::ranges::move(images, std::back_inserter(files));
  return entry;
}

OrderedJson addContainer(GpuTexture texture, const std::string& stem, const ExportSettings& settings,
                         std::vector<PackedFile>& files) {
  const Container container = settings.container;
  if (settings.target == Target::Godot3 && container == Container::Dds && texture.levels.size() > 1 &&
      !std::has_single_bit(areaOf(texture.size))) {
    throw Error(code::kUnsuitableBake,
                "Godot 3 misreads the mips of a DDS file whose sides are not powers of two",
                Cure::PowerOfTwoSides);
  }
  texture.srgb &= !needsPlainFiles(settings.target);
  constexpr EnumArray<Container, Bytes (*)(const GpuTexture&), 6> kEncoders{
      {nullptr, encodeDds, encodeKtx2, encodeStex, encodeKtx,
       [](const GpuTexture& each) { return encodeCtexResource(each, embedded::astc_texture_gd); }}};
  files.push_back(
      {fmt::format("{}.{}{}", stem, kContainerNames(container), container == Container::Ctex ? ".res" : ""),
       kEncoders[container](texture)});
  return {{"file", files.back().name},
          {"format", kGpuFormatNames(texture.format)},
          {"levels", texture.levels.size()}};
}

}  // namespace

OrderedJson addMapFiles(const RuntimeAtlas& atlas, const ExportSettings& settings, ThreadPool& pool,
                        std::vector<PackedFile>& files) {
  PerMap<OrderedJson> entries;
  PerMap<std::vector<PackedFile>> filesOfMap;
  pool.forEach(kAllMaps.size(), [&](size_t index) {
    const Map map = kAllMaps[index];
    if (!atlas.hasTexture(map)) return;
    const std::string stem = fmt::format("{}.{}", settings.name, kMapNames(map));
    entries[map] = settings.container == Container::Png
                       ? addPngs(map, atlas.levels, stem, pool, filesOfMap[map])
                       : addContainer(atlas.textures[map], stem, settings, filesOfMap[map]);
  });
  OrderedJson maps;
  for (const Map map : kAllMaps) {
    if (!atlas.has(map)) continue;
    const bool isPacked = entries[map].is_null();
    OrderedJson& entry = maps[std::string(kMapNames(map))] = entries[isPacked ? Map::Normal : map];
    entry.update({{"channels", isPacked ? "a" : kindOf(map).channels},
                  {"colorSpace", isSrgb(map) ? "srgb" : "linear"}});
    entry.update(describeMeaning(map, atlas.manifest));
    std::ranges::move(filesOfMap[map], std::back_inserter(files));
  }
  return maps;
}

OrderedJson addSharedMapFiles(Map map, GpuTexture texture, const ExportSettings& settings, ThreadPool& pool,
                              std::vector<PackedFile>& files) {
  const std::string stem = fmt::format("{}.{}", settings.name, kMapNames(map));
  const glm::ivec2 size = texture.size;
  std::vector<Maps> levels(settings.container == Container::Png ? texture.levels.size() : 0);
  for (size_t level = 0; level < levels.size(); ++level)
    withMap(levels[level], map, [&](auto& image) { decodeLevel(texture, level, image, pool); });
  OrderedJson entry = levels.empty() ? addContainer(std::move(texture), stem, settings, files)
                                     : addPngs(map, levels, stem, pool, files);
  entry.update({{"size", toJson(size)},
                {"channels", kindOf(map).channels},
                {"colorSpace", isSrgb(map) ? "srgb" : "linear"}});
  return entry;
}

OrderedJson addDataTexture(std::string_view kind, const Image<Rgba8>& image, const ExportSettings& settings,
                           std::vector<PackedFile>& files) {
  const std::string stem = fmt::format("{}.{}", settings.name, kind);
  ExportSettings forData = settings;
  // Whether Unity flips a plain KTX file as it imports it is not documented.
  if (settings.container == Container::Ktx) forData.container = Container::Dds;
  if (settings.container != Container::Png)
    return addContainer({GpuFormat::R8G8B8A8, false, image.size, {toBytes(asBytes(image.pixels))}}, stem,
                        forData, files);
  files.push_back({stem + ".png", encodePng(image)});
  return {{"file", files.back().name}, {"mips", OrderedJson::array()}, {"format", "rgba8"}, {"levels", 1}};
}

}  // namespace impostor
