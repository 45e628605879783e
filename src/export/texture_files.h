// Textures to files, and back.
#pragma once

#include "export/package.h"

namespace impostor {

// A file for each level of one map.
TextureFiles addPngs(Map map, GpuTexture texture, const std::string& name, ThreadPool& pool,
                     std::vector<PackedFile>& files);

// Adds each texture in the manifest's container, and lists it there.
void addMapFiles(PerMap<GpuTexture> textures, ExportManifest& manifest, ThreadPool& pool,
                 std::vector<PackedFile>& files);

// If the depth is in the normal map's alpha, its entry names that file.
void listPackedDepth(ExportManifest& manifest);

TextureFiles addFramesTexture(const Image<Rgba8>& image, const ExportSettings& settings,
                              std::vector<PackedFile>& files);

// `read` starts with the manifest. It gains the texture's files, and notes one that is not as it was
// exported.
GpuTexture loadTexture(const TextureFiles& texture, Map map, const ExportManifest& manifest, FilesRead& read);

}  // namespace impostor
