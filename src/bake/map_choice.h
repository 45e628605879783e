// Which maps a bake has: those that were listed, and perhaps what else its model needs.
#pragma once

#include "atlas/maps.h"
#include "atlas/uniform_finish.h"
#include "import/import.h"

namespace impostor {

struct MapChoice {
  MapSet listed;
  bool addsNeeded = false;

  static MapChoice automatic();

  // All that a bake may turn out to have.
  [[nodiscard]] MapSet possible() const;

  // Has the import read the textures that those are made from.
  void chooseTextures(ImportOptions& options) const;
};

struct ChosenMaps {
  MapSet maps;
  UniformFinish numbers;
};

// Also readies the scene for those maps, and for no others.
ChosenMaps settleMaps(const MapChoice& choice, Scene& scene);

}  // namespace impostor
