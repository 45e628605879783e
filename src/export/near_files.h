// The near mesh, and for Godot 4 and Unity a scene that switches from it to the impostor.
#pragma once

#include "export/package.h"
#include "scene/scene.h"

namespace impostor {

struct NearSubject {
  std::string stem;  // Of its files: the export's name, and in a pack the asset's after a full stop.
  size_t slot;
  Sphere frame;
  int switchPixels;
  bool isOfLevel = false;  // Its glue instances the mesh, and so takes it with no transforms of its own.
};

// The first is STEM.near.glb.
std::vector<PackedFile> nearFiles(Scene scene, const NearSubject& subject, const ExportSettings& settings,
                                  ThreadPool& pool);

// STEM.prefab, with its textures. The scene must be flattened, and its images must have their files.
void addUnityPrefab(const Scene& scene, const NearSubject& subject, const std::string& exportName,
                    std::vector<PackedFile>& files);

// Scenes must hold a switch that does not know the screen. It is for this many lines.
inline constexpr double kUsualScreenLines = 1080;

}  // namespace impostor
