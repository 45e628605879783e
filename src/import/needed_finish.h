// What a model needs, besides colour and shape, to look like itself.
#pragma once

#include "atlas/maps.h"
#include "atlas/uniform_finish.h"
#include "scene/scene.h"

namespace impostor {

struct NeededFinish {
  MapSet maps;  // For what varies enough over the surface to show.
  UniformFinish numbers;
};

NeededFinish neededFinishOf(const Scene& scene);

}  // namespace impostor
