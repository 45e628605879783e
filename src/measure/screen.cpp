#include "measure/screen.h"

#include "image/filter.h"
#include "runtime/brightness.h"

namespace impostor {
namespace {

constexpr int kTruthSamples = 64;

// Unlit, and with a sun also lit.
std::pair<Picture, Picture> picturesOfMesh(const ShadedScene& mesh, const Sphere& frame, glm::dvec3 direction,
                                           std::optional<glm::vec3> sun, int size, int samples) {
  std::pair pictures{Picture(glm::ivec2(size)), sun ? Picture(glm::ivec2(size)) : Picture()};
  const View view = viewAlong(direction, frame.center, glm::dvec2(2 * frame.radius));
  const Camera camera = cameraFor(view, frame, glm::ivec2(size), samples);
  for (const Rect& whole : mesh.piecesOf(glm::ivec2(size), samples)) {
    const Rect piece = mesh.trimmed(camera, whole);
    if (piece.size.x == 0) continue;
    Image<glm::vec3> lit;
    const Image<Texel>& texels =
        mesh.shadePiece(camera, piece, sun ? Extras{.lit = &lit, .sun = *sun} : Extras());
    for (glm::ivec2 at(0); at.y < piece.size.y; ++at.y) {
      for (at.x = 0; at.x < piece.size.x; ++at.x) {
        pictures.first[piece.origin + at] = texels[at];
        if (sun) (pictures.second[piece.origin + at] = texels[at]).color = lit[at];
      }
    }
  }
  return pictures;
}

Picture halvedPicture(const Picture& picture) {
  return halved(picture.size, [&](const std::array<glm::ivec2, 4>& block) {
    Texel mean{};
    for (const glm::ivec2 at : block) {
      mean.color += picture[at].color / 4.0F;
      mean.coverage += picture[at].coverage / 4;
    }
    return mean;
  });
}

// Of luminance and of coverage.
glm::dvec2 sumsOf(const Picture& picture) {
  glm::dvec2 sums(0);
  for (const Texel& pixel : picture.pixels) sums += glm::dvec2(luminanceOf(pixel.color), pixel.coverage);
  return sums;
}

// Of the mesh's amount and the impostor's.
double mismatchOf(glm::dvec2 amounts) {
  return amounts[0] > 0 ? std::abs(amounts[1] / amounts[0] - 1) : 0;
}

}  // namespace

glm::dvec3 sunFor(glm::dvec3 direction, size_t index) {
  return directionAt(azimuthOf(direction) + kSunTurns[index % kSunTurns.size()], kSunElevation);
}

Truth truthOf(const ShadedScene& mesh, const Sphere& frame, glm::dvec3 direction, size_t index, int size) {
  const auto sunIndex = static_cast<int>(index % kSunTurns.size());
  Truth truth{direction, sunIndex, sunFor(direction, index), {}, {}};
  std::tie(truth.unlit, truth.lit[0]) =
      picturesOfMesh(mesh, frame, direction, truth.sun, size, kTruthSamples);
  for (int step = 1; step < kScreenSizes; ++step) {
    const Picture& larger = truth.lit[step - 1];
    truth.lit[step] =
        larger.size.x % 2 == 0
            ? halvedPicture(larger)
            : picturesOfMesh(mesh, frame, direction, truth.sun, sizeAfter(step, size), kTruthSamples).second;
  }
  return truth;
}

Picture unlitPictureOf(const ShadedScene& mesh, const Sphere& frame, glm::dvec3 direction, int size,
                       int samples) {
  return picturesOfMesh(mesh, frame, direction, std::nullopt, size, samples).first;
}

std::optional<Brightness> brightnessOf(const ShadedScene& mesh, const Framing& framing, const Maps& maps,
                                       ThreadPool& pool) {
  constexpr int kPixels = 76;  // A sparse pine then has about 3,000 samples from each elevation.
  if (maps.normal.empty()) return std::nullopt;
  return measureBrightness(
      framing.tiling.layout,
      [&](glm::dvec3 direction) { return unlitPictureOf(mesh, framing.frame, direction, kPixels, 1); }, pool);
}

PerSize<Picture> drawOnScreen(const DrawableAtlas& atlas, const Truth& truth, DrawMode mode) {
  PerSize<Picture> pictures;
  for (int step = 0; step < kScreenSizes; ++step)
    pictures[step] =
        pictureOfImpostor(atlas, truth.direction, truth.lit[step].size.x, mode, {truth.sun, kScreenSamples});
  return pictures;
}

ScreenErrors compareOnScreen(const Truth& truth, const PerSize<Picture>& drawn) {
  ScreenErrors found{truth.sunIndex, {}};
  for (int step = 0; step < kScreenSizes; ++step) {
    const glm::dmat2 sums = glm::transpose(glm::dmat2(sumsOf(truth.lit[step]), sumsOf(drawn[step])));
    found.sizes[step] = {compareColors(truth.lit[step], drawn[step]), sums[1], sums[0]};
  }
  return found;
}

double ScreenErrors::psnr() const {
  double sum = 0;
  for (const AtSize& size : sizes) sum += size.errors.psnr();
  return sum / kScreenSizes;
}

ScreenScore scoreOf(const std::vector<ScreenErrors>& byDirection) {
  ScreenScore score;
  for (int step = 0; step < kScreenSizes; ++step) {
    Errors errors;
    std::array<glm::dvec2, kSunTurns.size()> coverage{};
    std::array<glm::dvec2, kSunTurns.size()> luminance{};
    for (const ScreenErrors& direction : byDirection) {
      errors += direction.sizes[step].errors;
      coverage[direction.sunIndex] += direction.sizes[step].coverage;
      luminance[direction.sunIndex] += direction.sizes[step].luminance;
    }
    score.psnrBySize[step] = errors.psnr();
    score.psnr += errors.psnr() / kScreenSizes;
    score.area = std::max(score.area, mismatchOf(coverage[0] + coverage[1] + coverage[2]));
    for (size_t sun = 0; sun < kSunTurns.size(); ++sun)
      score.light = std::max(score.light, mismatchOf(luminance[sun] / glm::max(coverage[sun], 1e-9)));
  }
  score.worst = std::ranges::min_element(byDirection, {}, &ScreenErrors::psnr) - byDirection.begin();
  score.worstPsnr = byDirection[score.worst].psnr();
  return score;
}

}  // namespace impostor
