// The renderer for machines with a GPU, and an independent check on the CPU one.
#pragma once

#include <memory>

#include "raster/gl/device.h"
#include "raster/visibility.h"
#include "scene/scene.h"

namespace impostor {

std::unique_ptr<Renderer> makeGlRenderer(GlDevice& device, const Scene& scene);

}  // namespace impostor
