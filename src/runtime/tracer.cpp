#include "runtime/tracer.h"

#include "runtime/shader_core.h"

namespace impostor {
namespace {

// In frame radii from the frame's centre, so that distance from the origin costs no precision.
glsl::ShaderCore coreFor(const RuntimeAtlas& atlas, DrawMode mode) {
  ShaderVectors vectors = atlas.inputs.vectors;
  vectors[ShaderVector::Frame] = {0, 0, 0, 1};
  vectors[ShaderVector::Style].x = static_cast<int>(mode);
  glsl::ShaderCore core{vectors, {}, {}, {}, {}};
  const auto bind = [&](glsl::Sampler& sampler, Map map) {
    for (const Maps& level : atlas.levels) {
      if (hasMap(level, map))
        withMap(level, map, [&](const auto& image) { sampler.addLevel(image, isSrgb(map)); });
    }
  };
  bind(core.impostorDiffuse, Map::Diffuse);
  bind(core.impostorNormal, Map::Normal);
  bind(core.impostorDepth, atlas.settings.packsDepth ? Map::Normal : Map::Depth);
  core.impostorFrames.addLevel(atlas.inputs.frames, false);
  return core;
}

}  // namespace

Tracer::Tracer(const RuntimeAtlas& atlas, glm::dvec3 direction, int size, DrawMode mode)
    : atlas_(atlas),
      core_(std::make_unique<glsl::ShaderCore>(coreFor(atlas, mode))),
      pixelSize_(atlas.isMaster || size == 0 ? 0 : 2 / static_cast<float>(size)) {
  const View camera = viewAlong(direction, {}, {});
  axes_ = glm::dmat3(camera.right, camera.up, direction);
  const glm::vec4 eye(axes_[2], 0);
  core_->impostorCardRays(axes_[0], eye, startsByX_, rates_);
  core_->impostorCardRays(axes_[1], eye, startsByY_, rates_);
  core_->impostorCardRays(glm::vec3(0), eye, starts_, rates_);
  startsByX_ -= starts_;
  startsByY_ -= starts_;
}

Tracer::~Tracer() = default;

TracedPixel Tracer::trace(glm::vec2 at) const {
  TracedPixel traced{};
  glm::vec4 color;
  glm::vec3 normal;
  float along = 0;
  traced.taps = core_->impostorTrace(starts_ + startsByX_ * at.x + startsByY_ * at.y, rates_, axes_[2],
                                     core_->impostorChord(glm::vec3(at, 0), {0, 0, 1}), pixelSize_, color,
                                     normal, along, traced.weights);
  // An export's inputs may have been edited to anything.
  if (!std::isfinite(color.r + color.g + color.b + color.a + along)) return {};
  traced.texel = {glm::vec3(color) * color.a, color.a, normal * color.a, along * color.a};
  return traced;
}

glm::vec4 Tracer::weightsOfAlphas(const TracedPixel& traced) const {
  glm::vec4 weights = traced.weights;
  for (int slot = 0; slot < 4; ++slot) {
    const glm::vec4 tap = traced.taps[slot];
    const float alpha = weights[slot] > 0 ? core_->impostorDiffuse.at(glm::vec2(tap), tap.w).a : 0;
    if (alpha > 0) weights[slot] = std::min(tap.z / alpha, 1.0F);
  }
  return weights;
}

float Tracer::alphaOf(const TracedPixel& traced, glm::ivec2 pixel, int samples) const {
  return core_->impostorAlpha(traced.texel.coverage, traced.taps, static_cast<float>(samples),
                              core_->impostorDither(glm::vec2(pixel) + 0.5F));
}

float Tracer::facing(glm::vec3 meanNormal, glm::vec3 sun) const {
  return core_->impostorFacing(meanNormal, sun);
}

glm::ivec2 Tracer::columnsOnCard(int row, int size) const {
  const double radius = atlas_.manifest.framing.frame.radius;
  const double y = (1 - (row + 0.5) * 2 / size) * radius;
  glm::dvec2 ends(radius, -radius);
  for (glm::dvec2 from = atlas_.card.outline.back(); const glm::dvec2& to : atlas_.card.outline) {
    if ((from.y < y) != (to.y < y))
      ends[from.y < y ? 1 : 0] = glm::mix(from.x, to.x, (y - from.y) / (to.y - from.y));
    from = to;
  }
  return glm::ceil((glm::clamp(ends / radius, -1.0, 1.0) + 1.0) * (size / 2.0) - 0.5);
}

}  // namespace impostor
