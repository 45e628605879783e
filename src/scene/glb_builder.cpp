#include "scene/glb_builder.h"

#include "base/error.h"

namespace impostor {
namespace {

size_t sizeOfComponent(VertexFormat::Type type) {
  if (type == VertexFormat::Type::Float) return 4;
  return type <= VertexFormat::Type::UnsignedByte ? 1 : 2;
}

void storeComponent(float number, VertexFormat format, uint8_t* place) {
  using Type = VertexFormat::Type;
  if (format.type == Type::Float) {
    std::memcpy(place, &number, sizeof number);
    return;
  }
  const size_t size = sizeOfComponent(format.type);
  const bool isSigned = format.type == Type::Byte || format.type == Type::Short;
  const double most = (1 << (8 * size - (isSigned ? 1 : 0))) - 1;
  const auto whole = static_cast<int32_t>(std::lround(format.isNormalized ? number * most : number));
  std::memcpy(place, &whole, size);  // The low bytes come first.
}

}  // namespace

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

size_t GlbBuilder::addAccessor(ByteSpan bytes, const OrderedJson& view, OrderedJson accessor) {
  const auto [entry, isNew] = accessors_.try_emplace(contentHash(bytes) + view.dump() + accessor.dump());
  if (!isNew) return entry->second;
  const size_t index = addView(bytes);
  document_["bufferViews"][index].update(view);
  accessor["bufferView"] = index;
  return entry->second = add("accessors", std::move(accessor));
}

// Each vertex starts on a multiple of 4 bytes.
size_t GlbBuilder::addVertices(std::span<const float> numbers, size_t perVertex, VertexFormat format) {
  constexpr int kVertexBuffer = 34962;
  const size_t count = numbers.size() / perVertex;
  const size_t size = sizeOfComponent(format.type);
  const size_t stride = (size * format.components + 3) / 4 * 4;
  Bytes bytes(count * stride);
  for (size_t vertex = 0; vertex < count; ++vertex) {
    for (int component = 0; component < format.components; ++component)
      storeComponent(numbers[vertex * perVertex + component], format,
                     &bytes[vertex * stride + component * size]);
  }
  OrderedJson accessor{{"componentType", static_cast<int>(format.type)},
                       {"count", count},
                       {"type", format.components == 1 ? "SCALAR" : fmt::format("VEC{}", format.components)}};
  if (format.isNormalized) accessor["normalized"] = true;
  OrderedJson view{{"target", kVertexBuffer}};
  if (stride != size * format.components) view["byteStride"] = stride;
  return addAccessor(bytes, view, std::move(accessor));
}

size_t GlbBuilder::addImage(Bytes file, std::string_view mediaType) {
  images_.push_back(std::move(file));
  return add("images", {{"mimeType", mediaType}});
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
  for (size_t image = 0; image < images_.size(); ++image) {
    const size_t view = addView(std::exchange(images_[image], {}));
    document_["images"][image]["bufferView"] = view;
  }
  add("buffers", {{"byteLength", binary_.size()}});
  return encodeGlb(document_.dump(-1, ' ', false, OrderedJson::error_handler_t::replace), binary_);
}

Bytes encodeGlb(std::string_view json, ByteSpan binary) {
  Bytes text = toBytes(json);
  padToMultiple(text, 4, ' ');
  if (text.size() + binary.size() > UINT32_MAX - 28)
    throw Error(code::kUnsuitableBake, "its mesh would pass the 4 GiB that a GLB file can hold",
                "simplify the model, or scale its textures down");
  const glm::uvec2 lengths(text.size(), binary.size());
  Bytes file = toBytes("glTF");
  append<uint32_t>(
      file, {2, (binary.empty() ? 20 : 28) + lengths[0] + lengths[1], lengths[0], 0x4E4F534A});  // "JSON"
  append(file, text);
  if (binary.empty()) return file;
  append<uint32_t>(file, {lengths[1], 0x004E4942});  // "BIN"
  append(file, binary);
  return file;
}

}  // namespace impostor
