// An input's first byte chooses among FBX, COLLADA, PLY and STL, and whether to play an animation.
#include "harness.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const impostor::FuzzFolder folder;
  constexpr std::array kNames{"model.fbx", "model.dae", "model.ply", "model.stl"};
  if (size == 0) return 0;
  const char* name = kNames[data[0] % kNames.size()];
  folder.write(name, impostor::asText({data + 1, size - 1}));
  impostor::ImportOptions options;
  options.measuresAnimations = true;
  options.time = 0.5;
  if ((data[0] & 4) != 0) options.animation = "0";
  folder.bake(name, options);
  return 0;
}
