#include "import/collada/geometry.h"

#include <numeric>

#include "base/limits.h"
#include "base/text.h"
#include "import/model_warnings.h"
#include "import/source/triangulate.h"

namespace impostor::collada {
namespace {

// One attribute of the mesh, gathered from the sources that its lists of faces use.
template <class Value>
class Gathered {
 public:
  // Until the next call, corners take their values from this source, by the index at `offset` among theirs.
  template <class Convert>
  void use(Element source, size_t offset, Convert convert) {
    const auto [range, isNew] = ranges_.try_emplace(source);
    if (isNew) {
      const Table table(source);
      range->second = {static_cast<int>(result_.values.size()), static_cast<int>(table.size())};
      for (size_t index = 0; index < table.size(); ++index)
        result_.values.push_back(convert(table.vector(index)));
    }
    current_ = range->second;
    offset_ = offset;
  }

  void useNone() { current_ = {}; }
  [[nodiscard]] bool isInUse() const { return current_.count > 0; }

  void addCorner(size_t corner, const int* indices, const std::string& meshName) {
    if (!isInUse()) return;
    const int index = indices[offset_];
    if (index >= current_.count) {
      throw badModel(fmt::format("{} uses item {} of a source that has {}", meshName, index, current_.count),
                     code::kIndexOutOfRange);
    }
    result_.indices.resize(corner, -1);
    result_.indices.push_back(index < 0 ? -1 : current_.first + index);
  }

  CornerValues<Value> finish(size_t corners) {
    if (result_.indices.empty()) return {};
    result_.indices.resize(corners, -1);
    return std::move(result_);
  }

 private:
  struct Range {
    int first = 0;
    int count = 0;
  };

  CornerValues<Value> result_;
  std::map<Element, Range> ranges_;
  Range current_;
  size_t offset_ = 0;
};

class GeometryReader {
 public:
  GeometryReader(const Document& document, Element geometry)
      : document_(document), geometry_(geometry), vertices_(geometry.child("mesh").child("vertices")) {}

  PolygonMesh read() {
    mesh_.name = "geometry " + inQuotes(nameOf(geometry_));
    const Table positions(sourceOf(document_, vertices_, "POSITION"));
    for (size_t index = 0; index < positions.size(); ++index) mesh_.points.push_back(positions.vector(index));
    for (const Element primitive : primitivesOf(geometry_)) {
      useInputsOf(primitive);
      readFaces(primitive);
      ++slot_;
    }
    mesh_.normals = normals_.finish(mesh_.corners.size());
    mesh_.colors = colors_.finish(mesh_.corners.size());
    for (auto& [number, uvs] : uvSets_)
      mesh_.uvSets.push_back({std::to_string(number), uvs.finish(mesh_.corners.size())});
    return std::move(mesh_);
  }

 private:
  void useInput(Element input, size_t offset) {
    constexpr size_t kMostSets = 16;  // Twice what engines take.
    const std::string_view semantic = input.attribute("semantic").value();
    const auto source = [&] { return document_.follow(input, "source", "source"); };
    const int set = input.attribute("set").as_int();
    if (semantic == "NORMAL")
      normals_.use(source(), offset, [](glm::dvec3 normal) { return glm::vec3(normal); });
    if (semantic == "COLOR" && !colors_.isInUse()) colors_.use(source(), offset, linearColorOf);
    if (semantic == "TEXCOORD" && (uvSets_.size() < kMostSets || uvSets_.contains(set)) &&
        !uvSets_[set].isInUse())
      uvSets_[set].use(source(), offset, [](glm::dvec3 uv) { return glm::dvec2(uv); });
  }

  void useInputsOf(Element primitive) {
    normals_.useNone();
    colors_.useNone();
    for (auto& [number, uvs] : uvSets_) uvs.useNone();
    stride_ = 1;
    pointOffset_ = 0;
    for (const Element input : primitive.children("input")) {
      const size_t offset = input.attribute("offset").as_uint();
      stride_ = std::max(stride_, offset + 1);
      useInput(input, offset);
      if (input.attribute("semantic").value() != std::string_view("VERTEX")) continue;
      pointOffset_ = offset;
      for (const Element shared : vertices_.children("input")) useInput(shared, offset);
    }
  }

