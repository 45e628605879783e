#include "export/crossed_cards.h"

#include <bit>
#include <utility>

#include "image/filter.h"
#include "image/nearest_covered.h"
#include "runtime/tracer.h"

namespace impostor {
namespace {

struct FacePicture {
  View view;
  Image<Texel> texels;
  Image<FinishTexel> finish;
};

// From -1 to 1 along the picture's right and up.
glm::dvec2 placeOnPicture(glm::dvec2 pixel, int side) {
  return (pixel * (2.0 / side) - 1.0) * glm::dvec2(1, -1);
}

// Linear, from a tap's u, v and mip level.
glm::vec3 finishAt(const DrawableAtlas& atlas, Map map, glm::vec4 tap) {
  return trilinearAt(tap.w, atlas.levels.size() - 1, [&](size_t level) {
    const Image<Rgba8>& image = atlas.levels[level].finish[map];
    return bilinearAt(glm::vec2(tap), image.size, [&](int64_t x, int64_t y) {
      const Rgba8 texel = image[glm::clamp(glm::ivec2(x, y), glm::ivec2(0), image.size - 1)];
      return isSrgb(map) ? SrgbTables::get().decode(texel) : glm::vec3(texel) / 255.0F;
    });
  });
}

FacePicture drawFace(const DrawableAtlas& atlas, glm::dvec3 direction, int side) {
  FacePicture picture{viewAlong(direction, {}, {}), Image<Texel>(glm::ivec2(side)),
                      Image<FinishTexel>(glm::ivec2(side))};
  Tracer(atlas, direction, side, atlas.mode)
      .forEachPixel(side, [&](glm::ivec2 at, const TracedPixel& traced) {
        picture.texels[at] = traced.texel;
        for (const Map map : kFinishMaps) {
          for (int slot = 0; slot < kTaps && atlas.has(map); ++slot)
            picture.finish[at][map] += finishAt(atlas, map, traced.taps[slot]) * traced.taps[slot].z;
        }
      });
  return picture;
}

// The line that the model stands along: x and z at the height of the frame's centre, and their slopes. Each
// row counts alike, so that a trunk has as much say as a crown.
struct Axis {
  glm::dvec3 middle{0};
  glm::dvec3 lean{0};
};

Axis axisOf(std::span<const FacePicture> uprights) {
  Axis axis;
  for (const FacePicture& picture : uprights) {
    const int side = picture.texels.size.x;
    glm::dmat2 moments(1e-6);  // Of 1 and the height. The start keeps an empty or flat picture solvable.
    glm::dvec2 sums(0);
    for (int row = 0; row < side; ++row) {
      glm::dvec3 sum(0);
      for (int column = 0; column < side; ++column) {
        sum += glm::dvec3(placeOnPicture(glm::dvec2(column, row) + 0.5, side), 1) *
               static_cast<double>(picture.texels[{column, row}].coverage);
      }
      if (sum.z < 0.5) continue;
      const glm::dvec2 terms(1, sum.y / sum.z);
      moments += glm::outerProduct(terms, terms);
      sums += terms * (sum.x / sum.z);
    }
    moments[1][1] += 0.01 * moments[0][0];  // A low model says little of its lean.
    const glm::dvec2 line = glm::inverse(moments) * sums * (2.0 / static_cast<double>(uprights.size()));
    axis.middle += picture.view.right * line[0];
    axis.lean += picture.view.right * line[1];
  }
  return axis;
}

double meanHeightOf(const FacePicture& picture) {
  glm::dvec2 sum(0, 1e-9);
  for (const Texel& texel : picture.texels.pixels) sum += glm::dvec2(texel.height, texel.coverage);
  return sum.x / sum.y;
}

CardFace faceOf(const FacePicture& picture, const Axis& axis, Rect tile, glm::ivec2 atlasSize) {
  const int side = tile.size.x;
  glm::ivec2 least(side / 2);
  glm::ivec2 most(side / 2);
  for (glm::ivec2 at(0); at.y < side; ++at.y) {
    for (at.x = 0; at.x < side; ++at.x) {
      if (picture.texels[at].coverage < 0.02F) continue;
      least = glm::min(least, glm::max(at - 1, 0));
      most = glm::max(most, glm::min(at + 2, side));
    }
  }
  const View& view = picture.view;
  CardFace face{view.direction, {}, {}};
  const std::array<glm::dvec2, 4> pixels{{{least.x, most.y}, most, {most.x, least.y}, least}};
  const double top = view.direction.y > 0.5 ? meanHeightOf(picture) : 0;
  for (size_t corner = 0; corner < pixels.size(); ++corner) {
    const glm::dvec2 place = placeOnPicture(pixels[corner], side);
    const double height = top + glm::dot(axis.middle + axis.lean * place.y, view.direction);
    face.corners[corner] = view.right * place.x + view.up * place.y + view.direction * height;
    face.uvs[corner] = (glm::dvec2(tile.origin) + pixels[corner]) / glm::dvec2(atlasSize);
  }
  return face;
}

Rgba8 encodeFaceTexel(const FacePicture& picture, glm::ivec2 at, Map map) {
  const Texel& texel = picture.texels[at];
  const View& view = picture.view;
  if (map == Map::Normal) {
    const glm::dvec3 normal(texel.unitNormal(view.direction));
    return encodeNormal(glm::vec3(normal * glm::dmat3(view.right, view.up, view.direction)), 255);
  }
  const glm::vec3 value = (map == Map::Diffuse ? texel.color : picture.finish[at][map]) / texel.coverage;
  return encodeColor(isSrgb(map) ? SrgbTables::get().encode(value) : value,
                     map == Map::Diffuse ? toByte(texel.coverage) : 255);
}

// Empty texels take their neighbours' values, so that an engine's mipmaps have no halo.
void paintTile(const FacePicture& picture, Rect tile, PerMap<Image<Rgba8>>& images) {
  for (glm::ivec2 at(0); at.y < tile.size.y; ++at.y) {
    for (at.x = 0; at.x < tile.size.x; ++at.x) {
      if (toByte(picture.texels[at].coverage) == 0) continue;
      for (const Map map : kAllMaps) {
        if (!images[map].empty()) images[map][tile.origin + at] = encodeFaceTexel(picture, at, map);
      }
    }
  }
  std::vector<UncoveredRun> runs;
  findNearestCovered(images[Map::Diffuse], tile, runs);
  for (const Map map : kAllMaps) {
    if (images[map].empty()) continue;
    for (const UncoveredRun& run : runs) {
      const Rgba8 nearest = images[map].pixels[run.nearest];
      std::fill_n(&images[map].pixels[run.first], run.count,
                  Rgba8(glm::u8vec3(nearest), map == Map::Diffuse ? 0 : 255));
    }
  }
}

}  // namespace

CrossedCards drawCrossedCards(const DrawableAtlas& atlas, int uprights, ThreadPool& pool) {
  const Layout& layout = atlas.manifest.framing.tiling.layout;
  const int sides = 2 * uprights;
  const int side = std::clamp(static_cast<int>(std::bit_ceil<unsigned>(atlas.inputs.switchPixels)), 32, 512);
  std::vector<FacePicture> pictures(sides + (layout.type != LayoutType::Ring || layout.ring.top ? 1 : 0));
  pool.forEach(pictures.size(), [&](size_t index) {
    const double azimuth = 360.0 * static_cast<double>(index) / sides;
    pictures[index] =
        drawFace(atlas, std::cmp_less(index, sides) ? directionAt(azimuth, 0) : glm::dvec3(0, 1, 0), side);
  });

  constexpr int kColumns = 3;
  const glm::ivec2 size = side * glm::ivec2(kColumns, (pictures.size() + kColumns - 1) / kColumns);
  CrossedCards cards;
  for (const Map map : {Map::Diffuse, Map::Normal, Map::Orm, Map::Emissive}) {
    if (atlas.has(map)) cards.images[map] = Image<Rgba8>(size);
  }
  const Axis axis = axisOf(std::span(pictures).first(sides));
  for (int index = 0; const FacePicture& picture : pictures) {
    const Rect tile{side * glm::ivec2(index % kColumns, index / kColumns), glm::ivec2(side)};
    cards.faces.push_back(faceOf(picture, axis, tile, size));
    paintTile(picture, tile, cards.images);
    ++index;
  }
  return cards;
}

}  // namespace impostor
