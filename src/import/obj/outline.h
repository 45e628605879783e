// One pass over an OBJ file before tinyobjloader sees it. That library reads a bad number as 0, lets indices
// dangle, cuts names at spaces and counts a polygon's corners in one byte, so it gets only checked geometry.
#pragma once

#include <string>
#include <vector>

namespace impostor::obj {

struct Outline {
  // Consecutive faces with one material, in one group.
  struct Run {
    std::string object;
    std::string group;
    std::string material;
    size_t faceCount = 0;
  };

  std::string geometry;           // The v, vt, vn and f lines.
  std::vector<int> cornerCounts;  // Of each face.
  std::vector<Run> runs;
  std::vector<std::string> libraries;  // Each `mtllib` line's text.
  bool hasColors = false;
  bool hasPointsOrLines = false;
};

Outline readOutline(std::string_view text);

}  // namespace impostor::obj
