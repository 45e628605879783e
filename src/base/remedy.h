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
  ThisMaterial,
  IgnoreVertexColors,
  KeepVertexColors,
  ExcludeThis,
  IncludeEach,
  AllNodes,
  UprightSpace,
  TexturePath,
  ThisAsset,
  ThisBudget,
};

// The text, and then each step.
struct Remedy {
  struct Step {
    Step(Cure cure, std::string value = {}) : cure(cure), value(std::move(value)) {}
    Step(Cure cure, int number) : Step(cure, std::to_string(number)) {}

    Cure cure;
    std::string value;  // For a cure that suggests one.
  };

  Remedy(std::string text, std::vector<Step> steps = {}) : text(std::move(text)), steps(std::move(steps)) {}
  Remedy(const char* text) : text(text) {}
  Remedy(std::string text, Cure cure) : text(std::move(text)), steps{{cure}} {}
  Remedy(Cure cure, std::string value = {}) : steps{Step(cure, std::move(value))} {}
  Remedy(Cure cure, int number) : steps{Step(cure, number)} {}

  std::string text;
  std::vector<Step> steps;
};

}  // namespace impostor
