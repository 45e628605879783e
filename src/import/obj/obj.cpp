#include "import/readers.h"

#include <tiny_obj_loader.h>

#include <glm/gtc/type_ptr.hpp>
#include <sstream>
#include <unordered_map>

#include "base/text.h"
#include "image/color.h"
#include "import/obj/choose_runs.h"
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

// ZBrush keeps its paint in comments: a mask, and red, green and blue, for each vertex in turn.
std::vector<double> paintedColors(std::string_view text) {
  std::vector<double> colors;
  constexpr std::string_view kKeyword = "#MRGB ";
  for (size_t start = 0; (start = text.find(kKeyword, start)) != std::string_view::npos;) {
    start += kKeyword.size();
    for (uint32_t bits = 0; start + 8 <= text.size() &&
                            std::from_chars(&text[start], &text[start] + 8, bits, 16).ptr == &text[start] + 8;
         start += 8) {
      for (const int shift : {16, 8, 0}) colors.push_back((bits >> shift & 255) / 255.0);
    }
  }
  return colors;
}

struct Parsed {
  Outline outline;
  Geometry geometry;
  bool isPainted = false;
};

Parsed parse(std::string_view text) {
  Parsed parsed{readOutline(text), {}};
  parsed.geometry = parseGeometry(std::move(parsed.outline.geometry));
  tinyobj::attrib_t& attributes = parsed.geometry.attributes;
  scaleByteColors(attributes.colors);
  if (std::vector<double> paint = paintedColors(text); !paint.empty() && !parsed.outline.hasColors) {
    paint.resize(attributes.vertices.size(), 1);
    attributes.colors = std::move(paint);
    parsed.isPainted = parsed.outline.hasColors = true;
  }
  return parsed;
}

}  // namespace
}  // namespace impostor::obj

void impostor::readObj(std::string_view text, SceneBuilder& builder) {
  const auto& [outline, geometry, isPainted] = builder.files().once("obj", [&] { return obj::parse(text); });
  const std::vector<std::optional<int>> nodeOfRun = obj::chooseRuns(outline, builder);
  obj::MaterialLibrary materials(outline, builder);
  if (outline.hasPointsOrLines) {
    builder.warnings().add(code::kPrimitiveSkipped, "its points and lines are skipped",
                           "turn them into faces");
  }
  if (isPainted && !builder.options().ignoresVertexColors)
    builder.warnings().add(code::kColorsInComments, "its vertex colours are read from #MRGB comments",
                           {"to leave them out,", Cure::IgnoreVertexColors});

  std::span<const tinyobj::index_t> corners(geometry.corners);
  auto cornerCount = outline.cornerCounts.begin();
  for (size_t index = 0; const obj::Outline::Run& run : outline.runs) {
    const std::optional<int> node = nodeOfRun[index++];
    std::optional<obj::MeshAssembler> assembler;
    if (node) assembler.emplace(geometry.attributes, outline.hasColors, materials.bindingFor(run.material));
    for (size_t face = 0; face < run.faceCount; ++face, corners = corners.subspan(*cornerCount++)) {
      if (assembler) assembler->addFace(corners.first(*cornerCount));
    }
    if (!assembler || !node) continue;
    const std::string name = "group " + inQuotes(run.group.empty() ? run.object : run.group);
    if (const std::optional<int> mesh = builder.addMesh(assembler->finish(name)))
      builder.addInstance(*mesh, glm::dmat4(1), *node);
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
