// An input is a GLB file, or else JSON, a zero byte and the contents of data.bin. That form has no lengths
// to keep right, so the JSON mutates freely.
#include "harness.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const impostor::FuzzFolder folder;
  const std::string_view input = impostor::asText({data, size});
  const size_t end = input.starts_with("glTF") ? size : std::min(input.find('\0'), size);
  folder.write("model.gltf", input.substr(0, end));
  folder.write("data.bin", input.substr(std::min(end + 1, size)));
  impostor::ImportOptions options;
  if (input.find("animations") != std::string_view::npos) options.animation = "0";
  if (input.find("variants") != std::string_view::npos) options.variant = "0";
  options.time = 0.4;
  folder.bake("model.gltf", options);
  return 0;
}
