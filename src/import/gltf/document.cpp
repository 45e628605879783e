#include "import/gltf/document.h"

#include <fmt/format.h>
#include "base/limits.h"
#include "base/text.h"
#include "import/gltf/container.h"
#include "import/gltf/meshopt.h"
#include "import/gltf/rules.h"

namespace impostor::gltf {
namespace {

Json take(Json& document, const char* key) {
  Json list = std::move(document[key]);
  document.erase(key);
  return list;
}

// tinygltf rejects or mishandles an accessor with no buffer view, so those get a stand-in. Returns its index.
int addStandInView(Json& document) {
  const auto index = static_cast<int>(document["bufferViews"].size());
  document["bufferViews"].push_back({{"buffer", 0}, {"byteLength", 1}});
  for (Json& accessor : document["accessors"]) accessor.emplace("bufferView", index);
  return index;
}

tinygltf::Model parseWithTinyGltf(const Json& document) {
  const std::string text = document.dump(-1, ' ', false, Json::error_handler_t::replace);
  tinygltf::Model model;
  std::string error;
  std::string warning;
  if (!tinygltf::TinyGLTF().LoadASCIIFromString(&model, &error, &warning, text.data(), text.size(), "")) {
    throw badModel(std::string(trimmed(error)));
  }
  return model;
}

// tinygltf decodes only the media types that it knows, and the type does not matter here.
Bytes decodeDataUri(const std::string& uri, const std::string& place) {
  const size_t start = uri.find(";base64,");
  Bytes bytes;
  std::string type;
  if (start == std::string::npos ||
      !tinygltf::DecodeDataURI(&bytes, type, "data:application/octet-stream" + uri.substr(start), 0, false)) {
    throw badModel(place + " has a data URI that is not base64");
  }
  return bytes;
}

ByteSpan rangeOf(ByteSpan bytes, size_t offset, size_t length, const std::string& place,
                 const std::string& holder) {
  if (offset + length <= bytes.size()) return bytes.subspan(offset, length);
  throw badModel(
      fmt::format("{} needs {} bytes of {}, which has {}", place, offset + length, holder, bytes.size()),
      code::kAccessorOverrun);
}

}  // namespace

void mentionFiles(const Json& document, InputFiles& files) {
  for (const char* key : {"buffers", "images"}) {
    if (!document.contains(key)) continue;
    for (const Json& item : document[key]) {
      const auto* uri = item.contains("uri") ? item["uri"].get_ptr<const std::string*>() : nullptr;
      if (uri != nullptr && !uri->starts_with("data:")) files.mention(*uri, files.modelFolder());
    }
  }
}

Document::Document(ByteSpan file, InputFiles& files)
    : files_(files),
      json_(openContainer(file).json),
      parsed_(files.once(fmt::format("gltf {}", fmt::ptr(file.data())), [&] { return parse(json_); })),
      binaryChunk_(openContainer(file).binary),
      buffers_(parsed_.buffers),
      images_(parsed_.images) {
  for (const std::vector<Source>* sources : {&buffers_, &images_}) {
    for (const Source& source : *sources) {
      if (source.uri && !source.uri->starts_with("data:")) files.mention(*source.uri, files.modelFolder());
    }
  }
}

Document::Parsed Document::parse(std::string_view json) {
  Parsed parsed;
  const Json given = parseJson(json);
  Json document = sanitize(given);
  for (size_t index = 0; document.contains("materials") && index < document["materials"].size(); ++index)
    parsed.unbakedExtensions.push_back(unbakedExtensionsOf(given["materials"][index]));
  for (const auto& [key, sources] : {std::pair{"buffers", &parsed.buffers}, {"images", &parsed.images}}) {
    for (Json& item : take(document, key)) {
      Source& source = sources->emplace_back();
      if (item.contains("uri")) source.uri = std::move(item["uri"].get_ref<std::string&>());
      source.bufferView = item.value("bufferView", -1);
      source.byteLength = item.value("byteLength", size_t{0});
    }
  }
  parsed.absentView = addStandInView(document);
  parsed.model = parseWithTinyGltf(document);
  return parsed;
}

const KeptJson& Document::given() {
  if (given_) return given_;
  return given_ = files_.once(fmt::format("given {}", fmt::ptr(json_.data())), [&] {
    Json document = parseJson(json_);
    for (const char* key : {"accessors", "animations", "buffers", "bufferViews", "images"})
      document.erase(key);
    return std::make_shared<const Json>(std::move(document));
  });
}

ByteSpan Document::fetch(const std::string& uri, const std::string& place) {
  if (uri.starts_with("data:")) return files_.keep(decodeDataUri(uri, place));
  return files_.read(files_.locate(uri, files_.modelFolder(), place));
}

ByteSpan Document::buffer(int index) {
  Source& source = buffers_[index];
  if (source.bytes) return *source.bytes;
  const std::string place = fmt::format("buffers[{}]", index);
  if (!source.uri && (index > 0 || !binaryChunk_))
    throw badModel(place + " has neither a URI nor a GLB chunk");
  const ByteSpan bytes = source.uri ? fetch(*source.uri, place) : binaryChunk_.value_or(ByteSpan());
  if (bytes.size() < source.byteLength) {
    const std::string name =
        source.uri && !source.uri->starts_with("data:") ? " " + inQuotes(*source.uri) : "";
    throw Error(code::kFileTruncated,
                fmt::format("{}{} is cut off: it has {} of its {} bytes", place, name, bytes.size(),
                            source.byteLength),
                "export or copy it again");
  }
  return *(source.bytes = bytes.first(source.byteLength));
}

ByteSpan Document::bufferRange(int index, size_t offset, size_t length, const std::string& place) {
  return rangeOf(buffer(index), offset, length, place, fmt::format("buffers[{}]", index));
}

ByteSpan Document::viewRange(int view, size_t offset, size_t length, const std::string& place) {
  return rangeOf(bufferView(view), offset, length, place, fmt::format("bufferViews[{}]", view));
}

ByteSpan Document::bufferView(int index) {
  const tinygltf::BufferView& view = model().bufferViews[index];
  const std::string place = fmt::format("bufferViews[{}]", index);
  const tinygltf::Value& meshopt = extensionOf(view.extensions, "EXT_meshopt_compression");
  if (!meshopt.IsObject()) return bufferRange(view.buffer, view.byteOffset, view.byteLength, place);

  const auto [entry, isNew] = decompressedViews_.try_emplace(index);
  if (isNew) {
    const auto integer = [&](const char* key) { return integerOr(memberOf(meshopt, key), 0); };
    const MeshoptStream stream{
        bufferRange(integer("buffer"), integer("byteOffset"), integer("byteLength"), place),
        static_cast<size_t>(integer("count")), static_cast<size_t>(integer("byteStride")),
        memberOf(meshopt, "mode").Get<std::string>(), memberOf(meshopt, "filter").Get<std::string>()};
    limit::kDecodedBytes.check(decompressedBytes_ += stream.count * stream.stride, place);
    entry->second = files_.keep(decodeMeshopt(stream, place));
  }
  return entry->second;
}

Accessor Document::readAccessor(int index) {
  const tinygltf::Accessor& source = model().accessors[index];
  const std::string place = fmt::format("accessors[{}]", index);
  const ElementType type{source.componentType, tinygltf::GetNumComponentsInType(source.type),
                         source.normalized};
  Accessor accessor(type, source.count);
  if (source.bufferView != parsed_.absentView && source.count > 0) {
    const size_t declared = model().bufferViews[source.bufferView].byteStride;
    const size_t stride = declared == 0 ? type.size() : declared;
    if (stride < type.size()) throw badModel(place + " has elements wider than its buffer view's stride");
    accessor.setData(
        viewRange(source.bufferView, source.byteOffset, stride * (source.count - 1) + type.size(), place),
        stride);
  }
  if (const auto& sparse = source.sparse; sparse.isSparse) {
    const ElementType indexType{sparse.indices.componentType, 1, false};
    Accessor indices(indexType, sparse.count);
    indices.setData(viewRange(sparse.indices.bufferView, sparse.indices.byteOffset,
                              indexType.size() * sparse.count, place),
                    indexType.size());
    accessor.setSparse(
        indices,
        viewRange(sparse.values.bufferView, sparse.values.byteOffset, type.size() * sparse.count, place),
        place);
  }
  return accessor;
}

const Accessor& Document::accessor(int index, int fewest, int most) {
  auto entry = accessors_.find(index);
  if (entry == accessors_.end()) entry = accessors_.emplace(index, readAccessor(index)).first;
  if (const int components = entry->second.type().components; components < fewest || components > most) {
    throw badModel(
        fmt::format("accessors[{}] has {} components where {} are needed", index, components, fewest));
  }
  return entry->second;
}

Document::ImageFile Document::image(int index) {
  Source& source = images_[index];
  const std::string place = fmt::format("images[{}]", index);
  if (source.bufferView >= 0) return {bufferView(source.bufferView), place};
  if (!source.uri) throw badModel(place + " has neither a URI nor a buffer view");
  if (!source.bytes) source.bytes = fetch(*source.uri, place);
  return {*source.bytes, source.uri->starts_with("data:") ? place : place + " " + inQuotes(*source.uri)};
}

const tinygltf::Value& extensionOf(const tinygltf::ExtensionMap& extensions, const std::string& name) {
  static const tinygltf::Value null;
  const auto found = extensions.find(name);
  return found == extensions.end() ? null : found->second;
}

const tinygltf::Value& memberOf(const tinygltf::Value& object, const std::string& key) {
  return extensionOf(object.Get<tinygltf::Value::Object>(), key);
}

double numberOr(const tinygltf::Value& value, double fallback) {
  return value.IsNumber() ? value.GetNumberAsDouble() : fallback;
}

int integerOr(const tinygltf::Value& value, int fallback) {
  return value.IsNumber() ? value.GetNumberAsInt() : fallback;
}

}  // namespace impostor::gltf
