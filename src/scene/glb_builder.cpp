#include "scene/glb_builder.h"

#include "base/error.h"

namespace impostor {

size_t GlbBuilder::add(const char* list, OrderedJson item) {
  document_[list].push_back(std::move(item));
  return document_[list].size() - 1;
}

size_t GlbBuilder::addView(ByteSpan bytes) {
  const size_t view =
      add("bufferViews", {{"buffer", 0}, {"byteOffset", binary_.size()}, {"byteLength", bytes.size()}});
  append(binary_, bytes);
  padToMultiple(binary_, 4);
  return view;
}

size_t GlbBuilder::addAccessor(ByteSpan bytes, size_t count, const std::string& type, Components components) {
  constexpr int kVertexBuffer = 34962;
  constexpr int kIndexBuffer = 34963;
  const size_t view = addView(bytes);
  document_["bufferViews"][view]["target"] = components == kFloats ? kVertexBuffer : kIndexBuffer;
  return add("accessors", {{"bufferView", view},
                           {"componentType", static_cast<int>(components)},
                           {"count", count},
                           {"type", type}});
}

size_t GlbBuilder::addPng(ByteSpan file) {
  return add("images", {{"bufferView", addView(file)}, {"mimeType", "image/png"}});
}

size_t GlbBuilder::addPositions(const std::vector<glm::vec3>& positions) {
  BoxOf<float> box;
  for (const glm::vec3& position : positions) box.add(position);
  const size_t accessor = addAttribute(positions);
  document_["accessors"][accessor].update({{"min", toJson(box.min)}, {"max", toJson(box.max)}});
  return accessor;
}

Bytes GlbBuilder::finish(const OrderedJson& extras) {
  OrderedJson scene = OrderedJson::object();
  std::vector<bool> isChild(document_["nodes"].size());
  for (const OrderedJson& node : document_["nodes"]) {
    for (const OrderedJson& child : node.value("children", OrderedJson()))
      isChild[child.get<size_t>()] = true;
  }
  for (size_t node = 0; node < isChild.size(); ++node) {
    if (!isChild[node]) scene["nodes"].push_back(node);
  }
  if (!extras.is_null()) scene["extras"] = extras;
  const size_t only = add("scenes", scene);
  document_["scene"] = only;
  add("buffers", {{"byteLength", binary_.size()}});
  Bytes text = toBytes(document_.dump(-1, ' ', false, OrderedJson::error_handler_t::replace));
  padToMultiple(text, 4, ' ');
  if (text.size() + binary_.size() > UINT32_MAX - 28)
    throw Error(code::kUnsuitableBake, "its mesh would pass the 4 GiB that a GLB file can hold",
                "simplify the model, or scale its textures down");
  const glm::uvec2 lengths(text.size(), binary_.size());
  Bytes file = toBytes("glTF");
  append<uint32_t>(file, {2, 28 + lengths[0] + lengths[1], lengths[0], 0x4E4F534A});  // "JSON"
  append(file, text);
  append<uint32_t>(file, {lengths[1], 0x004E4942});  // "BIN"
  append(file, binary_);
  return file;
}

}  // namespace impostor
