#include "optimize/texel_pyramid.h"

namespace impostor {
namespace {

constexpr std::array kFittedMaps{Map::Diffuse, Map::Normal, Map::Spread};

struct Effort {
  int pictures;
  int colorSteps;
  int normalSteps;
};

// More steps would fit the noise of the training pixels. With many views, twice the pictures gain 0.15 dB,
// which is kept where the aim is the best picture at any cost.
Effort effortFor(const Layout& layout, const QualitySettings& quality, bool isQuick) {
  const int views = layout.viewCount();
  if (isQuick) return {std::max(5 * views / 4, 48), 2, 2};
  if (views <= 144) return {std::max(5 * views, 96), 7, 7};
  if (quality.mode == DrawMode::March || quality.gates.minPsnr) return {std::max(4 * views, 720), 5, 4};
  return {std::max(3 * views / 2, 576), 3, 3};
}

// A fit of a solid costs twice that of foliage, and gains half as much.
bool isMostlySolid(const Image<Rgba8>& diffuse) {
  const auto countFrom = [&](int least) {
    return std::ranges::count_if(diffuse.pixels, [=](Rgba8 texel) { return texel.a >= least; });
  };
  return 2 * countFrom(255) > countFrom(1);
}

// The plain average's weight, as if it were this many more pixels that each saw the texel alone.
constexpr float kPriorPixels = 0.4F;

float sumOfColor(Rgba color) {
  return color[0] + color[1] + color[2];
}

Rgba fractionsOf(Rgba8 bytes) {
  return __builtin_convertvector(TapInts{bytes.r, bytes.g, bytes.b, bytes.a}, Rgba) * (1.0F / 255);
}

// What is fitted says where each texel starts, how firmly it is held there, and what it may become. For a
// pixel, it adds the gradient of half the squared error, and a bound on the curvature that treats each texel
// apart, as in the separable surrogates of tomography. Dividing by that gives steps that do not overshoot.

// Linear colour and straight alpha, judged in sRGB.
class ColorFit {
 public:
  static constexpr int kSizes = kScreenSizes;

  explicit ColorFit(Image<Rgba8>& diffuse) : diffuse_(diffuse) {}

  [[nodiscard]] Rgba average(size_t index) const {
    const Rgba8 texel = diffuse_.pixels[index];
    return Rgba{srgb_.decode(texel.r), srgb_.decode(texel.g), srgb_.decode(texel.b),
                static_cast<float>(texel.a) / 255};
  }

  [[nodiscard]] Rgba priorWeight(size_t index) const {
    const Rgba slope = srgbSlope(average(index), fractionsOf(diffuse_.pixels[index]));
    return withAlpha(slope * slope, 2);
  }

  [[nodiscard]] Rgba allowed(size_t index, Rgba value) const {
    return least(value > 0 ? value : Rgba{}, Rgba{1, 1, 1, diffuse_.pixels[index].a > 0 ? 1.0F : 0.0F});
  }

  void addGradient(const auto& blend, const TrainingPixel& pixel, float weight, Pyramid& field) const {
    const Rgba mean = blend.mean();
    const Rgba encoded = encodedOf(mean);
    const Rgba error = (encoded * mean[3] - fractionsOf(pixel.color)) * weight;
    const Rgba byColor = error * srgbSlope(mean, encoded);
    const float byCoverage = error[3] + sumOfColor(error * encoded);
    blend.scatter(field, [&](Rgba value) {
      return withAlpha(byColor * value[3], byCoverage + sumOfColor(byColor * (value - mean)));
    });
  }

  void addCurvature(const auto& blend, const TrainingPixel& /*pixel*/, float weight, Pyramid& field) const {
    const Rgba mean = blend.mean();
    const Rgba encoded = encodedOf(mean);
    const Rgba slope = srgbSlope(mean, encoded);
    blend.scatter(field, [&](Rgba value) {
      return withAlpha(slope * slope * (value[3] * mean[3]), 1 + sumOfColor(encoded * encoded)) * weight;
    });
  }

  void store(size_t index, Rgba value) const {
    diffuse_.pixels[index] =
        encodeColor(srgb_.encode(glm::vec3(value[0], value[1], value[2])), toByte(value[3]));
  }

 private:
  [[nodiscard]] Rgba encodedOf(Rgba linear) const {
    return Rgba{srgb_.encode(linear[0]), srgb_.encode(linear[1]), srgb_.encode(linear[2]), 1};
  }

