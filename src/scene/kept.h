// What a file says that no bake reads, and that a near mesh hands on. Only an import that keeps all fills it.
#pragma once

#include <map>
#include <vector>

#include "base/bytes.h"
#include "scene/material.h"

namespace impostor {

// How glTF stores a vertex attribute.
struct VertexFormat {
  enum class Type { Byte = 5120, UnsignedByte, Short, UnsignedShort, Float = 5126 };

  int components = 4;
  Type type = Type::Float;
  bool isNormalized = false;

  bool operator==(const VertexFormat&) const = default;
};

struct KeptAttribute {
  VertexFormat format;
  std::vector<glm::vec4> values;
};

struct KeptMesh {
  // By their names in glTF: every set of coordinates as the file has it, and all that Mesh has no member for.
  std::map<std::string, KeptAttribute> attributes;
  VertexFormat normalFormat{3};
  VertexFormat tangentFormat{4};
  VertexFormat colorFormat{4};
  PerSlot<UvSource> uvSources;
  KeptJson extras;
  KeptJson primitiveExtras;
  double appliedScale = 1;  // Since the file. Its material's thickness is in the mesh's own units.
};

struct KeptNode {
  std::string name;
  KeptJson extras;
  int parent = -1;  // The nearest ancestor that has extras. It comes earlier.
};

struct KeptImage {
  std::shared_ptr<const Bytes> file;  // Null once the pixels have changed.
  bool isLossy = false;
};

struct KeptScene {
  std::map<int, KeptImage> images;
  std::vector<KeptNode> nodes;
  std::vector<int> nodeOfInstance;  // Empty if there are no nodes.
  KeptJson extras;
  KeptJson fileExtras;
  KeptJson assetExtras;
  KeptJson copyright;
};

// Empty for null.
std::string textOfKept(const KeptJson& json);

std::string hashOfKept(const KeptMesh& mesh);

// All members of those that are objects. Where they disagree, the first wins.
KeptJson mergedExtras(const std::vector<KeptJson>& all);

}  // namespace impostor
