#include "import/gltf/draco.h"

#include <draco/compression/decode.h>

#include "base/limits.h"
#include "import/model_warnings.h"

namespace impostor::gltf {
namespace {

int componentTypeOf(draco::DataType type, const std::string& place) {
  switch (type) {
    case draco::DT_INT8:
      return 5120;
    case draco::DT_UINT8:
      return 5121;
    case draco::DT_INT16:
      return 5122;
    case draco::DT_UINT16:
      return 5123;
    case draco::DT_UINT32:
      return 5125;
    case draco::DT_FLOAT32:
      return 5126;
    default:
      throw badModel(place + " has a Draco attribute of a type that glTF lacks");
  }
}

DracoMesh::Attribute readAttribute(const draco::PointAttribute& source, size_t vertexCount,
                                   const std::string& place) {
  const size_t size =
      static_cast<size_t>(draco::DataTypeLength(source.data_type())) * source.num_components();
  DracoMesh::Attribute attribute{{}, componentTypeOf(source.data_type(), place), source.num_components()};
  attribute.elements.reserve(size * vertexCount);
  for (draco::PointIndex vertex(0); vertex.value() < vertexCount; ++vertex) {
    const draco::AttributeValueIndex index = source.mapped_index(vertex);
    if (index.value() >= source.size()) throw badModel(place + " holds damaged Draco data");
    attribute.elements.insert(attribute.elements.end(), source.GetAddress(index),
                              source.GetAddress(index) + size);
  }
  return attribute;
}

}  // namespace

DracoMesh decodeDraco(ByteSpan bytes, const std::string& place) {
  draco::DecoderBuffer buffer;
  buffer.Init(asText(bytes).data(), bytes.size());
  draco::Mesh source;
  if (const draco::Status status = draco::Decoder().DecodeBufferToGeometry(&buffer, &source); !status.ok()) {
    throw badModel(fmt::format("{} holds damaged Draco data: {}", place, status.error_msg_string()));
  }
  limit::kStoredTriangles.check(source.num_faces(), place);

  DracoMesh mesh;
  mesh.vertexCount = source.num_points();
  for (draco::FaceIndex index(0); index < source.num_faces(); ++index) {
    const draco::Mesh::Face& face = source.face(index);
    if (std::max({face[0], face[1], face[2]}).value() >= mesh.vertexCount)
      throw badModel(place + " holds damaged Draco data");
    mesh.triangles.emplace_back(face[0].value(), face[1].value(), face[2].value());
  }
  for (int index = 0; index < source.num_attributes(); ++index) {
    const draco::PointAttribute& attribute = *source.attribute(index);
    mesh.attributes[static_cast<int>(attribute.unique_id())] =
        readAttribute(attribute, mesh.vertexCount, place);
  }
  return mesh;
}

}  // namespace impostor::gltf
