#include "pack/pack_layout.h"

#include "base/limits.h"
#include "image/arrange_rects.h"
#include "runtime/prepared_levels.h"
#include "runtime/shader_inputs.h"

namespace impostor {
namespace {

size_t bytesOfChain(GpuFormat format, glm::ivec2 size, int levels) {
  size_t bytes = 0;
  for (int level = 0; level < levels; ++level) bytes += bytesOf(format, glm::max(size >> level, 1));
  return bytes;
}

// Most maps have the same rectangles as the one before, and are arranged alike.
class Arranger {
 public:
  void add(SharedTexture& texture, const std::string& key, glm::ivec2 size, int levels) {
    const auto [part, isNew] = texture.parts.try_emplace(key, SharedTexture::Part{{{}, size}, levels});
    if (isNew) parts_.push_back(&part->second);
    ++part->second.users;
    texture.levels = std::max(texture.levels, levels);
  }

  // A part starts on a whole block of its last level, so no level of it touches another. The whole need only
  // halve exactly.
  void arrange(SharedTexture& texture, int blockSide) {
    if (parts_.empty()) return;
    std::vector<RectToPlace> rects;
    rects.reserve(parts_.size());
    for (const SharedTexture::Part* part : parts_)
      rects.push_back({part->rect.size, blockSide << (part->levels - 1)});
    if (rects != arranged_)
      arrangement_ = arrangeRects(rects, std::max(blockSide, 1 << (texture.levels - 1)), limit::kAtlasSide);
    arranged_ = std::move(rects);
    for (size_t index = 0; index < parts_.size(); ++index)
      parts_[index]->rect.origin = arrangement_.corners[index];
    texture.size = arrangement_.size;
    parts_.clear();
  }

 private:
  std::vector<SharedTexture::Part*> parts_;
  std::vector<RectToPlace> arranged_;
  Arrangement arrangement_;
};

}  // namespace

size_t SharedTexture::bytes() const {
  return bytesOfChain(format, size, levels);
}

size_t PackLayout::bytes() const {
  size_t sum = frames.bytes() + impostor::bytesOf(GpuFormat::Rgba32Float, table);
  for (const SharedTexture& texture : maps.items) sum += texture.bytes();
  return sum;
}

size_t PackLayout::bytesOf(const PackSlot& slot) const {
  const auto shareOf = [](const SharedTexture& texture, const std::string& key) -> size_t {
    if (key.empty()) return 0;
    const SharedTexture::Part& part = texture.parts.at(key);
    return bytesOfChain(texture.format, part.rect.size, part.levels) / part.users;
  };
  size_t sum = shareOf(frames, slot.framesKey) + impostor::bytesOf(GpuFormat::Rgba32Float, {table.x, 1});
  for (const Map map : kAllMaps) sum += shareOf(maps[map], slot.keys[map]);
  return sum;
}

int PackLayout::longestSide() const {
  int side = 0;
  for (const SharedTexture& texture : maps.items) side = std::max({side, texture.size.x, texture.size.y});
  return side;
}

void PackLayout::checkFitsOneTexture() const {
  if (longestSide() <= limit::kAtlasSide) return;
  throw Error(code::kOverLimit,
              fmt::format("its atlases need a texture {} texels long, and the limit is {}", longestSide(),
                          limit::kAtlasSide),
              "give the pack a budget, or split the list");
}

PackLayout layOutPack(const std::vector<PackSlot>& slots, const RuntimeSettings& settings) {
  PackLayout layout;
  Arranger arranger;
  for (const Map map : kAllMaps) {
    SharedTexture& texture = layout.maps[map];
    texture.format = settings.formatFor(map);
    for (const PackSlot& slot : slots) {
      if (slot.keys[map].empty()) continue;
      const LevelPlan plan = planLevels(slot.tiling.tile, settings);
      arranger.add(texture, slot.keys[map],
                   plan.tile * glm::ivec2(slot.tiling.layout.columns, slot.tiling.layout.rows), plan.usable);
    }
    arranger.arrange(texture, settings.blockSide());
    texture.levels = storedLevels(texture.size, texture.levels, settings);
  }
  for (const PackSlot& slot : slots)
    arranger.add(layout.frames, slot.framesKey, sizeOfFrames(slot.tiling.layout), 1);
  arranger.arrange(layout.frames, 1);
  layout.table = {std::ssize(tableColumns()) + settings.cardVertices.value_or(4), slots.size()};
  return layout;
}

}  // namespace impostor
