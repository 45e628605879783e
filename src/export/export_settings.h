// What an export is for, and how it is packed.
#pragma once

#include <optional>
#include <string>

#include "base/names.h"
#include "image/containers.h"
#include "runtime/runtime_settings.h"

namespace impostor {

enum class Target {
  Generic,
  ThreeJs,
  Godot3,
  Godot4,
  UnityUrp,
  Bevy,
  Gltf,
  CompatGodot,
  CompatThreeJs,
  CompatImp
};
inline constexpr Names<Target, 10> kTargetNames{{"generic", "threejs", "godot3", "godot4", "unity-urp",
                                                 "bevy", "gltf", "compat-godot", "compat-threejs",
                                                 "compat-imp"}};

// Drawn by another project's shader.
inline bool isCompat(Target target) {
  return target >= Target::CompatGodot;
}

inline bool usesOurShader(Target target) {
  return target < Target::Gltf;
}

enum class Container { Png, Dds, Ktx2, Stex, Ktx, Ctex };
inline constexpr Names<Container, 6> kContainerNames{{"png", "dds", "ktx2", "stex", "ktx", "ctex"}};

// Godot and Unity read only whole mip chains, and only the older DDS header.
inline bool needsPlainFiles(Target target) {
  return target == Target::Godot3 || target == Target::Godot4 || target == Target::UnityUrp;
}

// Godot and Unity import a near mesh's glass as opaque, so theirs is blended, as the bake's is.
inline bool readsGlass(Target target) {
  return !needsPlainFiles(target);
}

inline constexpr int kFullNearSize = INT32_MAX;

struct ExportSettings {
  Target target = Target::Generic;
  Container container = Container::Ktx2;
  std::string name;  // Starts every file's name.
  RuntimeSettings runtime;
  Supercompression supercompression = Supercompression::None;  // Of KTX2.
  std::optional<int> nearSize = {};  // Pixels across the frame, up to which a near mesh is sharp.
};

}  // namespace impostor
