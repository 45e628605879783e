// The images that a scene needs, measured when they are met and decoded together at the end.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "base/bytes.h"
#include "base/thread_pool.h"
#include "image/image.h"
#include "import/import_cache.h"
#include "scene/kept.h"

namespace impostor {

class ImageQueue {
 public:
  // Returns the image's index in the scene. `file` must last until decodeAll(). `place` is for messages.
  int add(ByteSpan file, const std::string& place);

  // Throws now what decodeAll() would, for an image that may be done without.
  static void checkDecodes(ByteSpan file, const std::string& place);

  [[nodiscard]] const std::string& placeOf(int image) const { return entries_[image].place; }

  // Of what it is made from.
  [[nodiscard]] std::string hashOf(int image) const;

  using Change = std::function<void(Image<Rgba8>& first, const Image<Rgba8>& second)>;

  // An image that `change` makes from a copy of `first`, once both are decoded and brought to one size. Equal
  // keys and inputs give one image.
  int derive(const std::string& key, int first, int second, Change change);

  // The colour of one image (white if `color` is -1), with another's alpha or, if that says nothing, its
  // grey.
  int addWithAlphaFrom(int color, int alpha);

  // The red of one image (1 if `passing` is -1), less the share that another's blue says is metal.
  int addWithoutMetal(int passing, int metal, float metalness);

  int addAlphaAsGrey(int image);
  int addWhiteLike(int image);

  // Each file, and of a derived image whether its first input lost anything.
  [[nodiscard]] std::map<int, KeptImage> keepFiles() const;

  [[nodiscard]] std::vector<Image<Rgba8>> decodeAll(ImportCache* cache, ThreadPool& pool) const;

 private:
  struct Entry {
    glm::ivec2 size;
    ByteSpan file = {};
    std::string place = {};
    int stage = 0;  // 0 for a file, and else later than its inputs'.
    int first = -1;
    int second = -1;
    Change change = {};
    std::string key = {};
  };

  int append(Entry entry);

  std::vector<Entry> entries_;
  std::map<std::pair<const uint8_t*, size_t>, int> indexOfFile_;
  std::map<std::tuple<std::string, int, int>, int> indexOfDerived_;
};

}  // namespace impostor
