// An input is an OBJ file, an MTL file and an image, with a zero byte after each of the first two.
#include "harness.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const impostor::FuzzFolder folder;
  std::string_view input = impostor::asText({data, size});
  for (const char* name : {"model.obj", "model.mtl"}) {
    const std::string_view text = input.substr(0, input.find('\0'));
    folder.write(name, text);
    input.remove_prefix(std::min(text.size() + 1, input.size()));
  }
  folder.write("image.png", input);
  folder.bake("model.obj", {});
  return 0;
}
