#include "options/quality_settings.h"

#include "base/limits.h"
#include "base/text.h"

namespace impostor {
namespace {

Elevations parseElevations(const std::string& text) {
  const std::vector<std::string_view> parts = split(text, ',');
  const std::optional<double> lowest = parseNumber<double>(trimmed(parts.front()));
  const std::optional<double> highest = parseNumber<double>(trimmed(parts.back()));
  if (parts.size() != 2 || !lowest || !highest || *lowest < -90 || *lowest > *highest || *highest > 90)
    throw expected("MIN,MAX in rising order, from -90 to 90");
  return {*lowest, *highest};
}

}  // namespace

OptionGroup measuringOptions(QualitySettings& quality, const std::optional<Condition>& forViewing) {
  Gates& gates = quality.gates;
  const auto spellElevations = [](Elevations range) { return fmt::format("{},{}", range.x, range.y); };
  return {
      "Measuring",
      {{"mode", oneOf(quality.mode, kDrawModeNames), "How the impostor is drawn", forViewing,
        "parallax, or what the atlas was fitted to"},
       {"screen-size", integer(quality.screenSize, "PX", 8, limit::kScreenSize),
        "How large the impostor's frame is on screen", forViewing},
       {"elevations",
        bindMember(quality.elevations, {ValueType::Text, "MIN,MAX"}, parseElevations, spellElevations),
        "Where the camera will be, in degrees", forViewing, "0,60; ring: its own"},
       {"min-screen-psnr", number(gates.minScreenPsnr, "DB", 0, 99), "Fail below this PSNR on screen"},
       {"min-worst-psnr", number(gates.minWorstPsnr, "DB", 0, 99),
        "Fail below this PSNR on screen from the worst direction"},
       {"min-psnr", number(gates.minPsnr, "DB", 0, 99), "Fail below this PSNR, unlit and at full size"},
       {"min-iou", number(gates.minIou, "X", 0, 1), "Fail below this overlap of silhouettes, from 0 to 1"}}};
}

void settleMode(QualitySettings& quality, const OptionValues& given, DrawMode usual, bool hasDepth) {
  if (!given.contains("mode")) quality.mode = usual;
  if (needsDepth(quality.mode) && !hasDepth)
    throw invalidOption("mode", kDrawModeNames(quality.mode),
                        "nearest or blend, since there is no depth map");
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
