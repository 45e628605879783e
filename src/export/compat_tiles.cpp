#include "export/compat.h"

#include "image/nearest_covered.h"

namespace impostor {
namespace {

// Which of our views fills a cell of their image. Unity's x runs the other way, as its glTF importers have
// it.
int sourceView(const Layout& layout, glm::ivec2 cell, Target target) {
  const int last = layout.columns - 1;
  if (target != Target::CompatGodot) cell.y = last - cell.y;
  if (target == Target::CompatImp)
    cell = layout.type == LayoutType::Oct ? glm::ivec2(last - cell.x, cell.y)
                                          : glm::ivec2(last - cell.y, cell.x);
  return cell.y * layout.columns + cell.x;
}

// Near a pole, they take another axis for up.
View withTheirAxes(View view, Target target) {
  if (target == Target::CompatImp || std::abs(view.direction.y) <= 0.999) return view;
  const glm::dvec3 up = target == Target::CompatGodot ? glm::dvec3(0, 0, 1) : glm::dvec3(-1, 0, 0);
  view.right = glm::normalize(glm::cross(up, view.direction));
  view.up = glm::cross(view.direction, view.right);
  return view;
}

struct SourceTexel {
  Rgba8 diffuse;
  glm::vec3 normal;
  float height;  // As a share of their frame's width, from -0.5 to 0.5.
  Rgba8 orm;
};

void storeTexel(const SourceTexel& texel, const View& view, Target target, glm::ivec2 at,
                PerMap<Image<Rgba8>>& images) {
  const glm::vec3 inView = texel.normal * glm::mat3(view.right, view.up, view.direction);
  images[Map::Diffuse][at] = texel.diffuse;
  if (target == Target::CompatGodot) {
    images[Map::Normal][at] = encodeNormal(inView * glm::vec3(-1, 1, 1), 255);
    images[Map::Depth][at] = encodeColor(glm::vec3(0.5F - texel.height), 255);
    images[Map::Orm][at] = {glm::u8vec3(texel.orm), 255};
    return;
  }
  images[Map::Normal][at] = encodeNormal(
      target == Target::CompatImp ? texel.normal * glm::vec3(-1, 1, 1) : inView, toByte(0.5F + texel.height));
  if (target == Target::CompatImp) return;
  const SrgbTables& srgb = SrgbTables::get();
  const glm::vec3 linear(srgb.decode(texel.diffuse.r), srgb.decode(texel.diffuse.g),
                         srgb.decode(texel.diffuse.b));
  images[Map::Diffuse][at] =
      encodeColor(linear * (static_cast<float>(texel.diffuse.a) / 255), texel.diffuse.a);
}

// Alpha becomes the signed distance to the alpha-tested outline: 0.5 on it, and 1 four texels inside.
void makeDistanceField(Image<Rgba8>& diffuse, Rect tile, double cutoff) {
  constexpr float kTexelsPerUnit = 8;
  std::array<Image<Rgba8>, 2> sides{Image<Rgba8>(tile.size), Image<Rgba8>(tile.size)};  // Outside, inside.
  const auto sideOf = [&](glm::ivec2 at) { return diffuse[tile.origin + at].a >= 255 * cutoff ? 1 : 0; };
  for (int y = 0; y < tile.size.y; ++y) {
    for (int x = 0; x < tile.size.x; ++x) sides[sideOf({x, y})][{x, y}].a = 1;
  }
  const auto placeOf = [&](int index) { return glm::ivec2(index % tile.size.x, index / tile.size.x); };
  std::vector<UncoveredRun> runs;
  for (const int other : {0, 1}) {
    findNearestCovered(sides[other], {{0, 0}, tile.size}, runs);
    for (const UncoveredRun& run : runs) {
      for (int index = run.first; index < run.first + run.count; ++index) {
        const float distance =
            glm::distance(glm::vec2(placeOf(run.nearest)), glm::vec2(placeOf(index))) - 0.5F;
        diffuse[tile.origin + placeOf(index)].a =
            toByte(0.5F + (other == 0 ? distance : -distance) / kTexelsPerUnit);
      }
    }
  }
}

}  // namespace

PerMap<Image<Rgba8>> repackTiles(const Manifest& manifest, const Maps& maps, const ExportSettings& settings,
                                 ThreadPool& pool) {
  const Framing& framing = manifest.framing;
  const Rgba8 evenOrm = encodeColor({1, manifest.finish.roughness, manifest.finish.metalness}, 255);
  const Tiling& tiling = framing.tiling;
  const Target target = settings.target;
  PerMap<Image<Rgba8>> images;
  images[Map::Diffuse] = images[Map::Normal] = Image<Rgba8>(tiling.atlasSize());
  if (target == Target::CompatGodot) images[Map::Depth] = images[Map::Orm] = images[Map::Diffuse];

  pool.forEach(framing.views.size(), [&](size_t index) {
    const Rect tile = tiling.rectOf(static_cast<int>(index));
    const int source = sourceView(tiling.layout, tiling.layout.cellOf(static_cast<int>(index)), target);
    const View& ours = framing.views[source];
    const View theirs = withTheirAxes(ours, target);
    const glm::dmat2 turn =
        glm::transpose(glm::dmat2x3(ours.right, -ours.up)) * glm::dmat2x3(theirs.right, -theirs.up);
    const glm::dvec2 middle = glm::dvec2(tile.size - 1) / 2.0;
    for (int y = 0; y < tile.size.y; ++y) {
      for (glm::ivec2 at(0, y); at.x < tile.size.x; ++at.x) {
        const glm::ivec2 turned(glm::round(middle + turn * (glm::dvec2(at) - middle)));
        const glm::ivec2 from =
            tiling.rectOf(source).origin + glm::clamp(turned, glm::ivec2(0), tile.size - 1);
        const auto height =
            static_cast<float>(decodeHeight(maps.depth[from]) * framing.frame.radius / ours.size.x);
        storeTexel({maps.diffuse[from], decodeNormal(maps.normal[from]), height,
                    maps.finish[Map::Orm].empty() ? evenOrm : maps.finish[Map::Orm][from]},
                   theirs, target, tile.origin + at, images);
      }
    }
    if (target == Target::CompatImp)
      makeDistanceField(images[Map::Diffuse], tile, settings.runtime.alphaCutoff);
  });
  return images;
}

}  // namespace impostor
