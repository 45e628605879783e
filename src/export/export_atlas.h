// A bake, repacked for an engine or another runtime.
#pragma once

#include "atlas/atlas.h"
#include "export/package.h"

namespace impostor {

// Throws `unsuitable-bake`, with the flags that would suit, if the target cannot use the bake.
Package exportAtlas(const Atlas& atlas, const ExportSettings& settings, ThreadPool& pool);

}  // namespace impostor
