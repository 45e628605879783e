// A parsed glTF file whose binary data is fetched, checked and decompressed only when it is asked for.
#pragma once

#include <algorithm>
#include <map>

#include "base/json.h"
#include "import/gltf/accessor.h"
#include "import/gltf/tinygltf.h"
#include "import/input_files.h"

namespace impostor::gltf {

class Document {
 public:
  Document(ByteSpan file, InputFiles& files);

  // Its indices are all in range. It holds no buffers and no images.
  [[nodiscard]] const tinygltf::Model& model() const { return parsed_.model; }

  [[nodiscard]] const std::vector<std::string>& unbakedExtensions(int material) const {
    return parsed_.unbakedExtensions[material];
  }

  // The file's own JSON, without what describes its binary data. It is parsed only when it is asked for.
  const KeptJson& given();

  ByteSpan bufferView(int index);

  // Throws unless its elements have from `fewest` to `most` components.
  const Accessor& accessor(int index, int fewest, int most);

  struct ImageFile {
    ByteSpan bytes;
    std::string place;  // With its URI, if that is a file's.
  };
  ImageFile image(int index);

 private:
  struct Source {
    std::optional<std::string> uri;
    int bufferView = -1;    // Images only.
    size_t byteLength = 0;  // Buffers only.
    std::optional<ByteSpan> bytes;
  };

  struct Parsed {
    tinygltf::Model model;
    std::vector<Source> buffers, images;
    std::vector<std::vector<std::string>> unbakedExtensions;  // By material.
    int absentView = 0;  // What an accessor without a buffer view points at.
  };

  static Parsed parse(std::string_view json);
  ByteSpan fetch(const std::string& uri, const std::string& place);
  ByteSpan buffer(int index);
  ByteSpan bufferRange(int index, size_t offset, size_t length, const std::string& place);
  ByteSpan viewRange(int view, size_t offset, size_t length, const std::string& place);
  Accessor readAccessor(int index);

  InputFiles& files_;
  std::string_view json_;
  KeptJson given_;
  const Parsed& parsed_;
  std::optional<ByteSpan> binaryChunk_;
  std::vector<Source> buffers_;
  std::vector<Source> images_;
  std::map<int, ByteSpan> decompressedViews_;
  uint64_t decompressedBytes_ = 0;
  std::map<int, Accessor> accessors_;
};

// `document` may be any JSON.
void mentionFiles(const Json& document, InputFiles& files);

// An extension's object, or a null value. Reading a missing member of either gives a null value.
const tinygltf::Value& extensionOf(const tinygltf::ExtensionMap& extensions, const std::string& name);
const tinygltf::Value& memberOf(const tinygltf::Value& object, const std::string& key);
double numberOr(const tinygltf::Value& value, double fallback);
int integerOr(const tinygltf::Value& value, int fallback);

template <class Item>
std::vector<std::string> namesOf(const std::vector<Item>& items) {
  std::vector<std::string> names(items.size());
  std::ranges::transform(items, names.begin(), &Item::name);
  return names;
}

}  // namespace impostor::gltf
