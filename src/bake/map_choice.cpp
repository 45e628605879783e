#include "bake/map_choice.h"

#include "import/needed_finish.h"

namespace impostor {
namespace {

PerSlot<bool> texturesFor(const MapSet& maps) {
  return {{maps[Map::Diffuse], maps[Map::Normal], maps[Map::Orm], maps[Map::Orm], maps[Map::Orm],
           maps[Map::Emissive], maps[Map::Translucency]}};
}

}  // namespace

MapChoice MapChoice::automatic() {
  MapChoice choice{{}, true};
  for (const Map map : {Map::Diffuse, Map::Normal, Map::Depth, Map::Spread}) choice.listed[map] = true;
  return choice;
}

MapSet MapChoice::possible() const {
  MapSet maps = listed;
  for (const Map map : {Map::Orm, Map::Emissive}) maps[map] |= addsNeeded;
  return maps;
}

void MapChoice::chooseTextures(ImportOptions& options) const {
  options.textures = texturesFor(possible());
  options.needsFinishTextures = !addsNeeded;
}

ChosenMaps settleMaps(const MapChoice& choice, Scene& scene) {
  const NeededFinish needed =
      choice.addsNeeded && !scene.instances.empty() ? neededFinishOf(scene) : NeededFinish();
  ChosenMaps chosen{choice.listed, needed.numbers};
  for (const Map map : kFinishMaps) chosen.maps[map] |= needed.maps[map];
  if (chosen.maps[Map::Emissive]) chosen.numbers.emission = {};
  const PerSlot<bool> isShaded = texturesFor(chosen.maps);
  for (Material& material : scene.materials) {
    if (choice.addsNeeded) material.glowsInItsColor = material.isUnlit && !chosen.numbers.isUnlit;
    for (const Slot slot : kAllSlots) {
      if (!isShaded[slot]) material.textures[slot] = {};
    }
  }
  return chosen;
}

}  // namespace impostor
