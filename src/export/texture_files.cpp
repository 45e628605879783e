#include "export/texture_files.h"

#include <fmt/format.h>

#include <cassert>
#include "image/containers.h"
#include "image/png_writer.h"

namespace impostor {
namespace {

// docs/export.md has the measurements behind these choices.
GpuFormat formatFor(Map map, const ExportSettings& settings) {
  if (map == Map::Depth) {
    constexpr EnumArray<Codec, GpuFormat, 3> kDepthFormats{
        {GpuFormat::Bc4, GpuFormat::R8, GpuFormat::R16Float}};
    const bool lacksHalfFloats = settings.target == Target::Godot3 || settings.target == Target::UnityUrp;
    return settings.codec == Codec::None && lacksHalfFloats ? GpuFormat::R8G8B8A8
                                                            : kDepthFormats[settings.codec];
  }
  if (settings.codec != Codec::Bc)
    return settings.codec == Codec::Astc ? GpuFormat::Astc : GpuFormat::R8G8B8A8;
  return map == Map::Diffuse || (map == Map::Normal && settings.packsDepth) ? GpuFormat::Bc3 : GpuFormat::Bc1;
}

Bytes encodeMap(const Image<uint16_t>& image, Map /*map*/, const ExportSettings& settings, ThreadPool& pool) {
  return encodeLevel(image, formatFor(Map::Depth, settings), pool);
}

Bytes encodeMap(const Image<Rgba8>& image, Map map, const ExportSettings& settings, ThreadPool& pool) {
  const GpuFormat format = formatFor(map, settings);
  if (format != GpuFormat::Astc || map == Map::Diffuse || (map == Map::Normal && settings.packsDepth))
    return encodeLevel(image, format, isSrgb(map), pool);
  Image<Rgba8> opaque = image;  // A second copy of the coverage would take bits from the other channels.
  for (Rgba8& texel : opaque.pixels) texel.a = 255;
  return encodeLevel(opaque, format, isSrgb(map), pool);
}

OrderedJson addPngs(Map map, const std::vector<Maps>& levels, const std::string& stem, ThreadPool& pool,
                    std::vector<PackedFile>& files) {
  std::vector<PackedFile> images(levels.size());
  pool.forEach(levels.size(), [&](size_t level) {
    images[level] = {level == 0 ? stem + ".png" : fmt::format("{}.mip{}.png", stem, level),
                     withMap(levels[level], map, [&](const auto& image) { return encodePng(image, pool); })};
  });
  OrderedJson entry{{"file", images[0].name},
                    {"mips", OrderedJson::array()},
                    {"format", map == Map::Depth ? "r16" : "rgba8"}};
  for (size_t level = 1; level < images.size(); ++level) entry["mips"].push_back(images[level].name);
  std::ranges::move(images, std::back_inserter(files));
  return entry;
}

OrderedJson addContainer(const GpuTexture& texture, const std::string& stem, Container container,
                         std::vector<PackedFile>& files) {
  files.push_back({fmt::format("{}.{}", stem, kContainerNames(container)),
                   container == Container::Dds    ? encodeDds(texture)
                   : container == Container::Stex ? encodeStex(texture)
                                                  : encodeKtx2(texture)});
  return {{"file", files.back().name}, {"format", kGpuFormatNames(texture.format)}};
}

}  // namespace

OrderedJson addTexture(Map map, const std::vector<Maps>& levels, const ExportSettings& settings,
                       ThreadPool& pool, std::vector<PackedFile>& files) {
  const std::string stem = fmt::format("{}.{}", settings.name, kMapNames(map));
  if (settings.container == Container::Png) return addPngs(map, levels, stem, pool, files);
  GpuTexture texture{
      formatFor(map, settings), isSrgb(map) && !needsPlainFiles(settings.target), levels[0].diffuse.size, {}};
  for (const Maps& level : levels) {
    texture.levels.push_back(
        withMap(level, map, [&](const auto& image) { return encodeMap(image, map, settings, pool); }));
    assert(level.diffuse.size == glm::max(texture.size >> static_cast<int>(texture.levels.size() - 1), 1));
  }
  return addContainer(texture, stem, settings.container, files);
}

OrderedJson addDataTexture(std::string_view kind, const Image<Rgba8>& image, const ExportSettings& settings,
                           ThreadPool& pool, std::vector<PackedFile>& files) {
  const std::string stem = fmt::format("{}.{}", settings.name, kind);
  if (settings.container != Container::Png)
    return addContainer({GpuFormat::R8G8B8A8, false, image.size, {toBytes(asBytes(image.pixels))}}, stem,
                        settings.container, files);
  files.push_back({stem + ".png", encodePng(image, pool)});
  return {{"file", files.back().name}, {"mips", OrderedJson::array()}, {"format", "rgba8"}};
}

void packDepthIntoNormal(Maps& maps) {
  for (size_t index = 0; index < maps.depth.pixels.size(); ++index)
    maps.normal.pixels[index].a = toByte(static_cast<float>(maps.depth.pixels[index]) / 65535);
  maps.depth = {};
}

}  // namespace impostor
