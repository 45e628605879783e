// The parts of a .gltf or .glb file.
#pragma once

#include <optional>

#include "base/bytes.h"
#include "import/input_files.h"

namespace impostor::gltf {

struct Container {
  std::string_view json;
  std::optional<ByteSpan> binary;
};

Container openContainer(ByteSpan file);

// Just the JSON, without reading the rest of a .glb file.
std::string peekAtJson(const InputFiles& files);

}  // namespace impostor::gltf
