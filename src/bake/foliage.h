// Tells plants from rocks and houses, and their leaves from their wood.
#pragma once

#include "atlas/plant.h"
#include "import/import.h"

namespace impostor {

Plant plantOf(const Model& model);

}  // namespace impostor
