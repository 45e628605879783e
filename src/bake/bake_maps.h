// Paints every view into its tile, and dilates it.
#pragma once

#include <functional>

#include "atlas/framing.h"
#include "atlas/maps.h"
#include "bake/painter.h"

namespace impostor {

// Told how many of the steps of some work are done. Any thread may call it.
using Progress = std::function<void(size_t done, size_t total)>;

// Throws `nothing-visible` if no view shows anything.
Maps bakeMaps(const Painter& painter, const Framing& framing, int samples, const MapSet& wanted,
              ThreadPool& pool, const Progress& progress = {});

}  // namespace impostor
