#include "export/pack_builder.h"

#include "base/portable_math.h"
#include "export/texture_files.h"

namespace impostor {
namespace {

glm::vec4 placeIn(const SharedTexture& texture, const std::string& key) {
  if (key.empty()) return {0, 0, 1, 1};
  const Rect rect = texture.parts.at(key).rect;
  return glm::dvec4(rect.origin, rect.size) / glm::dvec4(texture.size, texture.size);
}

OrderedJson rectIn(const SharedTexture& texture, const std::string& key) {
  const Rect rect = texture.parts.at(key).rect;
  return toJson(glm::ivec4(rect.origin, rect.size));
}

// The distance of the switch is in proportion to it.
double switchReachOf(const Framing& framing, const ShaderInputs& inputs) {
  return framing.frame.radius / std::max(inputs.switchPixels, 1);
}

Map holderOf(Map map, const RuntimeSettings& settings) {
  return map == Map::Depth && settings.packsDepth ? Map::Normal : map;
}

}  // namespace

PackBuilder::PackBuilder(PackLayout layout, ExportSettings settings)
    : layout_(std::move(layout)),
      settings_(std::move(settings)),
      frames_(layout_.frames.size),
      table_{layout_.table.x, {}, {}} {
  for (const Map map : kAllMaps) {
    const SharedTexture& texture = layout_.maps[map];
    textures_[map] = blankTexture(texture.format, isSrgb(map), texture.size, texture.levels);
  }
}

void PackBuilder::store(Map map, const std::string& key, RuntimeAtlas& atlas, ThreadPool& pool) {
  const SharedTexture::Part& part = layout_.maps[map].parts.at(key);
  if (part.rect.size != atlas.textures[map].size || part.levels != std::ssize(atlas.levels))
    throw Error(code::kAtlasMismatch, "was baked again while it was being packed",
                "run one pack or batch of it at a time");
  if (stored_[map].insert(key).second)
    return copyArea(atlas.textures[map], {{}, part.rect.size}, part.levels, textures_[map], part.rect.origin);
  const GpuTexture shared = areaOfTexture(textures_[map], part.rect, part.levels);
  for (int level = 0; level < part.levels; ++level)
    withMap(atlas.levels[level], map, [&](auto& image) { decodeLevel(shared, level, image, pool); });
}

void PackBuilder::addRow(const PackSlot& slot, const RuntimeAtlas& atlas) {
  std::vector<glm::vec4>& texels = table_.texels;
  const size_t end = texels.size() + table_.width;
  for (const glm::dvec4& vector : atlas.inputs.vectors.items) texels.emplace_back(vector);
  for (const MapKind& kind : kMapKinds) {
    const Map holder = holderOf(kind.map, settings_.runtime);
    if (!kind.sampler.empty()) texels.push_back(placeIn(layout_.maps[holder], slot.keys[holder]));
  }
  texels.push_back(placeIn(layout_.frames, slot.framesKey));
  texels.emplace_back(switchReachOf(atlas.manifest.framing, atlas.inputs), 0, 0, 0);
  for (const glm::vec2 corner : pictureCoordinates(atlas.card, atlas.manifest.framing.frame))
    texels.emplace_back(corner, 0, 0);
  texels.resize(end, glm::vec4(texels.back()));  // A square has fewer corners.
}

OrderedJson PackBuilder::add(const std::string& asset, const PackSlot& slot, RuntimeAtlas& atlas,
                             ThreadPool& pool) {
  const Framing& framing = atlas.manifest.framing;
  OrderedJson json = describeSpace(kExportFormat, atlas.manifest);
  for (const char* key : {"format", "version", "generator", "revision"}) json.erase(key);
  json["atlas"]["levels"] = atlas.levels.size();
  for (const Map map : kAllMaps) {
    if (!slot.keys[map].empty()) store(map, slot.keys[map], atlas, pool);
    if (!atlas.has(map)) continue;
    const Map holder = holderOf(map, settings_.runtime);
    OrderedJson& entry = json["maps"][std::string(kMapNames(map))] = describeMeaning(map, atlas.manifest);
    entry["rect"] = rectIn(layout_.maps[holder], slot.keys[holder]);
  }
  const Image<Rgba8>& frames = atlas.inputs.frames;
  const glm::ivec2 corner = layout_.frames.parts.at(slot.framesKey).rect.origin;
  for (int row = 0; row < frames.size.y; ++row)
    std::copy_n(frames.row(row), frames.size.x, &frames_[corner + glm::ivec2(0, row)]);
  json["card"] = describeCard(atlas.card, framing.frame.center);
  json["runtime"] = describeVectors(atlas.inputs);
  json["runtime"]["framesRect"] = rectIn(layout_.frames, slot.framesKey);
  json.update(describeRecipe(atlas.manifest));
  json.erase("measured");  // That is of the bake's own export.

  if (table_.assets.empty() || table_.assets.back().name != asset)
    table_.assets.push_back({asset, bounds_.size(), 0, {framing.frame.center, atlas.card.radius}});
  ++table_.assets.back().frames;
  addRow(slot, atlas);
  isAllFitted_ &= atlas.manifest.fitted.has_value();
  mode_ = std::max(mode_, atlas.mode());
  if (bounds_.empty() || switchReachOf(framing, atlas.inputs) > switchReachOf(leadFraming_, leadInputs_)) {
    leadFraming_ = framing;
    leadInputs_ = atlas.inputs;
  }
  bounds_.push_back({framing.frame.center, atlas.card.radius});
  return json;
}

Card PackBuilder::cardForAll() const {
  const Sphere& frame = leadFraming_.frame;
  Card card{{}, 0, 0, true};
  const int corners = table_.width - static_cast<int>(tableColumns().size());
  for (int corner = 0; corner < corners; ++corner)
    card.outline.push_back(frame.radius * glm::dvec2(cosDegrees(360.0 * corner / corners),
                                                     sinDegrees(360.0 * corner / corners)));
  for (const Sphere& bounds : bounds_)
    card.radius = std::max(card.radius, glm::distance(bounds.center, frame.center) + bounds.radius);
  return card;
}

Package PackBuilder::finish(ThreadPool& pool) {
  const Sphere& frame = leadFraming_.frame;
  Package package{{{"format", kPackFormat},
                   {"version", kManifestVersion},
                   {"generator", "impostor " IMPOSTOR_VERSION},
                   {"revision", kOutputRevision},
                   {"bytes", layout_.bytes()},
                   {"frame", {{"center", toJson(frame.center)}, {"radius", frame.radius}}},
                   {"pivot", toJson(leadFraming_.pivot)}},
                  {},
                  {}};
  OrderedJson maps;
  for (const Map map : kAllMaps) {
    const std::string name(kMapNames(map));
    if (!textures_[map].levels.empty())
      maps[name] = addSharedMapFiles(map, std::move(textures_[map]), settings_, pool, package.files);
  }
  if (settings_.runtime.packsDepth) (maps["depth"] = OrderedJson(maps["normal"]))["channels"] = "a";
  package.manifest["maps"] = maps;

  const size_t switchColumn = tableColumns().size() - 1;
  const auto leadReach = static_cast<float>(switchReachOf(leadFraming_, leadInputs_));
  for (size_t slot = 0; slot < bounds_.size(); ++slot)
    table_.texels[slot * table_.width + switchColumn].x /= leadReach;
  for (PackTable::Asset& asset : table_.assets)
    asset.switchShare = table_.texels[asset.slot * table_.width + switchColumn].x;
  ShaderInputs inputs{leadInputs_.vectors, std::move(frames_), leadInputs_.switchPixels};
  inputs.vectors[ShaderVector::Style].x = static_cast<int>(mode_);
  inputs.vectors[ShaderVector::Style].z = isAllFitted_ ? 1 : 0;
  inputs.vectors[ShaderVector::Maps].w = maps.contains("translucency") ? 1 : 0;
  inputs.vectors[ShaderVector::Maps].y = maps.contains("orm") ? 1 : 0;
  inputs.vectors[ShaderVector::Maps].z = maps.contains("emissive") ? 1 : 0;
  addCardAndGlue(leadFraming_, cardForAll(), inputs, &table_, settings_, package);

  OrderedJson& runtime = package.manifest["runtime"];
  runtime["textures"]["impostorFrames"]["size"] = toJson(layout_.frames.size);
  runtime["table"] = {
      {"columns", tableColumns()}, {"size", toJson(layout_.table)}, {"values", table_.values()}};
  return package;
}

}  // namespace impostor
