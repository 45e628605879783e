#include "base/json.h"
#include "base/simd.h"
#include "cli/command.h"
#include "raster/renderers.h"

namespace impostor {
namespace {

OrderedJson examine(RendererKind kind) {
  try {
    return {{"name", kRendererNames(kind)}, {"available", true}, {"detail", probeRenderer(kind)}};
  } catch (const Error& error) {
    return {{"name", kRendererNames(kind)},
            {"available", false},
            {"detail", error.diagnostic.cause + "; " + error.diagnostic.remedy}};
  }
}

void runDoctorCommand(const Invocation& call) {
  for (const RendererKind kind : {RendererKind::Cpu, RendererKind::Egl, RendererKind::OsMesa}) {
    const OrderedJson found = examine(kind);
    call.report["renderers"].push_back(found);
    call.console.result(fmt::format("{:8}{}: {}", kRendererNames(kind),
                                    found["available"].get<bool>() ? "works" : "not available",
                                    found["detail"].get<std::string>()));
  }
  const std::string_view automatic = kRendererNames(resolveRenderer(RendererKind::Auto));
  call.report.update({{"auto", automatic}, {"instructionSets", instructionSets()}, {"jobs", call.threads()}});
  call.console.result(fmt::format("{:8}takes {}", "auto", automatic));
  call.console.result(fmt::format("{:8}{}", "jobs", call.threads()));
}

}  // namespace

Command doctorCommand(RunOptions& run) {
  return {"doctor",
          "Show which renderers work on this machine, and why the others do not",
          {},
          {run.rows({}, {"json"})},
          {"impostor doctor"},
          runDoctorCommand};
}

}  // namespace impostor
