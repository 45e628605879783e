#include "options/quality_settings.h"

#include "base/limits.h"
#include "base/text.h"

namespace impostor {
namespace {

std::optional<Elevations> parseElevations(const OptionValues& values) {
  const std::optional<std::string> text = values.text("elevations");
  if (!text) return std::nullopt;
  const std::vector<std::string_view> parts = split(*text, ',');
  const std::optional<double> lowest = parseNumber<double>(trimmed(parts.front()));
  const std::optional<double> highest = parseNumber<double>(trimmed(parts.back()));
  if (parts.size() != 2 || !lowest || !highest || *lowest < -90 || *lowest > *highest || *highest > 90)
    throw values.invalid("elevations", "MIN,MAX in rising order, from -90 to 90");
  return Elevations(*lowest, *highest);
}

}  // namespace

Option modeOption() {
  return {"mode", Option::Type::Text, choiceOf(kDrawModeNames), "How the impostor is drawn",
          "parallax, or what the atlas was fitted to"};
}

std::vector<Option> measuringOptions() {
  return {modeOption(),
          {"screen-size", Option::Type::Integer, "PX", "How large the impostor's frame is on screen", "128"},
          {"elevations", Option::Type::Text, "MIN,MAX", "Where the camera will be, in degrees",
           "0,60; ring: its own"},
          {"min-screen-psnr", Option::Type::Number, "DB", "Fail below this PSNR on screen"},
          {"min-worst-psnr", Option::Type::Number, "DB",
           "Fail below this PSNR on screen from the worst direction"},
          {"min-psnr", Option::Type::Number, "DB", "Fail below this PSNR, unlit and at full size"},
          {"min-iou", Option::Type::Number, "X", "Fail below this overlap of silhouettes, from 0 to 1"}};
}

OptionGroup bakeQualityOptions() {
  OptionGroup group{
      "Quality",
      {{"optimize", Option::Type::Flag, "",
        "Choose grid, tile, fit and texels by error on screen; with a PSNR gate, the smallest atlas"},
       {"max-texels", Option::Type::Integer, "N", "The optimiser's budget for each map", "2359296"},
       {"max-size", Option::Type::Integer, "PX", "The longest side that the optimiser may choose", "4096"},
       {"pot", Option::Type::Flag, "", "The optimiser keeps both sides powers of two"},
       {"no-fit-texels", Option::Type::Flag, "", "The optimiser leaves the texels plain averages"}}};
  for (Option& option : measuringOptions()) group.options.push_back(std::move(option));
  return group;
}

DrawMode parseMode(const OptionValues& values, DrawMode byDefault, bool hasDepth) {
  const DrawMode mode = values.choice("mode", kDrawModeNames).value_or(byDefault);
  if (needsDepth(mode) && !hasDepth)
    throw values.invalid("mode", "nearest or blend, since there is no depth map");
  return mode;
}

QualitySettings parseQualitySettings(const OptionValues& values, DrawMode defaultMode, bool hasDepth) {
  return {parseMode(values, defaultMode, hasDepth),
          values.integer("screen-size", 8, limit::kScreenSize).value_or(QualitySettings().screenSize),
          parseElevations(values),
          {values.number("min-psnr", 0, 99), values.number("min-iou", 0, 1),
           values.number("min-screen-psnr", 0, 99), values.number("min-worst-psnr", 0, 99)}};
}

std::optional<OptimizeSettings> parseOptimizeSettings(const OptionValues& values) {
  if (!values.flag("optimize")) {
    values.refuse({"max-texels", "max-size", "pot", "no-fit-texels"}, "--optimize");
    return std::nullopt;
  }
  if (values.text("frame-from"))
    values.refuse({"max-texels", "max-size", "pot"}, "a frame that the optimiser may choose");
  const Budget usual;
  const auto given = [&](const char* key) { return values.text(key).has_value(); };
  return OptimizeSettings{
      {values.integer("max-texels", 1).value_or(usual.texels),
       values.integer("max-size", 1, limit::kAtlasSide).value_or(usual.side), values.flag("pot")},
      {given("grid"), given("tile"), given("fit")},
      !values.flag("no-fit-texels")};
}

void recordQualitySettings(const QualitySettings& quality, const std::optional<OptimizeSettings>& optimize,
                           OptionValues& values) {
  if (!optimize && !quality.gates.any()) return;
  values.set("mode", std::string(kDrawModeNames(quality.mode)));
  values.set("screen-size", fmt::to_string(quality.screenSize));
  if (quality.gates.minPsnr) values.set("min-psnr", fmt::to_string(*quality.gates.minPsnr));
  if (quality.gates.minIou) values.set("min-iou", fmt::to_string(*quality.gates.minIou));
  if (quality.gates.minScreenPsnr)
    values.set("min-screen-psnr", fmt::to_string(*quality.gates.minScreenPsnr));
  if (quality.gates.minWorstPsnr) values.set("min-worst-psnr", fmt::to_string(*quality.gates.minWorstPsnr));
  if (quality.elevations)
    values.set("elevations", fmt::format("{},{}", quality.elevations->x, quality.elevations->y));
  if (!optimize) return;
  values.set("optimize", "true");
  values.set("no-fit-texels", fmt::to_string(!optimize->fitsTexels));
  if (values.text("frame-from")) return;
  values.set("max-texels", fmt::to_string(optimize->budget.texels));
  values.set("max-size", fmt::to_string(optimize->budget.side));
  values.set("pot", fmt::to_string(optimize->budget.powerOfTwo));
  if (!optimize->pins.grid) values.unset("grid");
  if (!optimize->pins.tile) values.unset("tile");
  if (!optimize->pins.fit) values.unset("fit");
}

void enforceGates(const Gates& gates, const Measurement& found, const std::string& remedy) {
  const auto enforce = [&](const char* key, std::optional<double> least, double figure,
                           const char* spelling) {
    if (!least || figure >= *least) return;
    throw Error(
        code::kGateFailed,
        fmt::format("the {}, below --{} {}", fmt::format(fmt::runtime(spelling), figure), key, *least),
        remedy);
  };
  const ScreenScore screen = found.screen.value_or(ScreenScore());
  enforce("min-screen-psnr", gates.minScreenPsnr, screen.psnr, "PSNR on screen is {:.2f} dB");
  enforce("min-worst-psnr", gates.minWorstPsnr, screen.worstPsnr,
          "PSNR on screen from the worst direction is {:.2f} dB");
  enforce("min-psnr", gates.minPsnr, found.total.psnr(), "PSNR is {:.2f} dB");
  enforce("min-iou", gates.minIou, found.total.iou(), "IoU is {:.4f}");
}

}  // namespace impostor
