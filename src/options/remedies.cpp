#include "base/text.h"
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
       "columns, rows and tiles that are powers of two"},
      {Cure::CpuRenderer, "use --renderer cpu"},
      {Cure::BakeAPart, "bake a part with --node"},
      {Cure::RootFolder, "give --root a folder"},
      {Cure::WiderRoot, "copy it into that folder, or widen --root"},
      {Cure::SceneSpace, "use --node-space scene"},
      {Cure::OtherSceneOrNode, "choose another --scene or --node"},
      {Cure::AlphaCutoff, "or for every material --alpha-cutoff 0.5"},
      {Cure::FewerLevels, "bake a smaller --tile, or export with lower --levels"},
      {Cure::PowerOfTwoSides, "leave out --container, or bake it with --optimize --pot"},
      {Cure::WithHemiOct, "--layout hemi-oct"},
      {Cure::WithSphereFit, "--fit sphere"},
      {Cure::WithTile, "--tile {}"},
      {Cure::WithGrid, "--grid {}"},
      {Cure::WithUsualMaps, "--maps diffuse,normal,depth"},
      {Cure::Overwrite, "export to another folder, give another --name, or replace it with --overwrite"},
      {Cure::NoDepfile, "rename it, or list it in the build file and leave out --depfile"},
      {Cure::ThisMaterial, "use --material {}"},
      {Cure::IgnoreVertexColors, "use --vertex-colors ignore"},
      {Cure::KeepVertexColors, "use --vertex-colors multiply"},
      {Cure::ExcludeThis, "use --exclude {}"},
      {Cure::IncludeEach, "to bake several, give each to --include"},
      {Cure::AllNodes, "to bake them too, use --all-nodes"},
      {Cure::UprightSpace, "use --node-space upright"},
      {Cure::ThisAsset, "choose one, as with --asset {}"},
      {Cure::ThisBudget, "give --budget {}, or ask less of those"},
      {Cure::TexturePath, "name its folder with --texture-path"},
  };
  return words.at(cure);
}

// So that it can be pasted into a shell.
std::string asShellWord(const std::string& value) {
  const auto isPlain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("_-.,:=/").find(static_cast<char>(letter)) != std::string_view::npos;
  };
  if (std::ranges::all_of(value, isPlain)) return value;
  return fmt::format("'{}'", fmt::join(split(value, '\''), "'\\''"));
}

}  // namespace

std::string spelled(const Remedy& remedy) {
  std::string text = remedy.text;
  for (const auto& [cure, value] : remedy.steps)
    text.append(text.empty() ? "" : " ")
        .append(fmt::format(fmt::runtime(wordsFor(cure)), asShellWord(value)));
  return text;
}

}  // namespace impostor
