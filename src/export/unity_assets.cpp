#include "export/unity_assets.h"

#include <algorithm>

#include "embedded/runtime.h"
#include "export/text_template.h"

namespace impostor {
namespace {

// As unity_mesh.yaml lists the channels.
struct UnityVertex {
  glm::vec3 position;
  glm::vec3 normal;
  glm::vec4 tangent;
  glm::vec2 uv;
};

template <class Items>
std::string hexOf(const Items& items) {
  return fmt::format("{:02x}", fmt::join(asBytes(items), ""));
}

// Each item on a line of its own, or [] for none.
template <class Items, class Spell>
std::string yamlList(const Items& items, Spell spell) {
  std::string text;
  for (const auto& [key, value] : items) text += fmt::format("\n    - {}:{}", key, spell(value));
  return text.empty() ? " []" : text;
}

}  // namespace

std::string guidOf(std::string_view file) {
  return contentHash(asBytes(fmt::format("impostor/{}", file)));
}

PackedFile unityMetaOf(const std::string& file, std::string_view importer) {
  return {file + ".meta",
          toBytes(fmt::format("fileFormatVersion: 2\nguid: {}\n{}\n", guidOf(file), importer))};
}

std::string unityPoint(glm::vec3 point) {
  return fmt::format("{{x: {}, y: {}, z: {}}}", 0 - point.x, point.y, point.z);
}

std::string unitySequence(std::span<const std::string> items) {
  return items.empty() ? " []" : fmt::format("\n  - {}", fmt::join(items, "\n  - "));
}

std::string unityObjectOf(const UnityMaterial& material, size_t id) {
  // URP's editor sets _EMISSION anew from the flags: 2 is baked emission, and 4 is none.
  const bool emits = std::ranges::count(material.keywords, "_EMISSION") > 0;
  const auto texture = [](const std::string& file) {
    return fmt::format(
        "\n        m_Texture: {{fileID: 2800000, guid: {}, type: 3}}\n        m_Scale: {{x: 1, y: 1}}\n      "
        "  m_Offset: {{x: 0, y: 0}}",
        guidOf(file));
  };
  const auto vector = [](glm::vec4 value) {
    return fmt::format(" {{r: {}, g: {}, b: {}, a: {}}}", value.x, value.y, value.z, value.w);
  };
  return std::string(asText(
      filled(embedded::unity_material_yaml,
             {{"id", fmt::to_string(id)},
              {"name", stringLiteral(material.name)},
              {"shader", material.shaderGuid},
              {"keywords", unitySequence(material.keywords)},
              {"lightmapFlags", emits ? "2" : "4"},
              {"queue", fmt::to_string(material.queue)},
              {"textures", yamlList(material.textures, texture)},
              {"floats", yamlList(material.floats, [](float value) { return fmt::format(" {}", value); })},
              {"vectors", yamlList(material.vectors, vector)}})));
}

std::string unityObjectOf(std::string_view name, std::span<const Mesh> parts, const Box& bounds, size_t id) {
  const glm::vec3 extent = bounds.size() / 2.0;
  const std::string box = fmt::format("{{m_Center: {}, m_Extent: {}}}", unityPoint(bounds.center()),
                                      unityPoint(extent * glm::vec3(-1, 1, 1)));
  const glm::vec4 mirror(-1, 1, 1, -1);
  std::vector<UnityVertex> vertices;
  std::vector<glm::ivec3> triangles;
  std::string list;
  for (const Mesh& part : parts) {
    list += fmt::format(
        "\n  - serializedVersion: 2\n    firstByte: {}\n    indexCount: {}\n    topology: 0\n"
        "    baseVertex: 0\n    firstVertex: {}\n    vertexCount: {}\n    localAABB: {}",
        asBytes(triangles).size(), 3 * part.triangles.size(), vertices.size(), part.positions.size(), box);
    for (const glm::ivec3& corners : part.triangles)
      triangles.push_back(glm::ivec3(corners.x, corners.z, corners.y) + static_cast<int>(vertices.size()));
    const std::vector<glm::vec2>& uvs = part.uvs[Slot::BaseColor];
    for (size_t index = 0; index < part.positions.size(); ++index) {
      vertices.push_back({part.positions[index] * glm::vec3(mirror),
                          part.normals.empty() ? glm::vec3(0, 0, 1) : part.normals[index] * glm::vec3(mirror),
                          part.tangents.empty() ? glm::vec4(1, 0, 0, 1) : part.tangents[index] * mirror,
                          uvs.empty() ? glm::vec2(0) : uvs[index]});
    }
  }
  return std::string(
      asText(filled(embedded::unity_mesh_yaml, {{"id", fmt::to_string(id)},
                                                {"name", stringLiteral(std::string(name))},
                                                {"parts", list},
                                                {"indices", hexOf(triangles)},
                                                {"vertexCount", fmt::to_string(vertices.size())},
                                                {"dataSize", fmt::to_string(asBytes(vertices).size())},
                                                {"vertices", hexOf(vertices)},
                                                {"bounds", box}})));
}

}  // namespace impostor
