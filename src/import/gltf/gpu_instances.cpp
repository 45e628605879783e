#include "import/gltf/hierarchy.h"

namespace impostor::gltf {
namespace {

const tinygltf::Value& attributesOf(const tinygltf::Node& node) {
  return memberOf(extensionOf(node.extensions, "EXT_mesh_gpu_instancing"), "attributes");
}

}  // namespace

size_t copiesOf(const tinygltf::Model& model, int node) {
  std::optional<size_t> copies;
  for (const auto& [name, accessor] : attributesOf(model.nodes[node]).Get<tinygltf::Value::Object>()) {
    const size_t count = model.accessors[accessor.GetNumberAsInt()].count;
    if (copies && count != *copies)
      throw badModel(fmt::format("nodes[{}] has instance attributes of different lengths", node));
    copies = count;
  }
  return copies.value_or(1);
}

std::vector<glm::dmat4> copyTransforms(Document& document, int node) {
  const auto find = [&](const char* name, int components) {
    const int index = integerOr(memberOf(attributesOf(document.model().nodes[node]), name), -1);
    return index < 0 ? nullptr : &document.accessor(index, components, components);
  };
  const Accessor* translations = find("TRANSLATION", 3);
  const Accessor* rotations = find("ROTATION", 4);
  const Accessor* scales = find("SCALE", 3);
  std::vector<glm::dmat4> transforms(copiesOf(document.model(), node));
  for (size_t copy = 0; copy < transforms.size(); ++copy) {
    Trs trs;
    if (translations != nullptr) trs.translation = translations->vectorAt(copy);
    if (rotations != nullptr) trs.rotation = rotations->vectorAt(copy);
    if (scales != nullptr) trs.scale = scales->vectorAt(copy);
    transforms[copy] = trs.matrix();
  }
  return transforms;
}

}  // namespace impostor::gltf
