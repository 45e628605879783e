#include "runtime/shader_inputs.h"

#include "base/portable_math.h"
#include "runtime/runtime_atlas.h"

namespace impostor {
namespace {

// Each view's centre along its right and up, and its size, in frame radii.
std::vector<glm::dvec4> framesOfViews(const Framing& framing) {
  std::vector<glm::dvec4> frames;
  for (const View& view : framing.views) {
    const glm::dvec3 shift = view.center - framing.frame.center;
    frames.push_back(glm::dvec4(glm::dot(shift, view.right), glm::dot(shift, view.up), view.size) /
                     framing.frame.radius);
  }
  return frames;
}

Rgba8 packPair(glm::dvec2 fractions) {
  const glm::ivec2 steps(glm::clamp(fractions * 65535.0 + 0.5, 1.0, 65535.0));
  return {steps.x >> 8, steps.x & 255, steps.y >> 8, steps.y & 255};
}

Image<Rgba8> framesTexture(const Layout& layout, const std::vector<glm::dvec4>& frames, double scale) {
  Image<Rgba8> image(sizeOfFrames(layout));
  for (size_t view = 0; view < frames.size(); ++view) {
    image.pixels[2 * view] = packPair(glm::dvec2(frames[view]) / (2 * scale) + 0.5);
    image.pixels[2 * view + 1] = packPair(glm::dvec2(frames[view].z, frames[view].w) / scale);
  }
  return image;
}

}  // namespace

std::vector<View> viewsOfFrames(const Image<Rgba8>& frames, double scale, const Layout& layout,
                                const Sphere& frame) {
  const auto pairAt = [&](int texel) {
    const glm::dvec4 bytes(frames.pixels[texel]);
    return glm::dvec2(256 * bytes.r + bytes.g, 256 * bytes.b + bytes.a) / 65535.0;
  };
  std::vector<View> views;
  for (int index = 0; index < layout.viewCount(); ++index) {
    View& view = views.emplace_back(
        viewAlong(viewDirection(layout, index), frame.center, pairAt(2 * index + 1) * scale * frame.radius));
    const glm::dvec2 shift = (2.0 * pairAt(2 * index) - 1.0) * scale * frame.radius;
    view.center += view.right * shift.x + view.up * shift.y;
  }
  return views;
}

std::vector<std::string> tableColumns() {
  std::vector<std::string> columns(kVectorNames.begin(), kVectorNames.end());
  for (const MapKind& kind : kMapKinds) {
    if (!kind.sampler.empty()) columns.push_back(std::string(kind.sampler) + "Place");
  }
  columns.insert(columns.end(), {"impostorFramesPlace", "impostorSwitch"});
  return columns;
}

ShaderInputs shaderInputsFor(const AtlasDescription& atlas) {
  const Manifest& manifest = atlas.manifest;
  const Framing& framing = manifest.framing;
  const RuntimeSettings& settings = atlas.settings;
  const Layout& layout = framing.tiling.layout;
  const std::vector<glm::dvec4> frames = framesOfViews(framing);
  double scale = 1;
  double texelsPerRadius = 0;
  for (const glm::dvec4& view : frames) {
    scale = std::max({scale, view.z, view.w});
    texelsPerRadius += std::min(framing.tiling.tile.x / view.z, framing.tiling.tile.y / view.w) /
                       static_cast<double>(frames.size());
  }
  const auto oneIf = [](bool holds) { return holds ? 1.0 : 0.0; };
  const bool hasDepth = atlas.has(Map::Depth);
  const AlphaDrawing alpha = settings.alpha == AlphaDrawing::AsBaked ? AlphaDrawing::Test : settings.alpha;
  const Sphere& frame = framing.frame;
  const glm::dvec3 extent = glm::max(manifest.bounds.max - frame.center, frame.center - manifest.bounds.min);
  ShaderVectors vectors;
  vectors[ShaderVector::Frame] = {frame.center, frame.radius};
  vectors[ShaderVector::Pivot] = {framing.pivot, 0};
  vectors[ShaderVector::Extent] = {glm::min(extent / frame.radius, 1.0), 0};
  vectors[ShaderVector::Grid] = {static_cast<int>(layout.type), layout.columns, layout.rows, 0};
  vectors[ShaderVector::Ring] = {layout.ring.count, layout.ring.elevation / kDegreesPerRadian,
                                 oneIf(layout.ring.top), 0};
  vectors[ShaderVector::Tile] = {framing.tiling.tile, atlas.levelCount - 1, scale};
  vectors[ShaderVector::DepthChannel] = {oneIf(hasDepth && !settings.packsDepth), 0, 0,
                                         oneIf(settings.packsDepth)};
  vectors[ShaderVector::Maps] = {oneIf(atlas.has(Map::Normal)), oneIf(atlas.has(Map::Orm)),
                                 oneIf(atlas.has(Map::Emissive)) * manifest.emissiveStrength,
                                 oneIf(atlas.has(Map::Translucency))};
  const UniformFinish& finish = manifest.finish;
  vectors[ShaderVector::Finish] = {1, finish.roughness, finish.metalness, oneIf(finish.isUnlit)};
  vectors[ShaderVector::Emission] = {finish.emission, 0};
  vectors[ShaderVector::Cutoffs] = glm::dvec4(settings.alphaCutoff);
  vectors[ShaderVector::Lighting] = vectors[ShaderVector::Underside] = glm::dvec4(0);
  constexpr double kSwayOfLimpest = 0.1;  // In heights, for a wind of 1.
  const Plant& plant = manifest.plant;
  const double height = std::max(manifest.bounds.max.y - manifest.bounds.min.y, 0.01 * frame.radius);
  vectors[ShaderVector::Sway] = {manifest.bounds.min.y, height, kSwayOfLimpest * (1 - plant.stiffness),
                                 3 * plant.levelness - 1};
  vectors[ShaderVector::Foliage] = {plant.foliageWeights, plant.foliageBias};
  vectors[ShaderVector::Style] = {static_cast<int>(atlas.mode), 0, oneIf(manifest.fitted.has_value()),
                                  static_cast<int>(alpha)};
  return {vectors, framesTexture(layout, frames, scale),
          manifest.fitted ? manifest.fitted->screenSize
                          : static_cast<int>(std::clamp(2 * texelsPerRadius + 0.5, 1.0, 1e6))};
}

}  // namespace impostor
