// Shades every view into its tile, and dilates it.
#pragma once

#include "atlas/framing.h"
#include "atlas/maps.h"
#include "bake/shaded_scene.h"
#include "base/progress.h"

namespace impostor {

// Only the `chosen` views; the other tiles are left empty.
Maps bakeViews(const ShadedScene& shaded, const Framing& framing, const std::vector<bool>& chosen,
               int samples, const MapSet& wanted, ThreadPool& pool, const Progress& progress);

// Throws `nothing-visible` if no view shows anything.
Maps bakeMaps(const ShadedScene& shaded, const Framing& framing, int samples, const MapSet& wanted,
              ThreadPool& pool, const Progress& progress = {});

}  // namespace impostor
