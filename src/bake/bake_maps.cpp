#include "bake/bake_maps.h"

#include <atomic>

#include <cassert>
#include "bake/shade.h"
#include "base/error.h"
#include "image/nearest_covered.h"

namespace impostor {
namespace {

// Stores the covered texels of a piece at `area` of the atlas.
void encodePiece(const Image<Texel>& texels, Rect area, glm::vec3 direction, Maps& maps) {
  const SrgbTables& srgb = SrgbTables::get();
  for (int y = 0; y < area.size.y; ++y) {
    for (int x = 0; x < area.size.x; ++x) {
      const Texel& texel = texels[{x, y}];
      if (texel.coverage == 0) continue;
      const glm::ivec2 at = area.origin + glm::ivec2(x, y);
      assert(texel.coverage > 0 && texel.coverage <= 1 && std::isfinite(texel.height));
      const uint8_t alpha = toByte(texel.coverage);
      maps.diffuse[at] = encodeColor(srgb.encode(texel.meanColor()), alpha);
      if (!maps.normal.empty()) maps.normal[at] = encodeNormal(texel.unitNormal(direction), alpha);
      if (!maps.spread.empty()) maps.spread[at] = encodeSpread(glm::length(texel.normal) / texel.coverage);
      if (!maps.depth.empty()) maps.depth[at] = encodeHeight(texel.meanHeight());
    }
  }
}

void encodeFinish(const Image<Texel>& texels, const Image<FinishTexel>& finish, Rect area, Map map,
                  float white, Maps& maps) {
  for (int y = 0; y < area.size.y; ++y) {
    for (int x = 0; x < area.size.x; ++x) {
      const float coverage = texels[{x, y}].coverage;
      if (coverage == 0) continue;
      const glm::vec3 mean = finish[{x, y}][map] / (coverage * white);
      maps.finish[map][area.origin + glm::ivec2(x, y)] =
          encodeColor(isSrgb(map) ? SrgbTables::get().encode(mean) : mean, toByte(coverage));
    }
  }
}

template <class Pixel>
void fill(Image<Pixel>& image, Rect tile, Pixel value) {
  if (image.empty()) return;
  for (int y = tile.origin.y; y < tile.end().y; ++y)
    std::fill_n(&image[{tile.origin.x, y}], tile.size.x, value);
}

void clearTile(Maps& maps, Rect tile, glm::vec3 direction) {
  fill(maps.normal, tile, encodeNormal(direction, 0));
  fill(maps.depth, tile, encodeHeight(0));
}

Rgba8 uncovered(Rgba8 texel) {
  return {texel.r, texel.g, texel.b, 0};
}
uint16_t uncovered(uint16_t texel) {
  return texel;
}

// False if the tile is empty.
bool dilateTile(Maps& maps, Rect tile) {
  thread_local std::vector<UncoveredRun> runs;
  if (!findNearestCovered(maps.diffuse, tile, runs)) return false;
  for (const Map map : kAllMaps) {
    withMap(maps, map, [&](auto& image) {
      auto* const pixels = image.pixels.data();
      if (image.empty()) return;
      for (const UncoveredRun& run : runs)
        std::fill_n(pixels + run.first, run.count, uncovered(pixels[run.nearest]));
    });
  }
  return true;
}

}  // namespace

Maps bakeViews(const ShadedScene& shaded, const Framing& framing, const std::vector<bool>& chosen,
               int samples, const MapSet& wanted, ThreadPool& pool, const Progress& progress) {
  const Tiling& tiling = framing.tiling;
  Maps maps;
  pool.forEach(kAllMaps.size(), [&](size_t index) {
    const Map map = kAllMaps[index];
    if (wanted[map])
      withMap(maps, map, [&]<class Pixel>(Image<Pixel>& image) { image = Image<Pixel>(tiling.atlasSize()); });
  });

  const std::vector<Rect> pieces = shaded.piecesOf(tiling.tile, samples);
  const std::vector<View>& views = framing.views;
  const bool needsFinish = std::ranges::any_of(kFinishMaps, [&](Map map) { return wanted[map]; });
  PerMap<float> whites;
  for (const Map map : kFinishMaps) whites[map] = whiteOf(map, shaded.scene());
  std::atomic<size_t> piecesDone = 0;
  pool.forEach(tiling.layout.columns * static_cast<size_t>(tiling.layout.rows), [&](size_t index) {
    const Rect tile = tiling.rectOf(static_cast<int>(index));
    if (index >= views.size()) return clearTile(maps, tile, {0, 1, 0});  // A ring's spare tile.
    if (!chosen[index]) return;
    const View& view = views[index];
    const Camera camera = cameraFor(view, framing.frame, tiling.tile, samples);
    pool.forEach(pieces.size(), [&](size_t pieceIndex) {
      progress("baking", ++piecesDone, pieces.size() * views.size());
      const Rect piece = shaded.trimmed(camera, pieces[pieceIndex]);
      if (piece.size.x == 0) return;
      const Rect area{tile.origin + piece.origin, piece.size};
      Image<FinishTexel> finish;
      const Image<Texel>& texels = shaded.shadePiece(camera, piece, {needsFinish ? &finish : nullptr});
      encodePiece(texels, area, view.direction, maps);
      for (const Map map : kFinishMaps) {
        if (wanted[map]) encodeFinish(texels, finish, area, map, whites[map], maps);
      }
    });
    if (!dilateTile(maps, tile)) clearTile(maps, tile, view.direction);
  });
  return maps;
}

Maps bakeMaps(const ShadedScene& shaded, const Framing& framing, int samples, const MapSet& wanted,
              ThreadPool& pool, const Progress& progress) {
  Maps maps = bakeViews(shaded, framing, std::vector<bool>(framing.views.size(), true), samples, wanted, pool,
                        progress);
  if (std::ranges::none_of(maps.diffuse.pixels, [](Rgba8 texel) { return texel.a > 0; })) {
    throw Error(code::kNothingVisible, "no view shows anything",
                "check the materials' alpha, and that single-sided faces point at the views");
  }
  return maps;
}

}  // namespace impostor
