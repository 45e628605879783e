#include "runtime/tracer.h"

#include "runtime/shader_core.h"

namespace impostor {
namespace {

// In frame radii from the frame's centre, so that distance from the origin costs no precision.
ShaderVectors vectorsFor(const DrawableAtlas& atlas, DrawMode mode) {
  ShaderVectors vectors = atlas.inputs.vectors;
  vectors[ShaderVector::Frame] = {0, 0, 0, 1};
  vectors[ShaderVector::Pivot] = {0, 0, 0, 0};
  vectors[ShaderVector::Style].x = static_cast<int>(mode);
  return vectors;
}

std::unique_ptr<glsl::ShaderCore> coreOf(const DrawableAtlas& atlas, const ShaderVectors& vectors) {
  return std::make_unique<glsl::ShaderCore>(glsl::ShaderCore{vectors, &atlas.inputs.frames});
}

BoundLevels textureOf(const DrawableAtlas& atlas, Map map) {
  BoundLevels texture{{}, {}, isSrgb(map) ? SrgbTables::get().decoded() : nullptr};
  for (const Maps& level : atlas.levels) {
    if (!hasMap(level, map)) continue;
    if (map == Map::Depth) texture.heights.push_back(&level.depth);
    if (map != Map::Depth) texture.colors.push_back(&imageIn<Rgba8>(level, map));
  }
  return texture;
}

// What the vertex stage gives for a point of the card.
struct CardCorner {
  glm::vec2 onPicture;
  glm::mat4 starts, rates;
};

}  // namespace

Tracer::Tracer(const DrawableAtlas& atlas, glm::dvec3 direction, int size, DrawMode mode)
    : Tracer(atlas, direction, vectorsFor(atlas, mode),
             atlas.isMaster || size == 0 ? 0 : 2 / static_cast<float>(size)) {}

Tracer Tracer::atLevel(const DrawableAtlas& atlas, glm::dvec3 direction, double level) {
  ShaderVectors vectors = vectorsFor(atlas, atlas.mode);
  vectors[ShaderVector::Style].w = static_cast<int>(AlphaDrawing::Test);
  const auto core = coreOf(atlas, vectors);
  CardCorner corner{};
  glm::vec3 point;
  // A level rises by nearly one for each doubling of the pixel, so a few corrections find the size.
  float pixelSize = 1.0F / 16;
  for (int correction = 0; correction < 4; ++correction) {
    core->impostorCorner(glm::vec2(0.5), glm::vec4(direction, 0), pixelSize, point, corner.starts,
                         corner.rates);
    pixelSize *= glsl::exp2(static_cast<float>(level) - corner.starts[3].w);
  }
  return {atlas, direction, vectors, pixelSize};
}

Tracer::Tracer(const DrawableAtlas& atlas, glm::dvec3 direction, const ShaderVectors& vectors,
               float pixelSize)
    : atlas_(atlas), core_(coreOf(atlas, vectors)) {
  const View camera = viewAlong(direction, {}, {});
  const glm::vec4 eye(direction, 0);
  const auto cornerAt = [&](glm::dvec2 offset) {
    CardCorner corner{};
    glm::vec3 point;
    core_->impostorCorner(0.5 + offset * glm::dvec2(0.5, -0.5), eye, pixelSize, point, corner.starts,
                          corner.rates);
    corner.onPicture = {glm::dot(point, glm::vec3(camera.right)), glm::dot(point, glm::vec3(camera.up))};
    return corner;
  };
  const CardCorner middle = cornerAt({0, 0});
  const CardCorner right = cornerAt({1, 0});
  const CardCorner top = cornerAt({0, 1});
  rays_ = {vectors,
           textureOf(atlas, Map::Diffuse),
           textureOf(atlas, Map::Normal),
           textureOf(atlas, atlas.settings.packsDepth ? Map::Normal : Map::Depth),
           direction,
           core_->impostorCorrection(eye),
           middle.starts,
           (right.starts - middle.starts) / right.onPicture.x,
           (top.starts - middle.starts) / top.onPicture.y,
           middle.rates};
  for (const glm::dvec2& corner : atlas.card.outline)
    outline_.push_back(cornerAt(corner / atlas.manifest.framing.frame.radius).onPicture);
}

Tracer::~Tracer() = default;

std::array<WeightedView, kTaps> Tracer::views() const {
  const Layout& layout = atlas_.manifest.framing.tiling.layout;
  std::array<WeightedView, kTaps> views{};
  for (int tap = 0; tap < kTaps; ++tap) {
    const glm::ivec2 cell(glm::vec2(rays_.rates[tap].z, rays_.rates[tap].w) *
                          glm::vec2(layout.columns, layout.rows));
    // A ring's top may be absent.
    views[tap] = {std::min(cell.y * layout.columns + cell.x, layout.viewCount() - 1), rays_.starts[3][tap]};
  }
  return views;
}

float Tracer::alphaOf(const TracedPixel& traced, glm::ivec2 pixel, int samples) const {
  return core_->impostorAlpha(traced.texel.coverage, traced.taps, static_cast<float>(samples),
                              core_->impostorDither(glm::vec2(pixel) + 0.5F));
}

float Tracer::facing(glm::vec3 meanNormal, glm::vec3 sun) const {
  return core_->impostorFacing(meanNormal, sun);
}

glm::ivec2 Tracer::columnsOnCard(int row, int size) const {
  const double y = 1 - (row + 0.5) * 2 / size;
  glm::dvec2 ends(1, -1);
  for (glm::dvec2 from = outline_.back(); const glm::dvec2 to : outline_) {
    if ((from.y < y) != (to.y < y))
      ends[from.y < y ? 1 : 0] = glm::mix(from.x, to.x, (y - from.y) / (to.y - from.y));
    from = to;
  }
  return glm::ceil((glm::clamp(ends, -1.0, 1.0) + 1.0) * (size / 2.0) - 0.5);
}

}  // namespace impostor
