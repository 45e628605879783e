// KHR_draco_mesh_compression.
#pragma once

#include <glm/glm.hpp>
#include <map>
#include <string>
#include <vector>

#include "base/bytes.h"

namespace impostor::gltf {

struct DracoMesh {
  struct Attribute {
    Bytes elements;  // Tightly packed, in the type that they were stored with.
    int componentType = 0;
    int components = 0;
  };

  std::vector<glm::ivec3> triangles;
  size_t vertexCount = 0;
  std::map<int, Attribute> attributes;  // By Draco's unique id.
};

DracoMesh decodeDraco(ByteSpan bytes, const std::string& place);

}  // namespace impostor::gltf
