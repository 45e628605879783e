// Unity's own text form of meshes and materials.
#pragma once

#include <map>

#include "export/package.h"
#include "scene/box.h"
#include "scene/scene.h"

namespace impostor {

inline constexpr std::string_view kUnityHeading = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n";

// Of the first object of each kind in a file. Further ones count on in twos.
inline constexpr size_t kUnityMeshId = 4300000;
inline constexpr size_t kUnityMaterialId = 2100000;

// Unity finds files by these. They follow from the name, so that exporting again keeps every reference.
std::string guidOf(std::string_view file);

// The file that gives another that GUID.
PackedFile unityMetaOf(const std::string& file, std::string_view importer);

// "{x: 1, y: 2, z: 3}". Unity's space is ours mirrored in x.
std::string unityPoint(glm::vec3 point);

// The value of one of an object's keys, an item to a line. Unity's YAML is not documented to read "[a, b]".
std::string unitySequence(std::span<const std::string> items);

struct UnityMaterial {
  std::string name;
  std::string shaderGuid;
  std::vector<std::string> keywords;
  int queue = -1;                               // Or the shader's.
  std::map<std::string, std::string> textures;  // Their files.
  std::map<std::string, float> floats;
  std::map<std::string, glm::vec4> vectors;
};

std::string unityObjectOf(const UnityMaterial& material, size_t id);

// A submesh for each part. It has their positions, normals and tangents, and the coordinates of their base
// colour.
std::string unityObjectOf(std::string_view name, std::span<const Mesh> parts, const Box& bounds, size_t id);

}  // namespace impostor
