#include "optimize/training_set.h"

#include <utility>

#include "optimize/training_set.h"

namespace impostor {
namespace {

constexpr int kIterations = 5;  // More fit the noise of the training pixels.

// The plain average's weight, as if it were this many more pixels that each saw the texel alone.
constexpr float kPriorPixels = 0.2F;

// Linear red, green and blue and straight alpha, or a derivative by them. Compilers make scalar code of
// glm's vectors here, which takes three times as long.
using Rgba = float __attribute__((vector_size(16)));
using RgbaImage = Image<Rgba>;

Rgba withAlpha(Rgba color, float alpha) {
  color[3] = alpha;
  return color;
}

float sumOfColor(Rgba color) {
  return color[0] + color[1] + color[2];
}

Rgba least(Rgba first, Rgba second) {
  return first < second ? first : second;
}

Rgba between0And(Rgba highest, Rgba value) {
  return least(value > 0 ? value : Rgba{}, highest);
}

Rgba fractionsOf(Rgba8 bytes) {
  const glm::vec4 values(bytes);
  return Rgba{values.r, values.g, values.b, values.a} * (1.0F / 255);
}

Rgba decoded(const SrgbTables& srgb, Rgba8 texel) {
  return Rgba{srgb.decode(texel.r), srgb.decode(texel.g), srgb.decode(texel.b),
              static_cast<float>(texel.a) / 255};
}

// The slope of the sRGB curve, given a point on it.
Rgba srgbSlope(Rgba linear, Rgba encoded) {
  return least((encoded + 0.055F) / (2.4F * linear + 1e-6F), Rgba{} + 12.92F);
}

// One training pixel as the runtime would draw it from the texels so far.
class Blend {
 public:
  Blend(const TrainingPixel& pixel, const RgbaImage& texels, const SrgbTables& srgb)
      : pixel_(pixel), width_(texels.size.x) {
    Rgba sum{};
    for (int slot = 0; slot < 4; ++slot) {
      const TrainingPixel::Tap& tap = pixel.taps[slot];
      const Rgba across =
          Rgba{1, 0, 1, 0} + Rgba{-1, 1, -1, 1} * (static_cast<float>(tap.share.x) * (1.0F / 255));
      const Rgba down =
          Rgba{1, 1, 0, 0} + Rgba{-1, -1, 1, 1} * (static_cast<float>(tap.share.y) * (1.0F / 255));
      const Rgba corners = across * down;
      const Rgba* upper = &texels.pixels[tap.index];
      const Rgba sample = upper[0] * corners[0] + upper[1] * corners[1] +
                          (upper[width_] * corners[2] + upper[width_ + 1] * corners[3]);
      const float weight = static_cast<float>(tap.weight) * (1.0F / 65535);
      samples_[slot] = sample;
      shares_[slot] = corners * weight;
      sum += withAlpha(sample, 1) * (weight * sample[3]);
    }
    coverage_ = sum[3];
    linear_ = coverage_ > 0 ? sum / coverage_ : samples_[0];
    encoded_ = Rgba{srgb.encode(linear_[0]), srgb.encode(linear_[1]), srgb.encode(linear_[2]), 1};
    slope_ = srgbSlope(linear_, encoded_);
  }

  // Of half the squared error.
  void addGradient(RgbaImage& gradient) const {
    const Rgba error = encoded_ * coverage_ - fractionsOf(pixel_.truth);
    const Rgba byColor = error * slope_;
    const float byCoverage = error[3] + sumOfColor(error * encoded_);
    for (int slot = 0; slot < 4; ++slot) {
      const Rgba sample = samples_[slot];
      scatter(slot, withAlpha(byColor * sample[3], byCoverage + sumOfColor(byColor * (sample - linear_))),
              gradient);
    }
  }

  // A bound on the curvature that treats each texel apart, as in the separable surrogates of tomography.
  // Dividing by it gives steps that do not overshoot.
  void addCurvature(RgbaImage& curvature) const {
    for (int slot = 0; slot < 4; ++slot) {
      scatter(
          slot,
          withAlpha(slope_ * slope_ * (samples_[slot][3] * coverage_), 1 + sumOfColor(encoded_ * encoded_)),
          curvature);
    }
  }

