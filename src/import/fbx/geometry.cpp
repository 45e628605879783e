#include "import/fbx/geometry.h"

namespace impostor::fbx {
namespace {

enum class Mapping : uint8_t { ByCorner, ByPoint, ByPolygon, AllSame };

Mapping mappingOf(const Record& layer) {
  const std::string word = layer["MappingInformationType"].text();
  if (word == "ByVertice" || word == "ByVertex" || word == "ByControlPoint") return Mapping::ByPoint;
  if (word == "ByPolygon") return Mapping::ByPolygon;
  return word == "AllSame" ? Mapping::AllSame : Mapping::ByCorner;
}

// One number for each polygon, such as its material.
class PolygonNumbers {
 public:
  PolygonNumbers(const Record& layer, std::string_view array)
      : numbers_(layer[array].array<int64_t>()), isSame_(mappingOf(layer) == Mapping::AllSame) {}

  [[nodiscard]] int of(size_t polygon) const {
    const size_t index = isSame_ ? 0 : polygon;
    return index < numbers_.size() ? static_cast<int>(numbers_[index]) : 0;
  }

 private:
  std::vector<int64_t> numbers_;
  bool isSame_;
};

class GeometryReader {
 public:
  GeometryReader(const Record& record, ModelWarnings& warnings) : record_(record), warnings_(warnings) {}

  PolygonMesh read(std::string name) {
    mesh_.name = std::move(name);
    mesh_.points = vectorsIn<glm::dvec3>(record_["Vertices"]);
    readPolygons();
    mesh_.normals = readLayer<glm::vec3>(record_["LayerElementNormal"], "Normals", "NormalsIndex", 3);
    const CornerValues<glm::dvec3> colors =
        readLayer<glm::dvec3>(record_["LayerElementColor"], "Colors", "ColorIndex", 4);
    mesh_.colors.indices = colors.indices;
    std::ranges::transform(colors.values, std::back_inserter(mesh_.colors.values), linearColorOf);
    for (const Record& layer : record_.children) {
      constexpr size_t kMostSets = 16;  // Twice what engines take.
      if (layer.name == "LayerElementUV" && mesh_.uvSets.size() < kMostSets)
        mesh_.uvSets.push_back({layer["Name"].text(), readLayer<glm::dvec2>(layer, "UV", "UVIndex", 2)});
    }
    return std::move(mesh_);
  }

 private:
  // A polygon's last corner has its bits inverted.
  void readPolygons() {
    const PolygonNumbers slots(record_["LayerElementMaterial"], "Materials");
    const PolygonNumbers holes(record_["LayerElementHole"], "Hole");
    const std::vector<int64_t> corners = record_["PolygonVertexIndex"].array<int64_t>();
    size_t first = 0;
    for (const int64_t corner : corners) {
      mesh_.addCorner(corner < 0 ? ~corner : corner);
      if (corner >= 0 && mesh_.corners.size() < corners.size()) continue;
      if (holes.of(polygonEnds_.size()) == 0) mesh_.closeFace(first, slots.of(polygonEnds_.size()));
      polygonEnds_.push_back(first = mesh_.corners.size());
    }
  }

  template <class Vector>
  CornerValues<Vector> readLayer(const Record& layer, std::string_view array, std::string_view indexArray,
                                 size_t stride) {
    CornerValues<Vector> result{vectorsIn<Vector>(layer[array], stride), {}};
    if (result.values.empty()) return result;
    const Mapping mapping = mappingOf(layer);
    const bool isDirect = layer["ReferenceInformationType"].text() == "Direct" || !layer[indexArray];
    const std::vector<int64_t> indices =
        isDirect ? std::vector<int64_t>() : layer[indexArray].array<int64_t>();
    size_t missing = 0;
    for (size_t corner = 0, polygon = 0; corner < mesh_.corners.size(); ++corner) {
      if (corner == polygonEnds_[polygon]) ++polygon;
      const EnumArray<Mapping, size_t, 4> places{
          {corner, static_cast<size_t>(mesh_.corners[corner]), polygon, 0}};
      auto index = static_cast<int64_t>(places[mapping]);
      if (!isDirect) index = index < std::ssize(indices) ? indices[index] : INT64_MAX;
      missing += index >= std::ssize(result.values) ? 1 : 0;
      result.indices.push_back(index >= 0 && index < std::ssize(result.values) ? static_cast<int>(index)
                                                                               : -1);
    }
    if (missing > 0) {
      warnings_.add(code::kNonFiniteAttribute,
                    fmt::format("{} has too few {} for {} of its corners, which go without", mesh_.name,
                                array, missing),
                    "recompute them and export the model again");
    }
    return result;
  }

  const Record& record_;
  ModelWarnings& warnings_;
  PolygonMesh mesh_;
  std::vector<size_t> polygonEnds_;  // In corners. Holes and lines count too.
};

}  // namespace

PolygonMesh readGeometry(const Object& geometry, std::string name, ModelWarnings& warnings) {
  return GeometryReader(*geometry.record, warnings).read(std::move(name));
}

}  // namespace impostor::fbx
