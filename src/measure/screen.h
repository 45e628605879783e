// What a player sees: the impostor as it ships, lit, at four sizes. docs/quality.md defines the figures.
#pragma once

#include "bake/shaded_scene.h"
#include "measure/errors.h"

namespace impostor {

inline constexpr int kScreenSizes = 4;  // The screen size, and its half, quarter and eighth.
inline constexpr int kScreenSamples = 4;

template <class Item>
using PerSize = std::array<Item, kScreenSizes>;

inline int sizeAfter(int halvings, int size) {
  return std::max(size >> halvings, 1);
}

// The mesh from one direction.
struct Truth {
  glm::dvec3 direction;
  int sunIndex;
  glm::vec3 sun;
  Picture unlit;  // At the screen size.
  PerSize<Picture> lit;
};

// The suns take turns, by `index`.
glm::dvec3 sunFor(glm::dvec3 direction, size_t index);

Truth truthOf(const ShadedScene& mesh, const Sphere& frame, glm::dvec3 direction, size_t index, int size);

Picture unlitPictureOf(const ShadedScene& mesh, const Sphere& frame, glm::dvec3 direction, int size,
                       int samples);

// For the manifest of a bake with these maps. It needs normals.
std::optional<Brightness> brightnessOf(const ShadedScene& mesh, const Framing& framing, const Maps& maps,
                                       ThreadPool& pool);

PerSize<Picture> drawOnScreen(const DrawableAtlas& atlas, const Truth& truth, DrawMode mode);

struct ScreenErrors {
  struct AtSize {
    Errors errors;
    glm::dvec2 coverage{0};   // Of the mesh and of the impostor.
    glm::dvec2 luminance{0};  // Likewise, times coverage.
  };
  int sunIndex = 0;
  PerSize<AtSize> sizes;

  [[nodiscard]] double psnr() const;
};

ScreenErrors compareOnScreen(const Truth& truth, const PerSize<Picture>& drawn);

struct ScreenScore {
  double psnr = 0;
  double area = 0;
  double light = 0;
  PerSize<double> psnrBySize{};
  size_t worst = 0;  // Among the directions.
  double worstPsnr = 0;
};

ScreenScore scoreOf(const std::vector<ScreenErrors>& byDirection);

}  // namespace impostor
