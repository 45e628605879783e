#include "runtime/brightness.h"

#include "atlas/view_blend.h"
#include "image/color.h"
#include "runtime/shader_core.h"

namespace impostor {
namespace {

constexpr std::array kBrightnessAzimuths{20.0, 92.0, 164.0, 236.0, 308.0};
constexpr double kUsualElevation = 22;  // The middle of those that impostors are judged from.
constexpr double kDegreesBelow = 20;    // As impostorCorrection() has it.

// A small part of a picture.
struct Speck {
  glm::vec3 meanNormal;
  float albedo;  // Its luminance, unlit.
  float coverage;
};

using Directions = std::array<glm::dvec3, kBrightnessAzimuths.size()>;

// What shows from each of some directions.
struct Specks {
  Directions directions;
  std::array<std::vector<Speck>, kBrightnessAzimuths.size()> bySide;

  template <class Value>
  [[nodiscard]] double meanOf(Value value) const {
    glm::dvec2 sums(0);
    for (size_t side = 0; side < bySide.size(); ++side) {
      for (const Speck& speck : bySide[side])
        sums += glm::dvec2(value(speck, side), 1) * static_cast<double>(speck.coverage);
    }
    return sums.y > 0 ? sums.x / sums.y : 0;
  }

  [[nodiscard]] double albedo() const {
    return meanOf([](const Speck& speck, size_t /*side*/) { return speck.albedo; });
  }
};

double usualElevationOf(const Layout& layout) {
  return layout.type == LayoutType::Ring ? layout.ring.elevation : kUsualElevation;
}

std::optional<double> lowestElevationOf(const Layout& layout) {
  if (layout.type == LayoutType::HemiOct) return 0;
  if (layout.type == LayoutType::Ring && layout.ring.elevation > kDegreesBelow - 90)
    return layout.ring.elevation;
  return std::nullopt;
}

// The mesh is measured from the directions of views, so that an export has the very same pictures to compare.
int viewNear(const Layout& layout, size_t side, double elevation) {
  return nearestOf(blendFor(layout, directionAt(kBrightnessAzimuths[side], elevation)))[0].view;
}

Directions directionsNear(const Layout& layout, double elevation, double degreesLower) {
  Directions directions{};
  for (size_t side = 0; side < directions.size(); ++side) {
    const glm::dvec3 ofView = viewDirection(layout, viewNear(layout, side, elevation));
    directions[side] = directionAt(azimuthOf(ofView), elevationOf(ofView) - degreesLower);
  }
  return directions;
}

// Engines give even a matte surface a highlight, which is most of the light from dark leaves against the sun.
// This is GGX at roughness 1, with Schlick's Fresnel term for a reflectance of 4%, in the units of
// matteLight().
float sheenOf(glm::vec3 normal, glm::vec3 sun, glm::vec3 eye) {
  const float lit = glm::dot(normal, sun);
  if (lit <= 0) return 0;
  const float grazing = 1 - glm::length(sun + eye) / 2;
  const float fresnel = 0.04F + 0.96F * grazing * grazing * grazing * grazing * grazing;
  return 0.9F * fresnel * 0.5F * lit / (lit + std::max(glm::dot(normal, eye), 0.0F));
}

// Under each of kSunTurns, as the shader lights the specks with this correction.
glm::dvec3 luminanceWith(const Specks& specks, glm::dvec3 correction) {
  const glsl::ShaderCore core{{}, {}};
  glm::dvec3 luminance;
  for (int turn = 0; turn < 3; ++turn) {
    std::array<glm::vec3, kBrightnessAzimuths.size()> eyes{};
    std::array<glm::vec3, kBrightnessAzimuths.size()> suns{};
    for (size_t side = 0; side < eyes.size(); ++side) {
      eyes[side] = specks.directions[side];
      suns[side] = directionAt(azimuthOf(specks.directions[side]) + kSunTurns[turn], kSunElevation);
    }
    luminance[turn] = specks.meanOf([&](const Speck& speck, size_t side) {
      glm::vec3 mean =
          speck.meanNormal + eyes[side] * static_cast<float>(correction.x) - glm::vec3(0, correction.y, 0);
      mean /= std::max(glm::length(mean), 1.0F);
      const glm::vec3 normal = core.impostorLitNormal(mean, suns[side]);
      const float facing = glm::dot(normal, suns[side]);
      return speck.albedo * (1 + correction.z) * matteLight(facing) +
             (facing > 1e-4F ? sheenOf(normal, suns[side], eyes[side]) : 0);
    });
  }
  return luminance;
}

Specks specksOfViews(const Layout& layout, double elevation, const Maps& level) {
  constexpr int kTexelsAcrossTile = 32;
  const glm::ivec2 tile = level.diffuse.size / glm::ivec2(layout.columns, layout.rows);
  const glm::ivec2 stride = glm::max(tile / kTexelsAcrossTile, 1);
  Specks specks{directionsNear(layout, elevation, 0), {}};
  for (size_t side = 0; side < specks.bySide.size(); ++side) {
    const glm::ivec2 corner = layout.cellOf(viewNear(layout, side, elevation)) * tile;
    for (glm::ivec2 at = stride / 2; at.y < tile.y; at.y += stride.y) {
      for (at.x = stride.x / 2; at.x < tile.x; at.x += stride.x) {
        const Rgba8 color = level.diffuse[corner + at];
        if (color.a == 0) continue;
        specks.bySide[side].push_back({decodeNormal(level.normal[corner + at]),
                                       luminanceOf(SrgbTables::get().decode(color)),
                                       static_cast<float>(color.a) / 255});
      }
    }
  }
  return specks;
}

// Levenberg-Marquardt on the relative errors. A weak pull towards `start` settles what the three suns leave
// open.
glm::dvec3 correctionFor(const Specks& specks, glm::dvec3 luminance, glm::dvec3 start, double mostGain) {
  constexpr int kSteps = 6;
  constexpr double kNudge = 0.02;
  constexpr double kPull = 0.01;
  const glm::dvec3 most(0.6, 0.6, mostGain);
  const glm::dvec3 weights(1, 1.4,
                           1);  // The sun at the side stands for both sides, so its square counts twice.
  const auto errorsWith = [&](glm::dvec3 change) {
    return weights * (1.0 - luminance / luminanceWith(specks, start + change));
  };
  const auto costOf = [](glm::dvec3 errors, glm::dvec3 change) {
    return glm::dot(errors, errors) + kPull * glm::dot(change, change);
  };
  glm::dvec3 change(0);
  glm::dvec3 errors = errorsWith(change);
  double damping = 0.1;
  for (int step = 0; step < kSteps; ++step) {
    glm::dmat3 slopes(kNudge);
    for (int part = 0; part < 3; ++part) slopes[part] = (errorsWith(change + slopes[part]) - errors) / kNudge;
    const glm::dmat3 curvature = glm::transpose(slopes) * slopes + glm::dmat3(kPull + damping);
    const glm::dvec3 tried =
        glm::clamp(change - glm::inverse(curvature) * (errors * slopes + kPull * change), -most, most);
    const glm::dvec3 triedErrors = errorsWith(tried);
    const bool isBetter = costOf(triedErrors, tried) < costOf(errors, change);
    damping *= isBetter ? 0.3 : 10;
    if (isBetter) std::tie(change, errors) = std::pair(tried, triedErrors);
  }
  return change;
}

}  // namespace

std::optional<Brightness> measureBrightness(const Layout& layout,
                                            const std::function<Image<Texel>(glm::dvec3)>& pictureFrom,
                                            ThreadPool& pool) {
  constexpr size_t kFewestSpecks = 100;  // From each side. Fewer would be mostly noise.
  std::vector<Specks> seen{{directionsNear(layout, usualElevationOf(layout), 0), {}}};
  if (const std::optional<double> lowest = lowestElevationOf(layout))
    seen.push_back({directionsNear(layout, *lowest, kDegreesBelow), {}});
  pool.forEach(seen.size() * kBrightnessAzimuths.size(), [&](size_t index) {
    Specks& specks = seen[index / kBrightnessAzimuths.size()];
    const size_t side = index % kBrightnessAzimuths.size();
    for (const Texel& texel : pictureFrom(specks.directions[side]).pixels) {
      if (texel.coverage > 0)
        specks.bySide[side].push_back(
            {texel.normal / texel.coverage, luminanceOf(texel.meanColor()), texel.coverage});
    }
  });
  const auto isUsable = [](const Specks& specks) {
    size_t count = 0;
    for (const std::vector<Speck>& side : specks.bySide) count += side.size();
    return count >= kFewestSpecks * specks.bySide.size() && specks.albedo() >= kLeastAlbedo;
  };
  if (!isUsable(seen[0])) return std::nullopt;
  Brightness found{seen[0].albedo(), luminanceWith(seen[0], glm::dvec3(0)), {}};
  if (seen.size() > 1 && isUsable(seen[1])) found.below = luminanceWith(seen[1], glm::dvec3(0));
  return found;
}

BrightnessMatch matchBrightness(const Layout& layout, const Brightness& ofMesh, const Maps& level) {
  // An error up to the first is the measure's own noise, and one from the second on is corrected in full.
  constexpr double kNoise = 0.04;
  constexpr double kSure = 0.1;
  // The shader adds the first to 1.5 times the second, and colour must stay above 0.
  constexpr double kMostUsualGain = 0.2;
  constexpr double kMostGainFromBelow = 0.5;
  BrightnessMatch match;
  const Specks usual = specksOfViews(layout, usualElevationOf(layout), level);
  if (usual.albedo() < kLeastAlbedo) return match;
  const double repainted = usual.albedo() / ofMesh.albedo;  // Users may edit the diffuse map.
  const glm::dvec3 plain = luminanceWith(usual, glm::dvec3(0));
  const glm::dvec3 errors = glm::abs(plain / (ofMesh.lit * repainted) - 1.0);
  const double share =
      std::clamp((std::max({errors.x, errors.y, errors.z}) - kNoise) / (kSure - kNoise), 0.0, 1.0);
  const glm::dvec3 wanted = glm::mix(plain, ofMesh.lit * repainted, share);
  // The shader's lighting is exact for flat surfaces, so on a model that is mostly those the difference is
  // noise.
  const bool isSpread =
      usual.meanOf([](const Speck& speck, size_t /*side*/) { return glm::length(speck.meanNormal); }) < 0.8;
  if (isSpread && share > 0) match.lighting = correctionFor(usual, wanted, glm::dvec3(0), kMostUsualGain);
  if (const std::optional<double> lowest = lowestElevationOf(layout); lowest && ofMesh.below) {
    Specks lowestViews = specksOfViews(layout, *lowest, level);
    if (lowestViews.albedo() < kLeastAlbedo) return match;
    lowestViews.directions = directionsNear(layout, *lowest, kDegreesBelow);
    match.underside =
        correctionFor(lowestViews, *ofMesh.below * repainted, match.lighting, kMostGainFromBelow);
  }
  return match;
}

}  // namespace impostor
