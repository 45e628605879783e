// A bake read back from disk.
#pragma once

#include "atlas/manifest.h"
#include "base/error.h"
#include "base/thread_pool.h"

namespace impostor {

struct Atlas {
  Manifest manifest;
  Maps maps;
  std::vector<HashedFile> files;       // The manifest, then its images.
  std::optional<Diagnostic> mismatch;  // Set if an image is not the one that the manifest was written with.

  // The mode that it was fitted to, or else the best that its maps allow.
  [[nodiscard]] DrawMode defaultMode() const;

  void throwIfMismatched() const {
    if (mismatch) throw Error(*mismatch);
  }
};

Atlas readAtlas(const Path& manifest, ThreadPool& pool);

}  // namespace impostor