  // The slope of the sRGB curve, given a point on it.
  static Rgba srgbSlope(Rgba linear, Rgba encoded) {
    return least((encoded + 0.055F) / (2.4F * linear + 1e-6F), Rgba{} + 12.92F);
  }

  const SrgbTables& srgb_ = SrgbTables::get();
  Image<Rgba8>& diffuse_;
};

// The mean normal, so that no one sun is favoured. Its error counts by the pixel's brightness.
class NormalFit {
 public:
  static constexpr int kSizes = 1;  // The smaller ones gain nothing.

  explicit NormalFit(Maps& maps) : maps_(maps) {}

  [[nodiscard]] Rgba average(size_t index) const {
    const glm::vec3 normal =
        decodeNormal(maps_.normal.pixels[index]) * meanLengthOf(maps_.spread.pixels[index]);
    return Rgba{normal.x, normal.y, normal.z, static_cast<float>(maps_.diffuse.pixels[index].a) / 255};
  }

  [[nodiscard]] Rgba priorWeight(size_t index) const {
    const Rgba color = fractionsOf(maps_.diffuse.pixels[index]);
    const float brightness = std::max({color[0], color[1], color[2], 0.02F});
    return Rgba{} + brightness * brightness / 2;
  }

  [[nodiscard]] static Rgba allowed(size_t /*index*/, Rgba value) {
    return withAlpha(value / std::sqrt(std::max(sumOfColor(value * value), 1.0F)), value[3]);
  }

  static void addGradient(const auto& blend, const TrainingPixel& pixel, float weight, Pyramid& field) {
    const Rgba error =
        withAlpha(blend.mean() - (fractionsOf(pixel.normal) * 2 - 1), 0) * importanceOf(blend, pixel, weight);
    blend.scatter(field, [&](Rgba value) { return error * value[3]; });
  }

  static void addCurvature(const auto& blend, const TrainingPixel& pixel, float weight, Pyramid& field) {
    const float importance = importanceOf(blend, pixel, weight);
    blend.scatter(field, [&](Rgba value) { return Rgba{1, 1, 1, 0} * (importance * value[3]); });
  }

  void store(size_t index, Rgba value) const {
    const glm::vec3 mean(value[0], value[1], value[2]);
    const float length = glm::length(mean);
    if (length > 1e-3F) maps_.normal.pixels[index] = encodeNormal(mean / length, 0);
    maps_.spread.pixels[index] = encodeSpread(length);
  }

 private:
  static float importanceOf(const auto& blend, const TrainingPixel& pixel, float weight) {
    const float brightness = static_cast<float>(pixel.normal.a) / 255;
    return blend.mean()[3] > 0 ? weight * brightness * brightness / blend.mean()[3] : 0;
  }

  Maps& maps_;
};

// Projected gradient descent with Nesterov's momentum, on a stack of the set's tiles.
template <class Fit>
class Solver {
 public:
  Solver(const Fit& fit, const TrainingSet& set, glm::ivec2 size, ThreadPool& pool)
      : fit_(fit),
        set_(set),
        tile_(size.x, size.y / std::ssize(set.views)),
        pool_(pool),
        ahead_(size, set.levels),
        gradient_(size, set.levels),
        curvature_(size, set.levels) {
    forEachTexel([&](size_t index) { ahead_.levels[0].pixels[index] = fit.average(index); });
    texels_ = ahead_.levels[0];
  }

  void step(int iteration) {
    ahead_.average(pool_);
    forEachPixel([&](const auto&... inputs) {
      fit_.addGradient(inputs..., gradient_);
      if (iteration == 0) fit_.addCurvature(inputs..., curvature_);
    });
    gradient_.passDown(ahead_, pool_);
    if (iteration == 0) curvature_.passDown(ahead_, pool_);
    const float momentum = static_cast<float>(iteration + 1) / static_cast<float>(iteration + 4);
    forEachTexel([&](size_t index) {
      if (!isSeen(index)) return;
      const Rgba prior = kPriorPixels * fit_.priorWeight(index);
      Rgba& ahead = ahead_.levels[0].pixels[index];
      const Rgba pull =
          std::exchange(gradient_.levels[0].pixels[index], Rgba{}) + prior * (ahead - fit_.average(index));
      const Rgba next = fit_.allowed(index, ahead - pull / (curvature_.levels[0].pixels[index] + prior));
      ahead = fit_.allowed(index, next + (next - texels_.pixels[index]) * momentum);
      texels_.pixels[index] = next;
    });
  }

  void store() const {
    forEachTexel([&](size_t index) {
      if (isSeen(index)) fit_.store(index, texels_.pixels[index]);
    });
  }

