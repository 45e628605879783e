// Mip levels to image files: which format each map gets, and what its files are called.
#pragma once

#include "base/thread_pool.h"
#include "export/package.h"

namespace impostor {

// Adds one map's file, or for PNG one file a level, and returns its entry for the manifest.
OrderedJson addTexture(Map map, const std::vector<Maps>& levels, const ExportSettings& settings,
                       ThreadPool& pool, std::vector<PackedFile>& files);

// Likewise for a small image that must stay exact.
OrderedJson addDataTexture(std::string_view kind, const Image<Rgba8>& image, const ExportSettings& settings,
                           ThreadPool& pool, std::vector<PackedFile>& files);

// Godot and Unity read only whole mip chains, and only the older DDS header.
inline bool needsPlainFiles(Target target) {
  return target == Target::Godot3 || target == Target::Godot4 || target == Target::UnityUrp;
}

void packDepthIntoNormal(Maps& maps);

}  // namespace impostor
