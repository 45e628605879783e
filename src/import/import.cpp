#include "import/import.h"

#include "base/text.h"
#include "import/gltf/gltf.h"
#include "import/obj/obj.h"
#include "import/review.h"

namespace impostor {
namespace {

struct ForeignFormat {
  std::string_view name;
  std::string_view magic;
  std::string_view extension;
  std::string_view remedy;
};

constexpr std::string_view kThroughBlender = "import it into Blender and export glTF 2.0";

constexpr std::array<ForeignFormat, 9> kForeignFormats{{
    {"an FBX", "Kaydara FBX", ".fbx", "convert it to glTF 2.0 with Blender, FBX2glTF or `assimp export`"},
    {"a USD", "PXR-USDC", ".usdc", kThroughBlender},
    {"a USD", "#usda", ".usda", kThroughBlender},
    {"a USD", "", ".usd", kThroughBlender},
    {"a USD", "", ".usdz", kThroughBlender},
    {"a Blender", "BLENDER", ".blend", "export it from Blender as glTF 2.0"},
    {"a COLLADA", "", ".dae", kThroughBlender},
    {"a PLY", "", ".ply", kThroughBlender},
    {"an STL", "", ".stl", kThroughBlender},
}};

[[noreturn]] void refuseFormat(std::string_view text, const std::string& extension) {
  for (const ForeignFormat& format : kForeignFormats) {
    if (extension == format.extension || (!format.magic.empty() && text.starts_with(format.magic))) {
      throw Error(code::kUnsupportedFormat,
                  fmt::format("is {} file, which impostor does not read", format.name),
                  std::string(format.remedy));
    }
  }
  throw Error(code::kUnsupportedFormat, "is neither glTF nor OBJ", "name a .gltf, .glb or .obj file");
}

void readModel(const Path& path, SceneBuilder& builder) {
  const ByteSpan bytes = builder.files().readModel();
  const std::string_view text = asText(bytes);
  const std::string extension = lowerCase(path.extension().string());
  if (text.empty()) throw Error(code::kFileTruncated, "is empty", "export or copy it again");
  if (text.starts_with("glTF") || trimmed(withoutByteOrderMark(text)).starts_with('{'))
    return readGltf(bytes, builder);
  if (text.starts_with(kForeignFormats[0].magic)) refuseFormat(text, "");
  if (extension == ".gltf") return readGltf(bytes, builder);
  if (extension == ".obj") return readObj(text, builder);
  refuseFormat(text, extension);
}

}  // namespace

Model importModel(const Path& path, const ImportOptions& options, ThreadPool& pool, Warnings& warnings) {
  return aboutFile(path, [&] {
    ModelWarnings modelWarnings(path, warnings);
    SceneBuilder builder(path, options, modelWarnings, pool);
    readModel(path, builder);
    Model model = builder.finish();
    reviewModel(model, options, modelWarnings);
    return model;
  });
}

}  // namespace impostor
