// A preview page, of one atlas or of all those of a pack or a job list.
#pragma once

#include "measure/comparison.h"
#include "review/open_atlas.h"

namespace impostor {

struct PreviewSource {
  Path path;
  bool isList;    // Else it is a manifest.
  size_t assets;  // Of a pack.
  bool isLevel;
  uint64_t bytes;  // Of a pack.
};

PreviewSource examineSource(const Path& source);

struct PreviewJob {
  PreviewSource source;
  Path page;
  AssetChoice asset;
  std::optional<Path> model = {};
  std::optional<Path> root = {};
  std::optional<int> screenSize = {};
  std::optional<Elevations> elevations = {};

  [[nodiscard]] bool isOverview() const {
    return source.isList || ((source.assets > 1 || source.isLevel) && !asset.name && !asset.frame);
  }
};

HashedFile runPreview(const PreviewJob& job, ThreadPool& pool, Warnings& warnings);

}  // namespace impostor
