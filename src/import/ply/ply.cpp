// PLY, with what MeshLab and scanning programs add to it: textures, and UVs and colours on faces.
#include "import/ply/elements.h"
#include "import/readers.h"
#include "import/source/plain_text.h"
#include "import/source/source_scene.h"

namespace impostor::ply {
namespace {

using Item = std::vector<std::vector<double>>;

// The place of the first property with one of these names.
std::optional<size_t> placeOf(const Element& element, std::initializer_list<std::string_view> names,
                              bool isList) {
  for (size_t place = 0; const Property& property : element.properties) {
    if (property.isList == isList && std::ranges::count(names, property.name) > 0) return place;
    ++place;
  }
  return std::nullopt;
}

// Properties that together make a vector.
class Columns {
 public:
  Columns(const Element& element, std::initializer_list<std::initializer_list<std::string_view>> names) {
    for (const auto& spellings : names) {
      if (const std::optional<size_t> place = placeOf(element, spellings, false)) places_.push_back(*place);
    }
    if (places_.size() < names.size()) places_.clear();
  }

  explicit operator bool() const { return !places_.empty(); }
  [[nodiscard]] size_t first() const { return places_[0]; }

  [[nodiscard]] glm::dvec3 in(const Item& item) const {
    glm::dvec3 vector(0);
    for (int axis = 0; const size_t place : places_) vector[axis++] = item[place][0];
    return vector;
  }

 private:
  std::vector<size_t> places_;
};

Columns colorColumns(const Element& element) {
  return {element,
          {{"red", "r", "diffuse_red"}, {"green", "g", "diffuse_green"}, {"blue", "b", "diffuse_blue"}}};
}

// Floats run to 1, or in some files to 255.
void decodeColors(const Element& element, std::vector<glm::vec3>& colors) {
  if (colors.empty()) return;
  const Type type = element.properties[colorColumns(element).first()].type;
  float highest = 0;
  for (const glm::vec3& color : colors) highest = std::max({highest, color.r, color.g, color.b});
  const bool isFraction = (type == Type::Float || type == Type::Double) && highest < 2;
  const double white = isFraction ? 1 : (highest > 255 ? 65535 : 255);
  for (glm::vec3& color : colors) color = linearColorOf(glm::dvec3(color) / white);
}

// Numbers that are not indices, such as NaN, become one that is out of range.
int64_t asIndex(double number) {
  return std::abs(number) < 1e18 ? static_cast<int64_t>(number) : -2;
}

class MeshReader {
 public:
  explicit MeshReader(File& file) : file_(file) { mesh_.name = "the mesh"; }

  PolygonMesh read() {
    // Faces may come first in the file, and are checked against the count.
    const auto vertices = std::ranges::find(file_.elements(), "vertex", &Element::name);
    if (vertices != file_.elements().end()) mesh_.points.resize(vertices->count);
    bool hasFaces = false;
    for (const Element& element : file_.elements()) {
      if (element.name == "vertex" && &element == &*vertices) {
        readVertices(element);
      } else if ((element.name == "face" || element.name == "tristrips") && element.count > 0 && !hasFaces) {
        readFaces(element);
        hasFaces = true;
      } else {
        for (size_t index = 0; index < element.count; ++index) file_.readItem(element, item_);
      }
    }
    if (!hasFaces)
      throw Error(code::kNothingVisible, "is a point cloud, with no faces",
                  "reconstruct a surface from it first");
    if (!cornerUvs_.values.empty()) mesh_.uvSets = {{"", std::move(cornerUvs_)}};
    // Programs that write both give the vertices a default.
    const bool hasPlainVertices =
        std::ranges::adjacent_find(mesh_.colors.values, std::not_equal_to()) == mesh_.colors.values.end();
    if (!faceColors_.values.empty() && hasPlainVertices) mesh_.colors = std::move(faceColors_);
    return std::move(mesh_);
  }

