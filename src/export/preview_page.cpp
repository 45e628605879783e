#include "export/package.h"

#include "embedded/runtime.h"
#include "export/package.h"
#include "export/text_template.h"

namespace tinygltf {
// Compiled into the program with tinygltf, whose header does not declare it.
std::string base64_encode(const unsigned char* bytes, unsigned int length);
}  // namespace tinygltf

namespace impostor {
namespace {

// With no "<", nothing in it can end its script element.
std::string jsonForScript(const OrderedJson& data) {
  std::string text;
  for (const char letter : data.dump(-1, ' ', false, OrderedJson::error_handler_t::replace)) {
    letter == '<' ? text += "\\u003c" : text += letter;
  }
  return text;
}

}  // namespace

Bytes previewPage(const RuntimeAtlas& atlas, const std::string& title, ThreadPool& pool) {
  if (atlas.isMaster) {
    // Browsers read only 8 bits of depth anyway.
    const RuntimeSettings soft{.codec = Codec::None,
                               .plainDepth = GpuFormat::R16,
                               .alpha = AlphaDrawing::AsBaked,
                               .packsDepth = atlas.has(Map::Normal) && atlas.has(Map::Depth),
                               .cardVertices = {}};
    return previewPage(makeRuntimeAtlas(atlas.manifest, atlas.levels[0], soft, pool), title, pool);
  }
  const Package package =
      packageAtlas(atlas, {Target::Generic, Container::Png, "atlas", atlas.settings}, pool);
  OrderedJson data{{"name", title}, {"core", embedded::impostor_glsl}, {"manifest", package.manifest}};
  for (const PackedFile& file : package.files) {
    if (file.name.ends_with(".png"))
      data["files"][file.name] = tinygltf::base64_encode(file.bytes.data(), file.bytes.size());
  }
  return filled(embedded::preview_html, {{"data", jsonForScript(data)}, {"script", embedded::preview_js}});
}

}  // namespace impostor
