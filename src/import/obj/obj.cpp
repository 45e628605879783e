#include "import/readers.h"

#include <tiny_obj_loader.h>

#include <sstream>

#include "base/text.h"
#include "import/obj/choose_runs.h"
#include "import/obj/mtl.h"
#include "import/obj/outline.h"
#include "import/obj/statements.h"
#include "import/source/mesh_assembler.h"
#include "import/source/plain_text.h"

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

template <class Vector>
std::vector<Vector> vectorsOf(const std::vector<double>& numbers) {
  std::vector<Vector> vectors(numbers.size() / Vector::length());
  for (size_t index = 0; Vector & vector : vectors) {
    for (int axis = 0; axis < Vector::length(); ++axis) vector[axis] = numbers[index++];
  }
  return vectors;
}

// All the file's faces, in order.
PolygonMesh meshOf(const Geometry& geometry, const Outline& outline) {
  const tinyobj::attrib_t& attributes = geometry.attributes;
  PolygonMesh mesh;
  mesh.points = vectorsOf<glm::dvec3>(attributes.vertices);
  mesh.normals.values = vectorsOf<glm::vec3>(attributes.normals);
  CornerValues<glm::dvec2> uvs{vectorsOf<glm::dvec2>(attributes.texcoords), {}};
  if (outline.hasColors) {
    std::ranges::transform(vectorsOf<glm::dvec3>(attributes.colors), std::back_inserter(mesh.colors.values),
                           linearColorOf);
  }
  for (size_t first = 0; const int count : outline.cornerCounts) {
    for (const tinyobj::index_t& corner : std::span(geometry.corners).subspan(first, count)) {
      mesh.corners.push_back(corner.vertex_index);
      mesh.normals.indices.push_back(corner.normal_index);
      uvs.indices.push_back(corner.texcoord_index);
    }
    mesh.closeFace(std::exchange(first, first + count));
  }
  mesh.uvSets.push_back({"", std::move(uvs)});
  return mesh;
}

struct Parsed {
  Outline outline;
  PolygonMesh mesh;
  bool isPainted = false;
};

Parsed parse(std::string_view text) {
  Parsed parsed{readOutline(text), {}};
  Geometry geometry = parseGeometry(std::move(parsed.outline.geometry));
  tinyobj::attrib_t& attributes = geometry.attributes;
  scaleByteColors(attributes.colors);
  if (std::vector<double> paint = paintedColors(text); !paint.empty() && !parsed.outline.hasColors) {
    paint.resize(attributes.vertices.size(), 1);
    attributes.colors = std::move(paint);
    parsed.isPainted = parsed.outline.hasColors = true;
  }
  parsed.mesh = meshOf(geometry, parsed.outline);
  return parsed;
}

std::vector<std::span<const Face>> facesOfRuns(const Parsed& parsed) {
  std::vector<std::span<const Face>> runs;
  for (size_t first = 0; const Outline::Run& run : parsed.outline.runs)
    runs.push_back(
        std::span(parsed.mesh.faces).subspan(std::exchange(first, first + run.faceCount), run.faceCount));
  return runs;
}

Box boxOfFaces(const PolygonMesh& mesh, std::span<const Face> faces) {
  Box box;
  for (const Face& face : faces) {
    for (const int point : std::span(mesh.corners).subspan(face.firstCorner, face.cornerCount))
      box.add(mesh.points[point]);
  }
  return box;
}

}  // namespace
}  // namespace impostor::obj

void impostor::readObj(ByteSpan file, SceneBuilder& builder) {
  const std::string_view text = decodedText(file, builder.files());
  const obj::Parsed& parsed = builder.files().once("obj", [&] { return obj::parse(text); });
  const std::vector<std::span<const Face>> faces = obj::facesOfRuns(parsed);
  const std::vector<std::optional<int>> nodeOfRun = obj::chooseRuns(
      parsed.outline, [&](size_t run) { return obj::boxOfFaces(parsed.mesh, faces[run]); }, builder);
  obj::MaterialLibrary library(parsed.outline, builder);
  if (parsed.outline.hasPointsOrLines) {
    builder.warnings().add(code::kPrimitiveSkipped, "its points and lines are skipped",
                           "turn them into faces");
  }
  if (parsed.isPainted && builder.options().vertexColors != VertexColorUse::Ignore)
    builder.warnings().add(code::kColorsInComments, "its vertex colours are read from #MRGB comments",
                           "to leave them out, use --vertex-colors ignore");

  MaterialBinder binder(builder);
  MeshAssembler assembler(parsed.mesh, binder, builder);
  for (size_t index = 0; index < faces.size(); ++index) {
    const obj::Outline::Run& run = parsed.outline.runs[index];
    const std::optional<int> node = nodeOfRun[index];
    if (!node) continue;
    const std::string name = "group " + inQuotes(run.group.empty() ? run.object : run.group);
    for (const int mesh : assembler.add(faces[index], library.materialNamed(run.material), name))
      builder.addInstance(mesh, glm::dmat4(1), *node);
  }
}

void impostor::mentionObjFiles(InputFiles& files) {
  const std::string_view text = decodedText(files.readModel(), files);
  const size_t last = text.rfind("mtllib");  // Nearly always at the top, which spares parsing the geometry.
  if (last == std::string_view::npos) return;
  obj::forEachStatement(text.substr(0, text.find("\nv ", last)), [&](const obj::Statement& statement) {
    if (statement.keyword == "mtllib") obj::mentionLibraries(statement.rest, files);
  });
}
