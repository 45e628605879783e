#include "raster/renderers.h"

#include <fmt/format.h>

#include "base/error.h"
#include "base/simd.h"
#include "raster/gl/device.h"
#include "raster/visibility.h"

namespace impostor {
namespace {

// One context of each kind serves the whole process. It is never destroyed, since drivers tear themselves
// down at exit in an order of their own.
GlDevice& deviceOf(RendererKind kind) {
  if (kind == RendererKind::Egl) {
    static auto* const egl = new GlDevice(openEglContext());
    return *egl;
  }
  static auto* const osMesa = new GlDevice(openOsMesaContext());
  return *osMesa;
}

}  // namespace

RendererKind resolveRenderer(RendererKind kind) {
  if (kind != RendererKind::Auto) return kind;
  try {
    return hasEglHardware() && deviceOf(RendererKind::Egl).isHardware() ? RendererKind::Egl
                                                                        : RendererKind::Cpu;
  } catch (const Error&) {
    return RendererKind::Cpu;
  }
}

std::string probeRenderer(RendererKind kind) {
  kind = resolveRenderer(kind);
  if (kind == RendererKind::Cpu)
    return fmt::format("instruction sets {}", fmt::join(instructionSets(), ", "));
  return deviceOf(kind).description();
}

std::unique_ptr<Renderer> makeRenderer(RendererKind kind, const Scene& scene, ThreadPool& pool) {
  kind = resolveRenderer(kind);
  return kind == RendererKind::Cpu ? makeCpuRenderer(scene, pool) : makeGlRenderer(deviceOf(kind), scene);
}

}  // namespace impostor
