// Atlases for other projects' shaders. docs/export.md tabulates their conventions.
#pragma once

#include "atlas/atlas.h"
#include "atlas/framing.h"
#include "atlas/maps.h"
#include "base/thread_pool.h"
#include "export/export_settings.h"
#include "export/package.h"

namespace impostor {

ExportManifest exportCompat(const Atlas& bake, const ExportSettings& settings, ThreadPool& pool,
                            Package& package, Warnings& warnings);

// The framing is octahedral, with square tiles and one frame. A map that the runtime does not read is empty.
PerMap<Image<Rgba8>> repackTiles(const Manifest& manifest, const Maps& maps, const ExportSettings& settings,
                                 ThreadPool& pool);

}  // namespace impostor
