#include "import/image_queue.h"

#include <algorithm>
#include <numeric>

#include "base/error.h"
#include "base/limits.h"
#include "image/decode.h"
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

Image<Rgba8> combine(const Image<Rgba8>* color, const Image<Rgba8>& alpha, glm::ivec2 size) {
  const int channel = lowestAlpha(alpha) < 255 && !isAllClear(alpha) ? 3 : 1;
  const Image<Rgba8> mask = resized(alpha, size);
  Image<Rgba8> result = color != nullptr ? resized(*color, size) : Image<Rgba8>(size);
  for (size_t index = 0; index < result.pixels.size(); ++index) {
    if (color == nullptr) result.pixels[index] = Rgba8(255);
    result.pixels[index].a = mask.pixels[index][channel];
  }
  return result;
}

Image<Rgba8> alphaAsGrey(Image<Rgba8> image) {
  for (Rgba8& texel : image.pixels) texel = Rgba8(texel.a);
  return image;
}

}  // namespace

int ImageQueue::append(Entry entry) {
  limit::kTextureTexels.check(texels_ += areaOf(entry.size));
  entries_.push_back(std::move(entry));
  return static_cast<int>(entries_.size()) - 1;
}

int ImageQueue::add(ByteSpan file, const std::string& place) {
  const auto [entry, isNew] = indexOfFile_.try_emplace({file.data(), file.size()});
  if (isNew) entry->second = append({aboutImage(place, [&] { return imageSize(file); }), file, place});
  return entry->second;
}

int ImageQueue::addWithAlphaFrom(int color, int alpha) {
  const auto [entry, isNew] = indexOfCombination_.try_emplace({color, alpha});
  const glm::ivec2 size = glm::max(entries_[alpha].size, color < 0 ? glm::ivec2(0) : entries_[color].size);
  if (isNew) entry->second = append({.size = size, .color = color, .alpha = alpha});
  return entry->second;
}

int ImageQueue::addAlphaAsGrey(int image) {
  return addWithAlphaFrom(kAlphaAsGrey, image);
}

std::vector<Image<Rgba8>> ImageQueue::decodeAll(ImportCache* cache, ThreadPool& pool) const {
  // The slowest go first, so that the threads end together. A texel costs about as much as a byte of file.
  std::vector<size_t> order(entries_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](size_t index) {
    return entries_[index].file.size() + areaOf(entries_[index].size);
  });

  std::vector<Image<Rgba8>> images(entries_.size());
  pool.forEach(order.size(), [&](size_t turn) {
    const Entry& entry = entries_[order[turn]];
    if (entry.alpha >= 0) return;
    const auto decode = [&] { return aboutImage(entry.place, [&] { return decodeImage(entry.file); }); };
    if (cache == nullptr) images[order[turn]] = decode();
    if (cache != nullptr) images[order[turn]] = cache->once("image " + contentHash(entry.file), decode);
  });
  pool.forEach(entries_.size(), [&](size_t index) {
    const Entry& entry = entries_[index];
    if (entry.alpha < 0) return;
    if (entry.color == kAllWhite) {
      std::ranges::fill((images[index] = Image<Rgba8>(entry.size)).pixels, Rgba8(255));
      return;
    }
    images[index] = entry.color == kAlphaAsGrey ? alphaAsGrey(images[entry.alpha])
                                                : combine(entry.color < 0 ? nullptr : &images[entry.color],
                                                          images[entry.alpha], entry.size);
  });
  return images;
}

}  // namespace impostor