 private:
  [[nodiscard]] bool isSeen(size_t index) const {
    const Rgba curvature = curvature_.levels[0].pixels[index];
    return curvature[0] + curvature[3] > 0;
  }

  template <class Add>
  void forEachPixel(Add add) const {
    for (const std::vector<const TrainingShot*>& round : set_.rounds) {
      pool_.forEach(round.size(), [&](size_t index) {
        const TrainingShot& shot = *round[index];
        TapInts places{};
        for (int tap = 0; tap < kTaps; ++tap)
          places[tap] =
              static_cast<int>(std::ranges::lower_bound(set_.views, shot.views[tap]) - set_.views.begin());
        for (const TrainingPicture& picture : std::span(shot.pictures).first(Fit::kSizes)) {
          const PictureInPyramid where(picture.level, tile_, places);
          where.coarseShare > 0 ? forEachPixelOf<2>(picture, where, add)
                                : forEachPixelOf<1>(picture, where, add);
        }
      });
    }
  }

  template <int Levels, class Add>
  [[gnu::flatten]] void forEachPixelOf(const TrainingPicture& picture, const PictureInPyramid& where,
                                       Add add) const {
    for (const TrainingPixel& pixel : picture.pixels)
      add(Blend<Levels>(pixel, where, ahead_), pixel, picture.weight);
  }

  template <class Visit>
  void forEachTexel(Visit visit) const {
    pool_.forEachItem(ahead_.levels[0].pixels.size(), visit);
  }

  Fit fit_;
  const TrainingSet& set_;
  glm::ivec2 tile_;
  ThreadPool& pool_;
  Image<Rgba> texels_;
  Pyramid ahead_;  // Where momentum says the texels are going; the gradient is taken here.
  Pyramid gradient_;
  Pyramid curvature_;
};

// Calls copy(inAtlas, inStack, count) for each row of a view's tile, in the maps that a fit reads.
template <class Copy>
void forEachRowOfTile(Maps& atlas, Rect tile, Maps& stack, int place, Copy copy) {
  for (const Map map : kFittedMaps) {
    withMap(atlas, map, [&]<class Pixel>(Image<Pixel>& image) {
      for (int row = 0; row < tile.size.y && !image.empty(); ++row)
        copy(&image[tile.origin + glm::ivec2(0, row)],
             imageIn<Pixel>(stack, map).row(place * tile.size.y + row), tile.size.x);
    });
  }
}

// The views round the band move too, as they will in their own bands, but are not stored.
void fitBand(const TrainingSet& set, const Effort& effort, const Tiling& tiling, Maps& maps,
             ThreadPool& pool) {
  const glm::ivec2 size = tiling.tile * glm::ivec2(1, set.views.size());
  Maps stack;
  for (const Map map : kFittedMaps) {
    if (hasMap(maps, map))
      withMap(stack, map, [&]<class Pixel>(Image<Pixel>& image) { image = Image<Pixel>(size); });
  }
  for (int place = 0; const int view : set.views)
    forEachRowOfTile(maps, tiling.rectOf(view), stack, place++,
                     [](const auto* from, auto* to, int count) { std::copy_n(from, count, to); });
  const auto solve = [&](const auto& fit, int iterations) {
    Solver solver(fit, set, size, pool);
    for (int iteration = 0; iteration < iterations; ++iteration) solver.step(iteration);
    solver.store();
  };
  solve(ColorFit(stack.diffuse), effort.colorSteps);
  if (!maps.normal.empty()) solve(NormalFit(stack), effort.normalSteps);
  for (int place = 0; const int view : set.views) {
    if (view >= set.firstView && view < set.endView)
      forEachRowOfTile(maps, tiling.rectOf(view), stack, place,
                       [](auto* to, const auto* from, int count) { std::copy_n(from, count, to); });
    ++place;
  }
}

}  // namespace

void fitTexels(const ShadedScene& mesh, const Framing& framing, const QualitySettings& quality, bool isQuick,
               Maps& maps, ThreadPool& pool, const Progress& progress) {
  if (isQuick && isMostlySolid(maps.diffuse)) return;
  const Effort effort = effortFor(framing.tiling.layout, quality, isQuick);
  forEachTrainingSet(mesh, framing, maps, quality, effort.pictures, pool, progress,
                     [&](const TrainingSet& set) { fitBand(set, effort, framing.tiling, maps, pool); });
  copyCoverageFromDiffuse(maps);
}

}  // namespace impostor
