#include "import/assimp/convert.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include "base/late_library.h"
#include "base/text.h"
#include "import/model_warnings.h"

namespace impostor {
namespace {

Bytes convertOrThrow(const std::string& word, ByteSpan input, const std::function<void()>& seal) {
  const LateLibrary assimp("libassimp.so.5", "libassimp5");
  seal();
  const std::string kind = word.substr(0, 3);
  aiPropertyStore* settings = IMPOSTOR_LATE(assimp, aiCreatePropertyStore)();
  for (const char* key : {"IMPORT_NO_SKELETON_MESHES", "IMPORT_COLLADA_USE_COLLADA_NAMES",
                          "AI_CONFIG_IMPORT_FBX_IGNORE_UP_DIRECTION"})
    IMPOSTOR_LATE(assimp, aiSetImportPropertyInteger)(settings, key, 1);
  const aiScene* scene = IMPOSTOR_LATE(assimp, aiImportFileFromMemoryWithProperties)(
      asText(input).data(), input.size(), aiProcess_Triangulate, kind.c_str(), settings);
  if (scene == nullptr) {
    const std::string_view reason = IMPOSTOR_LATE(assimp, aiGetErrorString)();
    throw badModel(fmt::format("cannot be read as {}: {}",
                               kind == "fbx"   ? "FBX"
                               : kind == "dae" ? "COLLADA"
                               : kind == "ply" ? "PLY"
                                               : "STL",
                               trimmed(reason.substr(0, std::min<size_t>(reason.find('\n'), 200)))));
  }
  if (scene->mNumMeshes == 0)
    throw Error(code::kNothingVisible, "there are no triangles to bake", "export a mesh");
  GlbBuilder glb;
  converted::addMaterials(*scene, kind == "fbx" || kind == "dae", glb);
  converted::addNodes(*scene, word.ends_with('+'), glb);
  return glb.finish();
}

}  // namespace

Bytes convertWithAssimp(const std::string& word, ByteSpan input, const std::function<void()>& seal) {
  try {
    return convertOrThrow(word, input, seal);
  } catch (const Error& error) {
    const Diagnostic& failure = error.diagnostic;
    return toBytes(Json::array({failure.code.name, failure.cause, failure.remedy.text})
                       .dump(-1, ' ', false, Json::error_handler_t::replace));
  }
}

}  // namespace impostor