  [[nodiscard]] Error tooFewIndices() const {
    return badModel(mesh_.name + " has fewer indices than its faces need", code::kIndexOutOfRange);
  }

  // `corners` count from the start of `indices`.
  template <class Corners = std::initializer_list<size_t>>
  void addFace(const std::vector<int>& indices, const Corners& corners) {
    const size_t first = mesh_.corners.size();
    for (const size_t corner : corners) {
      const int* own = &indices[corner * stride_];
      normals_.addCorner(mesh_.corners.size(), own, mesh_.name);
      colors_.addCorner(mesh_.corners.size(), own, mesh_.name);
      for (auto& [number, uvs] : uvSets_) uvs.addCorner(mesh_.corners.size(), own, mesh_.name);
      mesh_.addCorner(own[pointOffset_]);
    }
    mesh_.closeFace(first, slot_);
  }

  void addRun(const std::vector<int>& indices, size_t first, size_t count) {
    if (count > indices.size() / stride_ - first) throw tooFewIndices();
    run_.resize(count);
    std::iota(run_.begin(), run_.end(), first);
    addFace(indices, run_);
  }

  void addWithHoles(Element polygon) {
    std::vector<int> indices;
    std::vector<int> sizes;
    for (const Element ring : polygon.children()) {
      std::vector<int> own = indicesIn(ring);
      sizes.push_back(static_cast<int>(own.size() / stride_));
      own.resize(sizes.back() * stride_);
      indices.insert(indices.end(), own.begin(), own.end());
    }
    if (sizes.empty() || sizes[0] < 3) return;
    limit::kPolygonCorners.check(indices.size() / stride_ + 2 * (sizes.size() - 1));
    std::vector<glm::dvec3> corners;
    for (size_t at = pointOffset_; at < indices.size(); at += stride_) {
      const bool isPoint = indices[at] >= 0 && indices[at] < std::ssize(mesh_.points);
      const glm::dvec3 point = isPoint ? mesh_.points[indices[at]] : glm::dvec3(0);
      corners.push_back(std::isfinite(glm::length(point)) ? point : glm::dvec3(0));  // Refused later.
    }
    for (const glm::ivec3& each : triangulateWithHoles(corners, sizes))
      addFace(indices, std::array{each.x, each.y, each.z});
  }

  void readFaces(Element primitive) {
    const std::string_view kind = primitive.name();
    for (const Element polygon : primitive.children("ph")) addWithHoles(polygon);
    for (const Element list : primitive.children("p")) {
      const std::vector<int> indices = indicesIn(list);
      const size_t corners = indices.size() / stride_;
      if (kind == "polygons") {
        addRun(indices, 0, corners);
      } else if (kind == "polylist") {
        for (size_t first = 0; const size_t count : indicesIn(primitive.child("vcount")))
          addRun(indices, std::exchange(first, first + count), count);
      } else if (kind == "triangles") {
        for (size_t first = 0; first < corners; first += 3) addRun(indices, first, 3);
      } else if (kind == "trifans") {
        for (size_t last = 2; last < corners; ++last) addFace(indices, {0, last - 1, last});
      } else {
        for (size_t last = 2; last < corners; ++last)
          addFace(indices, {last - 2 + last % 2, last - 1 - last % 2, last});
      }
    }
  }

  const Document& document_;
  Element geometry_;
  Element vertices_;
  PolygonMesh mesh_;
  Gathered<glm::vec3> normals_;
  Gathered<glm::vec3> colors_;
  std::map<int, Gathered<glm::dvec2>> uvSets_;
  int slot_ = 0;
  size_t stride_ = 1;  // Indices for each corner.
  size_t pointOffset_ = 0;
  std::vector<size_t> run_;
};

}  // namespace

// Lines are left out without a word: SketchUp writes a model's edges as them.
std::vector<Element> primitivesOf(Element geometry) {
  constexpr std::array<std::string_view, 5> kKinds{"triangles", "polylist", "polygons", "tristrips",
                                                   "trifans"};
  std::vector<Element> primitives;
  for (const Element child : geometry.child("mesh").children()) {
    if (std::ranges::count(kKinds, child.name()) > 0) primitives.push_back(child);
  }
  return primitives;
}

PolygonMesh readGeometry(const Document& document, Element geometry) {
  return GeometryReader(document, geometry).read();
}

}  // namespace impostor::collada
