#include "pack/pack_builder.h"

#include "base/portable_math.h"
#include "export/card_mesh.h"
#include "export/texture_files.h"

namespace impostor {
namespace {

glm::vec4 placeIn(const SharedTexture& texture, Rect rect) {
  if (rect.size == glm::ivec2(0)) return {0, 0, 1, 1};
  return glm::dvec4(rect.origin, rect.size) / glm::dvec4(texture.size, texture.size);
}

// The distance of the switch is in proportion to it.
double switchReachOf(const AtlasDescription& atlas) {
  return atlas.manifest.framing.frame.radius / std::max(atlas.inputs.switchPixels, 1);
}

// The frame that takes over from its mesh farthest away, changed so that one shader and one card serve them
// all.
AtlasDescription standInFor(const std::vector<const AtlasDescription*>& atlases, int corners) {
  AtlasDescription lead =
      *std::ranges::max(atlases, {}, [](const auto* each) { return switchReachOf(*each); });
  const Sphere frame = lead.manifest.framing.frame;
  lead.card = {{}, 0, 0, true};
  for (int corner = 0; corner < corners; ++corner)
    lead.card.outline.push_back(frame.radius * glm::dvec2(cosDegrees(360.0 * corner / corners),
                                                          sinDegrees(360.0 * corner / corners)));
  glm::dvec4& style = lead.inputs.vectors[ShaderVector::Style];
  for (const AtlasDescription* atlas : atlases) {
    lead.card.radius =
        std::max(lead.card.radius,
                 glm::distance(atlas->manifest.framing.frame.center, frame.center) + atlas->card.radius);
    lead.mode = std::max(lead.mode, atlas->mode);
    style.z = std::min(style.z, atlas->inputs.vectors[ShaderVector::Style].z);
    for (const Map map : kAllMaps) lead.textures[map] |= atlas->textures[map];
  }
  style.x = static_cast<int>(lead.mode);
  glm::dvec4& maps = lead.inputs.vectors[ShaderVector::Maps];
  maps = {maps.x, lead.has(Map::Orm), lead.has(Map::Emissive), lead.has(Map::Translucency)};
  return lead;
}

}  // namespace

PackBuilder::PackBuilder(const PackLayout& layout) : layout_(layout), frames_(layout.frames.size) {
  for (const Map map : kAllMaps) {
    const SharedTexture& texture = layout.maps[map];
    textures_[map] = blankTexture(texture.format, isSrgb(map), texture.size, texture.levels);
  }
}

PackFrame PackBuilder::add(const PackSlot& slot, EncodedAtlas& atlas) {
  PackFrame frame{atlas, {}, layout_.frames.parts.at(slot.framesKey).rect};
  for (const Map map : kAllMaps) {
    if (!atlas.textures[map]) continue;
    const Rect rect = frame.rects[map] = layout_.maps[map].parts.at(slot.keys[map]).rect;
    if (stored_[map].insert(slot.keys[map]).second) {
      copyArea(atlas.blocks[map], {{}, rect.size}, atlas.levelCount, textures_[map], rect.origin);
    } else {
      atlas.blocks[map] = areaOfTexture(textures_[map], rect, atlas.levelCount);
    }
  }
  const Image<Rgba8>& frames = atlas.inputs.frames;
  for (int row = 0; row < frames.size.y; ++row)
    std::copy_n(frames.row(row), frames.size.x, &frames_[frame.framesRect.origin + glm::ivec2(0, row)]);
  frame.atlas.manifest.framing.views.clear();
  frame.atlas.manifest.measured.reset();  // That is of the bake's own export.
  return frame;
}

void PackBuilder::addRow(const PackFrame& frame, double farthestReach, PackTable& table) const {
  const AtlasDescription& atlas = frame.atlas;
  std::vector<glm::vec4>& texels = table.texels;
  const size_t end = texels.size() + table.width;
  for (const glm::dvec4& vector : atlas.inputs.vectors.items) texels.emplace_back(vector);
  for (const MapKind& kind : kMapKinds) {
    const Map holder = kind.map == Map::Depth && atlas.settings.packsDepth ? Map::Normal : kind.map;
    if (!kind.sampler.empty()) texels.push_back(placeIn(layout_.maps[holder], frame.rects[holder]));
  }
  texels.push_back(placeIn(layout_.frames, frame.framesRect));
  texels.emplace_back(switchReachOf(atlas) / farthestReach, 0, 0, 0);
  for (const glm::vec2 corner : pictureCoordinates(atlas.card, atlas.manifest.framing.frame))
    texels.emplace_back(corner, 0, 0);
  texels.resize(end, glm::vec4(texels.back()));  // A square has fewer corners.
}

void PackBuilder::finish(PackManifest& pack, Package& package, ThreadPool& pool) {
  std::vector<const AtlasDescription*> atlases;
  for (const PackAsset& asset : pack.assets) {
    for (const PackFrame& frame : asset.frames) atlases.push_back(&frame.atlas);
  }
  pack.table.width = layout_.table.x;
  pack.atlas = standInFor(atlases, pack.table.width - static_cast<int>(tableColumns().size()));
  pack.atlas.inputs.frames = std::move(frames_);
  const double farthestReach = switchReachOf(pack.atlas);
  for (const PackAsset& asset : pack.assets) {
    const AtlasDescription& first = asset.frames[0].atlas;
    pack.table.assets.push_back({asset.name,
                                 asset.slot,
                                 static_cast<int>(asset.frames.size()),
                                 {first.manifest.framing.frame.center, first.card.radius},
                                 switchReachOf(first) / farthestReach});
    for (const PackFrame& frame : asset.frames) addRow(frame, farthestReach, pack.table);
  }
  pack.bytes = layout_.bytes();
  addMapFiles(std::move(textures_), pack, pool, package.files);
  addCardAndGlue(pack, &pack.table, package);
}

}  // namespace impostor
