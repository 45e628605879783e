// Moves, turns and re-encodes tiles as another runtime expects them.
#pragma once

#include "atlas/framing.h"
#include "atlas/maps.h"
#include "base/thread_pool.h"
#include "export/export_settings.h"

namespace impostor {

// The framing is octahedral, with square tiles and one frame. A map that the runtime does not read is empty.
PerMap<Image<Rgba8>> repackTiles(const Framing& framing, const Maps& maps, const ExportSettings& settings,
                                 ThreadPool& pool);

}  // namespace impostor
