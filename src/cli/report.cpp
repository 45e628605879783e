#include "cli/report.h"

namespace impostor {

OrderedJson toJson(const Diagnostic& diagnostic) {
  return {{"code", diagnostic.code.name},
          {"file", diagnostic.file},
          {"message", diagnostic.cause},
          {"remedy", diagnostic.remedy}};
}

OrderedJson toJson(const InputFile& file) {
  return {{"path", file.path.string()}, {"hash", file.hash}};
}

OrderedJson toJson(const BakeResult& result) {
  OrderedJson seconds;
  for (const auto& [stage, duration] : result.stopwatch.laps()) seconds[stage] = duration;
  seconds["total"] = result.stopwatch.total();
  return {{"renderer", kRendererNames(result.renderer)},
          {"triangles", result.triangles},
          {"inputs", toJson(result.inputs)},
          {"outputs", toJson(result.outputs)},
          {"seconds", seconds}};
}

OrderedJson toJson(const glm::dvec3& point) {
  return {point.x + 0, point.y + 0, point.z + 0};
}

}  // namespace impostor
