// EXT_meshopt_compression.
#pragma once

#include <string>

#include "base/bytes.h"

namespace impostor::gltf {

struct MeshoptStream {
  ByteSpan bytes;
  size_t count;
  size_t stride;
  std::string mode;
  std::string filter;  // Empty for none.
};

Bytes decodeMeshopt(const MeshoptStream& stream, const std::string& place);

}  // namespace impostor::gltf