 private:
  void readVertices(const Element& element) {
    const Columns position(element, {{"x"}, {"y"}, {"z"}});
    const Columns normal(element, {{"nx"}, {"ny"}, {"nz"}});
    const Columns uv(element, {{"s", "u", "texture_u", "texture_s"}, {"t", "v", "texture_v", "texture_t"}});
    const Columns color = colorColumns(element);
    if (!position) throw badModel("its vertices lack x, y or z");
    if (uv) mesh_.uvSets.emplace_back();
    for (glm::dvec3& point : mesh_.points) {
      file_.readItem(element, item_);
      point = position.in(item_);
      if (normal) mesh_.normals.values.emplace_back(normal.in(item_));
      if (uv) mesh_.uvSets[0].uvs.values.emplace_back(uv.in(item_));
      if (color) mesh_.colors.values.emplace_back(color.in(item_));
    }
    decodeColors(element, mesh_.colors.values);
  }

  void readFaces(const Element& element) {
    const std::optional<size_t> indices = placeOf(element, {"vertex_indices", "vertex_index"}, true);
    const std::optional<size_t> uvs = placeOf(element, {"texcoord"}, true);
    const Columns texture(element, {{"texnumber"}});
    const Columns color = colorColumns(element);
    if (!indices) throw badModel("its faces lack vertex_indices");
    for (size_t face = 0; face < element.count; ++face) {
      file_.readItem(element, item_);
      if (element.name == "tristrips") {
        addStrips(item_[*indices]);
        continue;
      }
      const size_t first = mesh_.corners.size();
      for (const double point : item_[*indices]) mesh_.addCorner(asIndex(point));
      mesh_.closeFace(
          first, static_cast<int>(std::clamp<int64_t>(asIndex(texture.in(item_).x), -1, INT_MAX - 1)) + 1);
      if (uvs) addCornerUvs(item_[*uvs]);
      if (!color) continue;
      faceColors_.indices.resize(mesh_.corners.size(), static_cast<int>(faceColors_.values.size()));
      faceColors_.values.emplace_back(color.in(item_));
    }
    decodeColors(element, faceColors_.values);
  }

  void addCornerUvs(const std::vector<double>& numbers) {
    for (size_t at = 0; cornerUvs_.indices.size() < mesh_.corners.size(); at += 2) {
      const bool isGiven = at + 1 < numbers.size();
      cornerUvs_.indices.push_back(isGiven ? static_cast<int>(cornerUvs_.values.size()) : -1);
      if (isGiven) cornerUvs_.values.emplace_back(numbers[at], numbers[at + 1]);
    }
  }

  // -1 starts the next strip.
  void addStrips(const std::vector<double>& points) {
    for (size_t at = 0, length = 0; at < points.size(); ++at) {
      length = points[at] == -1 ? 0 : length + 1;
      if (length < 3) continue;
      const size_t swapped = (length - 1) % 2;
      for (const size_t corner : {at - 2 + swapped, at - 1 - swapped, at})
        mesh_.addCorner(asIndex(points[corner]));
      mesh_.closeFace(mesh_.corners.size() - 3, 1);
    }
  }

  File& file_;
  Item item_;
  PolygonMesh mesh_;  // A face's slot is 1 more than its texture's number, and 0 for none.
  CornerValues<glm::dvec2> cornerUvs_;
  CornerValues<glm::vec3> faceColors_;
};

}  // namespace
}  // namespace impostor::ply

void impostor::readPly(ByteSpan bytes, SceneBuilder& builder) {
  ply::File file(decodedText(bytes, builder.files()));
  SourceScene scene{
      {{.name = "", .meshes = {{0, {-1}}}}}, {}, [&](int) { return ply::MeshReader(file).read(); }};
  for (const std::string& texture : file.textures()) {
    builder.files().mentionTexture(texture, builder.files().modelFolder());
    scene.nodes[0].meshes[0].materials.push_back(static_cast<int>(scene.materials.size()));
    SourceMaterial& source = scene.materials.emplace_back();
    source.material.name = file.textures().size() == 1 ? "default" : texture;
    source.link(Slot::BaseColor, TextureLink{"TextureFile", {{{texture}}}});
  }
  addSourceScene(scene, builder);
}
