// The default renderer: a tile rasteriser whose output does not depend on the machine.
#pragma once

#include <memory>

#include "base/thread_pool.h"
#include "raster/visibility.h"
#include "scene/scene.h"

namespace impostor {

std::unique_ptr<Renderer> makeCpuRenderer(const Scene& scene, ThreadPool& pool);

}  // namespace impostor
