#include "options/options.h"

namespace impostor {
namespace {

// A {} stands for the step's value.
std::string_view wordsFor(Cure cure) {
  static const std::map<Cure, std::string_view> words{
      {Cure::MoreRingViews, "raise --views"},
      {Cure::RingElevation, "keep --elevation strictly between -90 and 90"},
      {Cure::ThisGrid, "use --grid {}"},
      {Cure::LargerGrid, "raise --grid"},
      {Cure::FewerViews, "lower --grid or --views"},
      {Cure::NoNegativePadding, "use --padding 0 or more"},
      {Cure::TileOverPadding, "make --tile more than twice --padding"},
      {Cure::LargerTile, "raise --tile"},
      {Cure::SmallerTile, "lower --tile"},
      {Cure::SmallerAtlas, "lower --tile or the number of views"},
      {Cure::LargerSharedFrame, "give --frame-from a bake of the largest of the models"},
      {Cure::LargerBudget,
       "raise --max-texels or --max-size, or leave the grid and the tile to the optimiser"},
      {Cure::LargerPowerOfTwoBudget,
       "raise --max-texels or --max-size, or leave the grid and the tile to the optimiser; --pot needs "
       "columns and rows that are powers of two"},
      {Cure::CpuRenderer, "use --renderer cpu"},
      {Cure::BakeAPart, "bake a part with --node"},
      {Cure::RootFolder, "give --root a folder"},
      {Cure::WiderRoot, "copy it into that folder, or widen --root"},
      {Cure::SceneSpace, "use --node-space scene"},
      {Cure::OtherSceneOrNode, "choose another --scene or --node"},
      {Cure::AlphaCutoff, "use --alpha-cutoff 0.5"},
      {Cure::FewerLevels, "bake a smaller --tile, or export with lower --levels"},
      {Cure::PowerOfTwoSides, "leave out --container, or bake it with --optimize --pot"},
      {Cure::WithHemiOct, "--layout hemi-oct"},
      {Cure::WithSphereFit, "--fit sphere"},
      {Cure::WithTile, "--tile {}"},
      {Cure::WithGrid, "--grid {}"},
      {Cure::WithUsualMaps, "--maps diffuse,normal,depth"},
      {Cure::Overwrite, "export to another folder, give another --name, or replace it with --overwrite"},
      {Cure::NoDepfile, "rename it, or list it in the build file and leave out --depfile"},
  };
  return words.at(cure);
}

}  // namespace

std::string spelled(const Remedy& remedy) {
  std::string text = remedy.text;
  for (const auto& [cure, value] : remedy.steps)
    text += (text.empty() ? "" : " ") + fmt::format(fmt::runtime(wordsFor(cure)), value);
  return text;
}

}  // namespace impostor
