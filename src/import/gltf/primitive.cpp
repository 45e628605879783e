#include "import/gltf/primitive.h"

#include "import/raw_mesh.h"

namespace impostor::gltf {
namespace {

// Which entries of the index list make a triangle.
glm::u64vec3 cornersOf(size_t triangle, int mode) {
  if (mode == TINYGLTF_MODE_TRIANGLE_STRIP)
    return {triangle, triangle + 1 + triangle % 2, triangle + 2 - triangle % 2};
  if (mode == TINYGLTF_MODE_TRIANGLE_FAN) return {triangle + 1, triangle + 2, 0};
  return {3 * triangle, 3 * triangle + 1, 3 * triangle + 2};
}

}  // namespace

uint64_t declaredTriangles(const tinygltf::Model& model, const tinygltf::Primitive& primitive) {
  const auto positions = primitive.attributes.find("POSITION");
  if (primitive.mode < TINYGLTF_MODE_TRIANGLES || positions == primitive.attributes.end()) return 0;
  const size_t corners =
      model.accessors[primitive.indices >= 0 ? primitive.indices : positions->second].count;
  return primitive.mode == TINYGLTF_MODE_TRIANGLES ? corners / 3 : std::max<size_t>(corners, 2) - 2;
}

PrimitiveReader::PrimitiveReader(Document& document, const tinygltf::Primitive& primitive, std::string place,
                                 ThreadPool& pool)
    : pool_(pool),
      document_(document),
      primitive_(primitive),
      place_(std::move(place)),
      dracoExtension_(extensionOf(primitive.extensions, "KHR_draco_mesh_compression")) {
  if (dracoExtension_.IsObject()) {
    draco_ =
        decodeDraco(document.bufferView(memberOf(dracoExtension_, "bufferView").GetNumberAsInt()), place_);
    triangles_ = std::move(draco_.triangles);
  } else {
    readTriangles();
  }
  vertices_ = renumberVertices(triangles_);
}

void PrimitiveReader::readTriangles() {
  const size_t vertexCount = document_.accessor(primitive_.attributes.at("POSITION"), 3, 3).count();
  const Accessor* indices = primitive_.indices < 0 ? nullptr : &document_.accessor(primitive_.indices, 1, 1);
  if (indices != nullptr && !indices->type().isUnsignedInteger()) {
    throw badModel(fmt::format("{} has indices, accessors[{}], that are not unsigned integers", place_,
                               primitive_.indices));
  }
  triangles_.resize(declaredTriangles(document_.model(), primitive_));
  pool_.forEachItem(triangles_.size(), [&](size_t triangle) {
    const glm::u64vec3 corners = cornersOf(triangle, primitive_.mode);
    for (int corner = 0; corner < 3; ++corner) {
      const size_t vertex =
          indices == nullptr ? corners[corner] : static_cast<size_t>(indices->scalarAt(corners[corner]));
      if (vertex >= vertexCount) {
        throw badModel(fmt::format("{} has the index {} in accessors[{}], but only {} vertices", place_,
                                   vertex, primitive_.indices, vertexCount),
                       code::kIndexOutOfRange);
      }
      triangles_[triangle][corner] = static_cast<int>(vertex);
    }
  });
}

std::optional<Accessor> PrimitiveReader::findAttribute(const std::string& name, int fewest) {
  const auto declared = primitive_.attributes.find(name);
  if (declared == primitive_.attributes.end()) return std::nullopt;
  const int id = integerOr(memberOf(memberOf(dracoExtension_, "attributes"), name), -1);
  if (id < 0) return document_.accessor(declared->second, fewest, 4);

  const DracoMesh::Attribute& attribute = draco_.attributes[id];
  if (attribute.components < fewest)
    throw badModel(fmt::format("{} lacks {} in its Draco data", place_, name));
  const ElementType type{attribute.componentType, attribute.components,
                         document_.model().accessors[declared->second].normalized};
  Accessor accessor(type, draco_.vertexCount);
  accessor.setData(attribute.elements, type.size());
  return accessor;
}

ElementType PrimitiveReader::typeOf(const std::string& name) {
  const std::optional<Accessor> accessor = findAttribute(name, 1);
  if (!accessor) throw badModel(fmt::format("{} lacks {}", place_, inQuotes(name)));
  return accessor->type();
}

std::vector<glm::dvec3> PrimitiveReader::displacements(size_t target, const std::string& name) {
  const auto found = primitive_.targets[target].find(name);
  if (found == primitive_.targets[target].end()) return {};
  return read<glm::dvec3>(document_.accessor(found->second, 3, 4),
                          fmt::format("{} of morph target {}", name, target));
}

void PrimitiveReader::checkCount(const Accessor& accessor, const std::string& name) const {
  if (vertices_.empty() || static_cast<size_t>(vertices_.back()) < accessor.count()) return;
  throw badModel(fmt::format("{} uses vertex {}, but its {} has only {}", place_, vertices_.back(), name,
                             accessor.count()),
                 code::kIndexOutOfRange);
}

}  // namespace impostor::gltf
