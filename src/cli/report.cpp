#include "cli/report.h"

namespace impostor {

OrderedJson toJson(const Diagnostic& diagnostic) {
  return {{"code", diagnostic.code.name},
          {"file", diagnostic.file},
          {"message", diagnostic.cause},
          {"remedy", diagnostic.remedy}};
}

OrderedJson describeWarnings(const Warnings& warnings) {
  OrderedJson json{{"warnings", OrderedJson::array()}, {"notes", OrderedJson::array()}};
  for (const Diagnostic& each : warnings)
    json[each.code.isNote() ? "notes" : "warnings"].push_back(toJson(each));
  return json;
}

OrderedJson toJson(const Contents::LeftOut& node) {
  return {
      {"index", node.index}, {"name", node.name}, {"reason", Contents::LeftOut::kReasonNames(node.reason)}};
}

OrderedJson toJson(const HashedFile& file) {
  return {{"path", textOf(file.path)}, {"hash", file.hash}};
}

OrderedJson toJson(const BakeResult& result) {
  OrderedJson seconds;
  for (const auto& [stage, duration] : result.stopwatch.laps()) seconds[stage] = duration;
  seconds["total"] = result.stopwatch.total();
  OrderedJson json{{"renderer", kRendererNames(result.renderer)}, {"triangles", result.triangles},
                   {"leftOut", toJson(result.leftOut)},           {"inputs", toJson(result.inputs)},
                   {"outputs", toJson(result.outputs)},           {"seconds", seconds}};
  if (result.measurement) json.update(toJson(*result.measurement));
  return json;
}

OrderedJson toJson(const Measurement& found) {
  OrderedJson views = OrderedJson::array();
  for (const Errors& errors : found.byDirection) {
    views.push_back(anglesOf(found.directions[views.size()]));
    views.back().update({{"psnr", errors.psnr()}, {"iou", errors.iou()}});
  }
  OrderedJson json{{"psnr", found.total.psnr()}, {"iou", found.total.iou()}};
  if (const std::optional<ScreenScore>& screen = found.screen) {
    OrderedJson worst = anglesOf(found.directions[screen->worst]);
    worst["psnr"] = screen->worstPsnr;
    json["screen"] = {
        {"psnr", screen->psnr}, {"area", screen->area}, {"light", screen->light}, {"worst", worst}};
    for (int step = 0; step < kScreenSizes; ++step)
      json["screen"]["sizes"].push_back(
          {{"size", sizeAfter(step, found.size)}, {"psnr", screen->psnrBySize[step]}});
    json.update({{"bytes", found.bytes}, {"switchPixels", found.switchPixels}});
  }
  if (found.normalDegrees) json["normalDegrees"] = *found.normalDegrees;
  if (found.depthPixels) json["depthPixels"] = *found.depthPixels;
  json.update({{"texelsUsed", found.texelsUsed},
               {"mode", kDrawModeNames(found.mode)},
               {"screenSize", found.size},
               {"worst", views[found.worst()]},
               {"directions", views}});
  return json;
}

std::string describeScore(const Score& score) {
  return fmt::format("{:.2f} dB on screen, in {:.2f} MB, from {} pixels down", score.psnr,
                     static_cast<double>(score.bytes) / 1e6, score.switchPixels);
}

OrderedJson anglesOf(glm::dvec3 direction) {
  return {{"azimuth", azimuthOf(direction)}, {"elevation", elevationOf(direction)}};
}

OrderedJson toJson(const ExportResult& result) {
  OrderedJson json{{"inputs", toJson(result.inputs)},
                   {"outputs", toJson(result.outputs)},
                   {"tile", toJson(result.tile)},
                   {"levels", result.levels},
                   {"bytes", result.bytes}};
  if (result.cardSaving) json["cardSaving"] = *result.cardSaving;
  return json;
}

}  // namespace impostor
