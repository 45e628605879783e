#include "import/readers.h"

#include <tiny_obj_loader.h>

#include <glm/gtc/type_ptr.hpp>
#include <sstream>
#include <unordered_map>

#include "base/text.h"
#include "image/color.h"
#include "import/obj/mtl.h"
#include "import/obj/outline.h"
#include "import/obj/statements.h"

namespace impostor::obj {
namespace {

struct Geometry {
  tinyobj::attrib_t attributes;
  std::vector<tinyobj::index_t> corners;  // Of every face, in order.
};

Geometry parseGeometry(std::string text) {
  std::istringstream stream(std::move(text));
  Geometry geometry;
  std::vector<tinyobj::shape_t> shapes;
  std::vector<tinyobj::material_t> materials;
  std::string warning;
  std::string error;
  constexpr bool kTriangulate = false;  // Its own triangulation folds concave polygons.
  if (!tinyobj::LoadObj(&geometry.attributes, &shapes, &materials, &warning, &error, &stream, nullptr,
                        kTriangulate)) {
    throw badModel(std::string(trimmed(error)));
  }
  if (!shapes.empty()) geometry.corners = std::move(shapes[0].mesh.indices);
  return geometry;
}

// Gathers faces into a mesh with one vertex for each distinct corner.
class MeshAssembler {
 public:
  MeshAssembler(const tinyobj::attrib_t& attributes, bool hasColors, const MaterialBinding& binding)
      : attributes_(attributes), hasColors_(hasColors), binding_(binding) {}

  void addFace(std::span<const tinyobj::index_t> corners) {
    std::vector<int> vertices;
    std::vector<glm::dvec3> points;
    for (const tinyobj::index_t& corner : corners) {
      vertices.push_back(vertexFor(corner));
      points.push_back(raw_.positions[vertices.back()]);
    }
    for (const glm::ivec3& triangle : triangulate(points)) {
      raw_.mesh.triangles.emplace_back(vertices[triangle.x], vertices[triangle.y], vertices[triangle.z]);
    }
  }

  RawMesh finish(std::string name) {
    raw_.mesh.name = std::move(name);
    raw_.mesh.material = binding_.material;
    if (!hasNormals_) raw_.mesh.normals.clear();
    if (!hasUvs_) raw_.mesh.uvs = {};
    return std::move(raw_);
  }

 private:
  struct CornerHash {
    size_t operator()(glm::ivec3 corner) const {
      return (corner.x * size_t{1000003} + corner.y) * 999331 + corner.z;
    }
  };

  int vertexFor(const tinyobj::index_t& corner) {
    const auto [entry, isNew] =
        vertices_.try_emplace({corner.vertex_index, corner.texcoord_index, corner.normal_index},
                              static_cast<int>(vertices_.size()));
    if (isNew) appendVertex(corner);
    return entry->second;
  }

  void appendVertex(const tinyobj::index_t& corner) {
    const auto tripleAt = [](const std::vector<double>& values, size_t index) {
      return glm::make_vec3(&values[3 * index]);
    };
    Mesh& mesh = raw_.mesh;
    raw_.positions.push_back(tripleAt(attributes_.vertices, corner.vertex_index));
    hasNormals_ |= corner.normal_index >= 0;
    mesh.normals.emplace_back(corner.normal_index < 0 ? glm::dvec3(0)
                                                      : tripleAt(attributes_.normals, corner.normal_index));
    if (hasColors_) mesh.colors.push_back(linearColor(tripleAt(attributes_.colors, corner.vertex_index)));

    hasUvs_ |= corner.texcoord_index >= 0;
    const glm::dvec2 uv = corner.texcoord_index < 0
                              ? glm::dvec2(0)
                              : glm::make_vec2(&attributes_.texcoords[size_t{2} * corner.texcoord_index]);
    for (const Slot slot : kAllSlots) {
      if (const auto& transform = binding_.uvTransforms[slot])
        mesh.uvs[slot].emplace_back(*transform * glm::dvec3(uv, 1));
    }
  }

