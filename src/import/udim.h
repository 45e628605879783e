// UDIM: a texture in many files, one for each unit square of UV space. Squares are numbered from 1001, in
// rows of ten.
#pragma once

#include <glm/glm.hpp>
#include <optional>
#include <string>

namespace impostor {

inline constexpr int kFirstTile = 1001;
inline constexpr glm::ivec2 kTileCounts{10, 100};

inline int tileAt(glm::ivec2 corner) {
  return kFirstTile + corner.x + kTileCounts.x * corner.y;
}

inline glm::ivec2 cornerOfTile(int tile) {
  return {(tile - kFirstTile) % kTileCounts.x, (tile - kFirstTile) / kTileCounts.x};
}

// As in scan.<UDIM>.png or scan_<UVTILE>.png, which name no file by themselves.
bool hasTileToken(std::string_view reference);

// Another tile of a reference with a token, or with a tile's number as in scan.1001.png or scan_u1_v1.png.
std::optional<std::string> nameOfTile(std::string_view reference, int tile);

}  // namespace impostor
