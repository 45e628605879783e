// The parts of a .gltf or .glb file.
#pragma once

#include <optional>

#include "base/bytes.h"

namespace impostor::gltf {

struct Container {
  std::string_view json;
  std::optional<ByteSpan> binary;
};

Container openContainer(ByteSpan file);

}  // namespace impostor::gltf
