// Sizes past which input is refused, before memory is spent on it. docs/models.md lists them.
#pragma once

#include <cstdint>
#include <string_view>

namespace impostor {

struct Limit {
  std::string_view what;
  uint64_t most;
  std::string_view remedy;
  bool aPartMayFit = false;

  // Throws `over-limit` if `amount` is past the limit. `place` says where, such as "images[2]".
  void check(uint64_t amount, std::string_view place = {}) const;
};

namespace limit {

inline constexpr Limit kFileBytes{"bytes in one file", 2'000'000'000, "split the model or compress it"};
inline constexpr Limit kDecodedBytes{"decompressed bytes", 4'000'000'000, "split or simplify the model"};
inline constexpr Limit kJsonDepth{"levels of JSON nesting", 64, "remove the deeply nested data"};
inline constexpr Limit kNodes{"nodes", 4'000'000, "merge meshes, or use GPU instancing"};
inline constexpr Limit kNodeDepth{"levels of nodes", 1024, "flatten the hierarchy"};
inline constexpr Limit kInstances{"mesh instances", 4'000'000, "merge meshes", true};
inline constexpr Limit kStoredTriangles{"triangles before instancing", 50'000'000, "simplify the model"};
inline constexpr Limit kTriangles{"triangles after instancing", 200'000'000, "simplify the model", true};
inline constexpr Limit kPolygonCorners{"corners in one polygon", 4096, "export the model triangulated"};
inline constexpr Limit kTextureSide{"texels along a texture's side", 16384, "scale the texture down"};
inline constexpr Limit kTextureTexels{"texels in all textures", uint64_t{1} << 30, "scale the textures down"};

inline constexpr Limit kPreviewTriangles{"triangles in a preview page", 3'000'000,
                                         "make the page without the model"};
inline constexpr Limit kPreviewPlacements{"instances in a preview page", 4'000'000,
                                          "preview one --asset, or a part of the level"};
inline constexpr Limit kNearMeshExtras{"bytes of extras in a near mesh", 100'000'000,
                                       "remove the largest extras"};
inline constexpr Limit kPackSlots{"assets and frames in one pack", 16384, "split the list"};
// Shaders number them in single precision.
inline constexpr Limit kPlacements{"instances in one level", 16'000'000, "split the level"};

inline constexpr int kFrames = 256;
inline constexpr int kAtlasSide = 16384;
inline constexpr int kTileSide = 4096;
inline constexpr int kViews = 16384;
inline constexpr int kScreenSize = 1024;
inline constexpr int kJobs = 1024;

}  // namespace limit
}  // namespace impostor
