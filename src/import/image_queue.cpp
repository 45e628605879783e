#include "import/image_queue.h"

#include <algorithm>
#include <numeric>

#include "base/error.h"
#include "base/limits.h"
#include "image/decode.h"
#include "image/image_files.h"
#include "scene/opacity.h"

namespace impostor {
namespace {

template <class Work>
auto aboutImage(const std::string& place, Work work) {
  try {
    return work();
  } catch (Error& error) {
    error.diagnostic.cause = place + ": " + error.diagnostic.cause;
    throw;
  }
}

}  // namespace

int ImageQueue::append(Entry entry) {
  entries_.push_back(std::move(entry));
  return static_cast<int>(entries_.size()) - 1;
}

int ImageQueue::add(ByteSpan file, const std::string& place) {
  const auto [entry, isNew] = indexOfFile_.try_emplace({file.data(), file.size()});
  if (isNew) entry->second = append({aboutImage(place, [&] { return imageSize(file); }), file, place});
  return entry->second;
}

void ImageQueue::checkDecodes(ByteSpan file, const std::string& place) {
  aboutImage(place, [&] { return decodeImage(file); });
}

int ImageQueue::derive(const std::string& key, int first, int second, Change change) {
  const auto [entry, isNew] = indexOfDerived_.try_emplace({key, first, second});
  if (!isNew) return entry->second;
  return entry->second = append({.size = glm::max(entries_[first].size, entries_[second].size),
                                 .stage = 1 + std::max(entries_[first].stage, entries_[second].stage),
                                 .first = first,
                                 .second = second,
                                 .change = std::move(change),
                                 .key = key});
}

std::string ImageQueue::hashOf(int image) const {
  if (image < 0) return "";
  const Entry& entry = entries_[image];
  return entry.stage == 0 ? contentHash(entry.file) : entry.key + hashOf(entry.first) + hashOf(entry.second);
}

int ImageQueue::addWithAlphaFrom(int color, int alpha) {
  const bool isWhite = color < 0;
  return derive(isWhite ? "white with alpha" : "alpha", isWhite ? alpha : color, alpha,
                [isWhite](Image<Rgba8>& image, const Image<Rgba8>& mask) {
                  const int channel = lowestAlpha(mask) < 255 && !isAllClear(mask) ? 3 : 1;
                  for (size_t index = 0; Rgba8 & texel : image.pixels) {
                    if (isWhite) texel = Rgba8(255);
                    texel.a = mask.pixels[index++][channel];
                  }
                });
}

int ImageQueue::addWithoutMetal(int passing, int metal, float metalness) {
  return derive(fmt::format("without {} metal", metalness), passing < 0 ? addWhiteLike(metal) : passing,
                metal, [metalness](Image<Rgba8>& image, const Image<Rgba8>& mask) {
                  for (size_t index = 0; Rgba8 & texel : image.pixels) {
                    const float share = metalness * static_cast<float>(mask.pixels[index++].b) / 255;
                    texel.r = static_cast<uint8_t>(std::lround(static_cast<float>(texel.r) * (1 - share)));
                  }
                });
}

int ImageQueue::addAlphaAsGrey(int image) {
  return derive("alpha as grey", image, image, [](Image<Rgba8>& copy, const Image<Rgba8>& /*same*/) {
    for (Rgba8& texel : copy.pixels) texel = Rgba8(texel.a);
  });
}

int ImageQueue::addWhiteLike(int image) {
  return derive("white", image, image, [](Image<Rgba8>& copy, const Image<Rgba8>& /*same*/) {
    std::ranges::fill(copy.pixels, Rgba8(255));
  });
}

std::map<int, KeptImage> ImageQueue::keepFiles() const {
  std::map<int, KeptImage> kept;
  for (int index = 0; const Entry& entry : entries_) {
    kept[index++] = entry.stage > 0 ? KeptImage{nullptr, kept[entry.first].isLossy}
                                    : KeptImage{std::make_shared<const Bytes>(toBytes(entry.file)),
                                                isLossyFile(entry.file)};
  }
  return kept;
}

std::vector<Image<Rgba8>> ImageQueue::decodeAll(ImportCache* cache, ThreadPool& pool) const {
  uint64_t texels = 0;
  for (const Entry& entry : entries_) limit::kTextureTexels.check(texels += areaOf(entry.size));
  // The slowest go first, so that the threads end together. A texel costs about as much as a byte of file.
  std::vector<size_t> order(entries_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](size_t index) {
    return entries_[index].file.size() + areaOf(entries_[index].size);
  });

  std::vector<Image<Rgba8>> images(entries_.size());
  pool.forEach(order.size(), [&](size_t turn) {
    const Entry& entry = entries_[order[turn]];
    if (entry.stage > 0) return;
    const auto decode = [&] {
      if (cache != nullptr) cache->bytes += sizeof(Rgba8) * areaOf(entry.size);
      return aboutImage(entry.place, [&] { return decodeImage(entry.file); });
    };
    images[order[turn]] =
        cache == nullptr ? decode() : Image<Rgba8>(cache->once("image " + contentHash(entry.file), decode));
  });
  std::map<int, std::vector<size_t>> stages;
  for (size_t index = 0; index < entries_.size(); ++index) {
    if (entries_[index].stage > 0) stages[entries_[index].stage].push_back(index);
  }
  for (const auto& stage : stages) {
    pool.forEach(stage.second.size(), [&](size_t turn) {
      const Entry& entry = entries_[stage.second[turn]];
      Image<Rgba8>& image = images[stage.second[turn]] = resized(images[entry.first], entry.size);
      entry.change(image, resized(images[entry.second], entry.size));
    });
  }
  return images;
}

}  // namespace impostor
