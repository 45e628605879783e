#include "runtime/card_reach.h"

#include "base/portable_math.h"
#include "runtime/tracer.h"

namespace impostor {
namespace {

constexpr int kPictures = 120;
constexpr double kProbeSpacing = 2.0 / 96;

void widen(Reach& reach, glm::dvec2 point) {
  for (int edge = 0; edge < kEdgeDirections; ++edge)
    reach[edge] = std::max(reach[edge], glm::dot(outwardNormal(edge), point));
}

Reach widest(const std::vector<Reach>& reaches) {
  Reach all{};
  for (const Reach& reach : reaches)
    std::ranges::transform(all, reach, all.begin(), [](double a, double b) { return std::max(a, b); });
  return all;
}

Reach widenedBy(Reach reach, double distance) {
  for (double& each : reach) each += distance;
  return reach;
}

// Of the ends of each row of a view's covered texels, so that no thin part can slip between samples.
Reach reachOfTexels(const DrawableAtlas& atlas, int index) {
  const Framing& framing = atlas.manifest.framing;
  const View& view = framing.views[index];
  const Rect tile = framing.tiling.rectOf(index);
  const glm::dvec3 shift = view.center - framing.frame.center;
  const glm::dvec2 center(glm::dot(shift, view.right), glm::dot(shift, view.up));
  const auto placeOf = [&](glm::dvec2 texel) {
    return (center + (texel / glm::dvec2(tile.size) - 0.5) * view.size * glm::dvec2(1, -1)) /
           framing.frame.radius;
  };
  Reach reach{};
  std::vector<glm::ivec2> ends(tile.size.y + 1, {tile.size.x, 0});  // Of the rows on both sides of each line.
  for (int y = 0; y < tile.size.y; ++y) {
    const Rgba8* row = &atlas.levels[0].diffuse[tile.origin + glm::ivec2(0, y)];
    int first = 0;
    int end = tile.size.x;
    while (first < end && row[first].a == 0) ++first;
    while (first < end && row[end - 1].a == 0) --end;
    for (int line = y; first < end && line <= y + 1; ++line)
      ends[line] = {std::min(ends[line][0], first), std::max(ends[line][1], end)};
  }
  for (int line = 0; line <= tile.size.y; ++line) {
    for (int side = 0; side < 2 && ends[line][0] < ends[line][1]; ++side) {
      // A point that is no further out than the middle of its neighbours is no corner of the hull.
      const bool isInner =
          line > 0 && line < tile.size.y && ends[line - 1][1] > 0 && ends[line + 1][1] > 0 &&
          (2 * side - 1) * (2 * ends[line][side] - ends[line - 1][side] - ends[line + 1][side]) <= 0;
      if (!isInner) widen(reach, placeOf({ends[line][side], line}));
    }
  }
  return reach;
}

// Out to the very limits of what a layout is meant to be seen from.
std::vector<glm::dvec3> servedDirections(const Layout& layout, int count) {
  constexpr double kBeyondViews = 10;
  double lowest = layout.type == LayoutType::HemiOct ? -kBeyondViews : -90;
  double highest = 90;
  if (layout.type == LayoutType::Ring) {
    lowest = std::max(layout.ring.elevation - kBeyondViews, -90.0);
    if (!layout.ring.top) highest = std::min(layout.ring.elevation + kBeyondViews, 90.0);
  }
  std::vector<glm::dvec3> directions = spiralOfDirections(count, lowest, highest, 0);
  // Outlines reach farthest at the ends of the range and from level, where equal areas put few directions.
  for (const double elevation : {lowest, std::clamp(0.0, lowest, highest), highest}) {
    const std::vector<glm::dvec3> round = spiralOfDirections(count / 5, std::clamp(elevation, -89.0, 89.0),
                                                             std::clamp(elevation, -89.0, 89.0), 0);
    directions.insert(directions.end(), round.begin(), round.end());
  }
  return directions;
}

// True if anything is drawn on the ring's outline. Those places widen `reach`.
bool probeRing(const Tracer& tracer, const Reach& ring, Reach& reach) {
  std::vector<glm::vec2> points;
  double due = 0;
  glm::dvec2 from = cornerOf(ring, kEdgeDirections - 1, kEdgeDirections);
  for (int edge = 0; edge < kEdgeDirections; ++edge) {
    const glm::dvec2 to = cornerOf(ring, edge, edge + 1);
    const double length = glm::distance(from, to);
    for (; due < length; due += kProbeSpacing) {
      const glm::dvec2 point = glm::mix(from, to, due / length);
      if (std::max(std::abs(point.x), std::abs(point.y)) <= 1) points.emplace_back(point);
    }
    due -= length;
    from = to;
  }
  bool found = false;
  tracer.forEachDrawn(points, [&](size_t index, const TracedPixel& traced) {
    if (toByte(traced.texel.coverage) == 0) return;
    widen(reach, points[index]);
    found = true;
  });
  return found;
}

// Between the views, pictures reach a little further than the texels. Follows them outwards, ring by ring.
Reach reachOfPictures(const DrawableAtlas& atlas, glm::dvec3 direction, const Reach& ofTexels) {
  Reach reach = ofTexels;
  for (const DrawMode mode :
       {DrawMode::Blend, DrawMode::Parallax, DrawMode::March}) {  // Blend holds Nearest.
    if (needsDepth(mode) && !atlas.has(Map::Depth)) continue;
    const Tracer tracer(atlas, direction, 0, mode);
    Reach ring = widenedBy(reach, kProbeSpacing);
    while (probeRing(tracer, ring, reach)) ring = widenedBy(ring, kProbeSpacing);
  }
  return reach;
}

}  // namespace

glm::dvec2 outwardNormal(int edge) {
  static const auto normals = [] {
    std::array<glm::dvec2, kEdgeDirections> all{};
    for (int each = 0; each < kEdgeDirections; ++each)
      all[each] = {cosDegrees(360.0 * each / kEdgeDirections), sinDegrees(360.0 * each / kEdgeDirections)};
    return all;
  }();
  return normals[edge % kEdgeDirections];
}

glm::dvec2 cornerOf(const Reach& reach, int first, int second) {
  const glm::dmat2 normals(outwardNormal(first), outwardNormal(second));
  return glm::dvec2(reach[first % kEdgeDirections], reach[second % kEdgeDirections]) * glm::inverse(normals);
}

Reach reachOf(const DrawableAtlas& atlas, ThreadPool& pool) {
  const Layout& layout = atlas.manifest.framing.tiling.layout;
  std::vector<Reach> reaches(layout.viewCount());
  pool.forEach(reaches.size(),
               [&](size_t view) { reaches[view] = reachOfTexels(atlas, static_cast<int>(view)); });
  const Reach ofTexels = widest(reaches);
  const std::vector<glm::dvec3> directions = servedDirections(layout, kPictures);
  reaches.resize(directions.size());
  pool.forEach(directions.size(),
               [&](size_t index) { reaches[index] = reachOfPictures(atlas, directions[index], ofTexels); });
  return widenedBy(widest(reaches),
                   1.5 * kProbeSpacing);  // For what lies between the probes, and between the directions.
}

}  // namespace impostor