 private:
  void scatter(int slot, Rgba value, RgbaImage& field) const {
    Rgba* upper = &field.pixels[pixel_.taps[slot].index];
    const Rgba shares = shares_[slot];
    upper[0] += value * shares[0];
    upper[1] += value * shares[1];
    upper[width_] += value * shares[2];
    upper[width_ + 1] += value * shares[3];
  }

  const TrainingPixel& pixel_;
  ptrdiff_t width_;
  std::array<Rgba, 4> samples_;
  std::array<Rgba, 4> shares_;  // Of the pixel, for each tap's four texels.
  float coverage_;
  Rgba linear_, encoded_, slope_;
};

// Projected gradient descent with Nesterov's momentum.
class Solver {
 public:
  Solver(const TrainingRounds& rounds, const Image<Rgba8>& averages, ThreadPool& pool)
      : rounds_(rounds),
        averages_(averages),
        pool_(pool),
        ahead_(averages.size),
        gradient_(averages.size),
        curvature_(averages.size) {
    forEachTexel([&](size_t index) { ahead_.pixels[index] = decoded(srgb_, averages.pixels[index]); });
    texels_ = ahead_;
    forEachPixel([&](const Blend& blend) { blend.addCurvature(curvature_); });
  }

  void step(int iteration) {
    forEachPixel([&](const Blend& blend) { blend.addGradient(gradient_); });
    const float momentum = static_cast<float>(iteration + 1) / static_cast<float>(iteration + 4);
    forEachTexel([&](size_t index) {
      if (!isSeen(index)) return;
      const Rgba8 stored = averages_.pixels[index];
      const Rgba average = decoded(srgb_, stored);
      const Rgba slope = srgbSlope(average, fractionsOf(stored));
      const Rgba prior = kPriorPixels * withAlpha(slope * slope, 2);
      const Rgba from = ahead_.pixels[index];
      const Rgba pull = std::exchange(gradient_.pixels[index], Rgba{}) + prior * (from - average);
      const Rgba highest{1, 1, 1, stored.a > 0 ? 1.0F : 0.0F};
      const Rgba next = between0And(highest, from - pull / (curvature_.pixels[index] + prior));
      ahead_.pixels[index] = between0And(highest, next + (next - texels_.pixels[index]) * momentum);
      texels_.pixels[index] = next;
    });
  }

  void store(Maps& maps) const {
    forEachTexel([&](size_t index) {
      if (!isSeen(index)) return;
      const Rgba texel = texels_.pixels[index];
      maps.diffuse.pixels[index] =
          encodeColor(srgb_.encode(glm::vec3(texel[0], texel[1], texel[2])), toByte(texel[3]));
    });
  }

 private:
  [[nodiscard]] bool isSeen(size_t index) const { return curvature_.pixels[index][3] > 0; }

  template <class Visit>
  void forEachPixel(Visit visit) const {
    for (const std::vector<TrainingPicture>& round : rounds_) {
      pool_.forEach(round.size(), [&](size_t index) {
        for (const TrainingPixel& pixel : round[index]) visit(Blend(pixel, ahead_, srgb_));
      });
    }
  }

  template <class Visit>
  void forEachTexel(Visit visit) const {
    const size_t width = averages_.size.x;
    pool_.forEach(averages_.size.y, [&](size_t row) {
      for (size_t index = row * width; index < (row + 1) * width; ++index) visit(index);
    });
  }

  const SrgbTables& srgb_ = SrgbTables::get();
  const TrainingRounds& rounds_;
  const Image<Rgba8>& averages_;
  ThreadPool& pool_;
  RgbaImage texels_;
  RgbaImage ahead_;  // Where momentum says the texels are going; the gradient is taken here.
  RgbaImage gradient_;
  RgbaImage curvature_;
};

}  // namespace

void fitTexels(const ShadedScene& mesh, const Framing& framing, DrawMode mode, int size, Maps& maps,
               ThreadPool& pool, const Progress& progress) {
  const TrainingRounds rounds = gatherTrainingSet(mesh, framing, maps, mode, size, pool, progress);
  Solver solver(rounds, maps.diffuse, pool);
  for (int iteration = 0; iteration < kIterations; ++iteration) {
    solver.step(iteration);
    progress("fitting", iteration + 1, kIterations);
  }
  solver.store(maps);
  copyCoverageFromDiffuse(maps);
}

}  // namespace impostor
