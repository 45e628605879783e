// What the user can do about an error. Only `options` and `cli` know the flags, so other code names a Cure,
// and options/remedies.cpp spells it.
#pragma once

#include <string>
#include <vector>

namespace impostor {

enum class Cure {
  MoreRingViews,
  RingElevation,
  ThisGrid,
  LargerGrid,
  FewerViews,
  NoNegativePadding,
  TileOverPadding,
  LargerTile,
  SmallerTile,
  SmallerAtlas,
  LargerSharedFrame,
  LargerBudget,
  LargerPowerOfTwoBudget,
  CpuRenderer,
  BakeAPart,
  RootFolder,
  WiderRoot,
  SceneSpace,
  OtherSceneOrNode,
  AlphaCutoff,
  FewerLevels,
  PowerOfTwoSides,
  WithHemiOct,
  WithSphereFit,
  WithTile,
  WithGrid,
  WithUsualMaps,
  Overwrite,
  NoDepfile,
};

// The text, and then each step.
struct Remedy {
  struct Step {
    Cure cure;
    int value = 0;  // For a cure that suggests one.
  };

  Remedy(std::string text, std::vector<Step> steps = {}) : text(std::move(text)), steps(std::move(steps)) {}
  Remedy(const char* text) : text(text) {}
  Remedy(std::string text, Cure cure) : text(std::move(text)), steps{{cure}} {}
  Remedy(Cure cure, int value = 0) : steps{{cure, value}} {}

  std::string text;
  std::vector<Step> steps;
};

}  // namespace impostor
