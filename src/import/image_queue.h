// The images that a scene needs, measured when they are met and decoded together at the end.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/bytes.h"
#include "base/thread_pool.h"
#include "image/image.h"
#include "import/import_cache.h"

namespace impostor {

class ImageQueue {
 public:
  // Returns the image's index in the scene. `file` must last until decodeAll(). `place` is for messages.
  int add(ByteSpan file, const std::string& place);

  // The colour of one image (white if `color` is -1), with another's alpha or, if that says nothing, its
  // grey.
  int addWithAlphaFrom(int color, int alpha);

  int addAlphaAsGrey(int image);
  int addWhiteLike(int image) { return addWithAlphaFrom(kAllWhite, image); }

  [[nodiscard]] std::vector<Image<Rgba8>> decodeAll(ImportCache* cache, ThreadPool& pool) const;

 private:
  // In place of a colour image.
  static constexpr int kAlphaAsGrey = -2;
  static constexpr int kAllWhite = -3;

  struct Entry {
    glm::ivec2 size;
    ByteSpan file = {};
    std::string place = {};
    int color = -1;
    int alpha = -1;  // Set for a combined image.
  };

  int append(Entry entry);

  std::vector<Entry> entries_;
  std::map<std::pair<const uint8_t*, size_t>, int> indexOfFile_;
  std::map<std::pair<int, int>, int> indexOfCombination_;
  uint64_t texels_ = 0;
};

}  // namespace impostor
