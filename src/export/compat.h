// Atlases for other projects' shaders. docs/export.md tabulates their conventions.
#pragma once

#include "atlas/atlas.h"
#include "export/package.h"

namespace impostor {

Package exportCompat(const Atlas& atlas, const ExportSettings& settings, ThreadPool& pool);

}  // namespace impostor
