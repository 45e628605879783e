// Choosing and creating a renderer.
#pragma once

#include <memory>
#include <string>

#include "base/names.h"
#include "base/thread_pool.h"
#include "raster/visibility.h"
#include "scene/scene.h"

namespace impostor {

enum class RendererKind { Cpu, Egl, OsMesa, Auto };
inline constexpr Names<RendererKind, 4> kRendererNames{{"cpu", "egl", "osmesa", "auto"}};

// Turns Auto into Egl if there is a hardware GPU, and else into Cpu.
RendererKind resolveRenderer(RendererKind kind);

// What the renderer runs on here. Throws `renderer-unavailable`, saying why.
std::string probeRenderer(RendererKind kind);

// The scene must outlive the renderer.
std::unique_ptr<Renderer> makeRenderer(RendererKind kind, const Scene& scene, ThreadPool& pool);

}  // namespace impostor
