// What an export is for, and how it is packed.
#pragma once

#include <optional>
#include <string>

#include "base/names.h"

namespace impostor {

enum class Target { Generic, ThreeJs, Godot3, Godot4, UnityUrp, Bevy, CompatGodot, CompatThreeJs, CompatImp };
inline constexpr Names<Target, 9> kTargetNames{{"generic", "threejs", "godot3", "godot4", "unity-urp", "bevy",
                                                "compat-godot", "compat-threejs", "compat-imp"}};

// Drawn by another project's shader.
inline bool isCompat(Target target) {
  return target >= Target::CompatGodot;
}

enum class Container { Png, Dds, Ktx2, Stex };
inline constexpr Names<Container, 4> kContainerNames{{"png", "dds", "ktx2", "stex"}};

enum class Codec { Bc, Astc, None };
inline constexpr Names<Codec, 3> kCodecNames{{"bc", "astc", "none"}};

struct ExportSettings {
  Target target = Target::Generic;
  Container container = Container::Ktx2;
  Codec codec = Codec::Bc;
  std::string name;  // Starts every file's name.
  std::optional<int> levels;
  std::optional<double> alphaCutoff = 0.5;  // Without one, alpha stays plain coverage.
  bool packsDepth = false;
  std::optional<int> cardVertices = 8;  // Without a count, the card is the frame's square.
};

}  // namespace impostor
