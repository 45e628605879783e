// STL, as text or binary. Its normals are only those of its faces, so they are not read.
#include "base/limits.h"
#include "base/text.h"
#include "import/readers.h"
#include "import/source/plain_text.h"
#include "import/source/source_scene.h"

namespace impostor {
namespace {

constexpr size_t kStlHeaderBytes = 84;
constexpr size_t kFacetBytes = 50;

struct Solid {
  std::string name;
  PolygonMesh mesh;
};

void addPoint(glm::dvec3 point, PolygonMesh& mesh) {
  mesh.corners.push_back(static_cast<int>(mesh.points.size()));
  mesh.points.push_back(point);
}

// Binary files often start with "solid" too, but text has no zero in the place of the count's highest byte.
bool isBinaryStl(ByteSpan file) {
  if (file.size() < kStlHeaderBytes) return false;
  const uint64_t facets = loadAt<uint32_t>(&file[80]);
  if (file.size() == kStlHeaderBytes + facets * kFacetBytes) return true;
  const bool isUtf16 = file[0] >= 0xFE && file[1] >= 0xFE;
  return !isUtf16 && withoutPadding(asText(file)).substr(0, 512).find('\0') != std::string_view::npos;
}

// A facet's last two bytes may hold five bits for each channel. Materialise puts red lowest, clears the top
// bit, and has a colour for the rest in the header. VisCAM and SolidView put blue lowest, and set the top
// bit.
void addFacetColors(ByteSpan file, PolygonMesh& mesh) {
  const size_t mark = asText(file.first(80 - 3)).find("COLOR=");
  const bool isMaterialise = mark != std::string_view::npos;
  const auto bitsOf = [&](size_t facet) {
    return loadAt<uint16_t>(&file[kStlHeaderBytes + (facet + 1) * kFacetBytes - 2]);
  };
  bool hasAny = false;
  for (size_t facet = 0; facet < mesh.faces.size(); ++facet) hasAny |= bitsOf(facet) != 0;
  for (size_t facet = 0; facet < mesh.faces.size() && (hasAny || isMaterialise); ++facet) {
    const int bits = bitsOf(facet);
    const glm::dvec3 fromLowest = glm::dvec3(bits & 31, bits >> 5 & 31, bits >> 10 & 31) / 31.0;
    const bool isTopSet = bits >> 15 != 0;
    glm::dvec3 color(1);
    if (isMaterialise) {
      color = isTopSet || !hasAny ? glm::dvec3(file[mark + 6], file[mark + 7], file[mark + 8]) / 255.0
                                  : fromLowest;
    } else if (isTopSet) {
      color = {fromLowest.z, fromLowest.y, fromLowest.x};
    }
    mesh.colors.values.insert(mesh.colors.values.end(), 3, linearColorOf(color));
  }
}

Solid readBinaryStl(ByteSpan file) {
  const uint64_t facets = loadAt<uint32_t>(&file[80]);
  if (file.size() < kStlHeaderBytes + facets * kFacetBytes) throw cutOffModel();
  limit::kStoredTriangles.check(facets);
  Solid solid;
  solid.mesh.points.reserve(3 * facets);
  for (size_t facet = 0; facet < facets; ++facet) {
    const uint8_t* bytes = &file[kStlHeaderBytes + facet * kFacetBytes];
    for (size_t corner = 1; corner <= 3; ++corner)
      addPoint(loadAt<glm::vec3>(bytes + 12 * corner), solid.mesh);
    solid.mesh.closeFace(3 * facet);
  }
  addFacetColors(file, solid.mesh);
  return solid;
}

glm::dvec3 readStlPoint(std::string_view words, int line) {
  glm::dvec3 point;
  for (int axis = 0; axis < 3; ++axis) {
    const std::string_view word = takeWord(words);
    const std::optional<double> number = parsePrinted(word);
    if (!number) throw badModel(fmt::format("line {}: {} is not a number", line, inQuotes(word)));
    point[axis] = *number;
  }
  return point;
}

std::vector<Solid> readTextStl(std::string_view text) {
  const std::string end = lowerCase(text.substr(text.find_last_of("\r\n") + 1));
  if (lowerCase(text.substr(0, 256)).find("solid") == std::string::npos && text.size() > 5)
    throw Error(code::kUnsupportedFormat, "is neither a text nor a binary STL file", "export it again");
  if (!trimmed(end).starts_with("end") || end.find("solid") == std::string::npos) throw cutOffModel();
  std::vector<Solid> solids;
  size_t firstCorner = 0;
  for (int line = 1; !text.empty(); ++line) {
    std::string_view rest = takeLine(text);
    const std::string keyword = lowerCase(takeWord(rest));
    if (keyword == "solid" || solids.empty()) {
      if (solids.empty() || !solids.back().mesh.corners.empty()) solids.emplace_back();
      solids.back().name = trimmed(rest);
      firstCorner = 0;
    }
    PolygonMesh& mesh = solids.back().mesh;
    if (keyword == "vertex") addPoint(readStlPoint(rest, line), mesh);
    if (keyword == "endfacet") mesh.closeFace(std::exchange(firstCorner, mesh.corners.size()));
  }
  return solids;
}

}  // namespace

void readStl(ByteSpan file, SceneBuilder& builder) {
  std::vector<Solid> solids;
  if (isBinaryStl(file)) {
    solids.push_back(readBinaryStl(file));
  } else {
    solids = readTextStl(withoutPadding(decodedText(file, builder.files())));
  }
  SourceScene scene{{}, {}, [&](int solid) { return std::move(solids[solid].mesh); }};
  for (int index = 0; Solid & solid : solids) {
    solid.mesh.name = solid.name.empty() ? "the mesh" : "solid " + inQuotes(solid.name);
    scene.nodes.push_back({.name = solid.name, .meshes = {{index++}}});
  }
  addSourceScene(scene, builder);
}

}  // namespace impostor