  static glm::vec4 linearColor(glm::dvec3 encoded) {
    encoded = glm::clamp(encoded, 0.0, 1.0);
    return {srgbToLinear(encoded.r), srgbToLinear(encoded.g), srgbToLinear(encoded.b), 1};
  }

  const tinyobj::attrib_t& attributes_;
  bool hasColors_;
  const MaterialBinding& binding_;
  RawMesh raw_;
  std::unordered_map<glm::ivec3, int, CornerHash> vertices_;
  bool hasNormals_ = false;
  bool hasUvs_ = false;
};

// Scanners write colours from 0 to 255.
void scaleByteColors(std::vector<double>& colors) {
  if (std::ranges::none_of(colors, [](double value) { return value >= 2; })) return;
  for (double& value : colors) value /= 255;
}

// Objects and groups both count as nodes. Returns the name that --node selects, if it was given.
std::optional<std::string> listAndChooseNode(const Outline& outline, SceneBuilder& builder) {
  const ImportOptions& options = builder.options();
  for (const auto& [choice, option] :
       {std::pair{options.scene, "scene"}, {options.variant, "variant"}, {options.animation, "animation"}}) {
    if (choice) choose(*choice, {}, option);
  }
  std::vector<std::string> names;
  std::map<std::string, size_t> places;
  std::vector<Contents::Node>& nodes = builder.contents().nodes;
  auto corners = outline.cornerCounts.begin();
  for (const Outline::Run& run : outline.runs) {
    uint64_t triangles = 0;
    for (size_t face = 0; face < run.faceCount; ++face) triangles += *corners++ - 2;
    for (int depth = 0; const std::string& name : {run.object, run.group == run.object ? "" : run.group}) {
      if (name.empty() || triangles == 0) continue;
      if (places.try_emplace(name, names.size()).second) {
        nodes.push_back({static_cast<int>(names.size()), name, depth, 0});
        names.push_back(name);
      }
      nodes[places[name]].triangles += triangles;
      ++depth;
    }
  }
  if (!options.node) return std::nullopt;
  nodes = {nodes[choose(*options.node, names, "node")]};
  return nodes[0].name;
}

}  // namespace
}  // namespace impostor::obj

void impostor::readObj(std::string_view text, SceneBuilder& builder) {
  obj::Outline outline = obj::readOutline(text);
  const std::optional<std::string> node = obj::listAndChooseNode(outline, builder);
  obj::MaterialLibrary materials(outline.libraries, builder);
  obj::Geometry geometry = obj::parseGeometry(std::move(outline.geometry));
  obj::scaleByteColors(geometry.attributes.colors);
  if (outline.hasPointsOrLines) {
    builder.warnings().add(code::kPrimitiveSkipped, "its points and lines are skipped",
                           "turn them into faces");
  }

  std::span<const tinyobj::index_t> corners(geometry.corners);
  auto cornerCount = outline.cornerCounts.begin();
  for (const obj::Outline::Run& run : outline.runs) {
    std::optional<obj::MeshAssembler> assembler;
    if (run.faceCount > 0 && (!node || *node == run.object || *node == run.group)) {
      assembler.emplace(geometry.attributes, outline.hasColors, materials.bindingFor(run.material));
    }
    for (size_t face = 0; face < run.faceCount; ++face, corners = corners.subspan(*cornerCount++)) {
      if (assembler) assembler->addFace(corners.first(*cornerCount));
    }
    if (!assembler) continue;
    const std::string name = "group " + inQuotes(run.group.empty() ? run.object : run.group);
    if (const std::optional<int> mesh = builder.addMesh(assembler->finish(name)))
      builder.addInstance(*mesh, glm::dmat4(1));
  }
}

void impostor::mentionObjFiles(InputFiles& files) {
  const Bytes file = files.peekAtModel(SIZE_MAX);
  const std::string_view text = asText(file);
  const size_t last = text.rfind("mtllib");  // Nearly always at the top, which spares parsing the geometry.
  if (last == std::string_view::npos) return;
  obj::forEachStatement(text.substr(0, text.find("\nv ", last)), [&](const obj::Statement& statement) {
    if (statement.keyword == "mtllib") obj::mentionLibraries(statement.rest, files);
  });
}
