#include "runtime/picture.h"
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

bool isOnCard(const Card& card, glm::dvec2 point) {
  for (glm::dvec2 from = card.outline.back(); const glm::dvec2& to : card.outline) {
    if (glm::determinant(glm::dmat2(to - from, point - from)) < 0) return false;
    from = to;
  }
  return true;
}

}  // namespace

Picture pictureOfImpostor(const RuntimeAtlas& atlas, glm::dvec3 direction, int size, DrawMode mode) {
  if (atlas.isMaster) return pictureOfMaps(atlas.manifest.framing, atlas.levels[0], direction, size, mode);
  const glsl::ShaderCore core = coreFor(atlas, mode);
  const View camera = viewAlong(direction, {}, {});
  const double pixelSize = 2.0 / size;
  Picture picture{glm::ivec2(size)};
  for (int y = 0; y < size; ++y) {
    for (int x = 0; x < size; ++x) {
      const glm::dvec2 at((x + 0.5) * pixelSize - 1, 1 - (y + 0.5) * pixelSize);
      if (!isOnCard(atlas.card, at * atlas.manifest.framing.frame.radius)) continue;
      glm::vec4 color;
      glm::vec3 normal;
      glm::vec3 position;
      core.impostorDraw(camera.right * at.x + camera.up * at.y, glm::vec4(direction, 0),
                        static_cast<float>(pixelSize), glm::mat4(1), color, normal, position);
      const float coverage = atlas.settings.alphaCutoff ? glm::step(core.impostorMaps.w, color.a) : color.a;
      picture[{x, y}] = {glm::vec3(color) * coverage, coverage, normal * (core.impostorMaps.x * coverage),
                         glm::dot(position, glm::vec3(direction)) * coverage};
    }
  }
  return picture;
}

}  // namespace impostor
