#include "import/import.h"

#include <cassert>
#include "base/text.h"
#include "import/readers.h"

namespace impostor {
namespace {

struct ForeignFormat {
  std::string_view name;
  std::string_view magic;
  std::string_view extension;
  std::string_view remedy;
};

constexpr std::string_view kThroughBlender = "import it into Blender and export glTF 2.0";

constexpr std::array<ForeignFormat, 6> kForeignFormats{{
    {"a USD", "PXR-USDC", ".usdc", kThroughBlender},
    {"a USD", "#usda", ".usda", kThroughBlender},
    {"a USD", "", ".usd", kThroughBlender},
    {"a USD", "", ".usdz", kThroughBlender},
    {"a Blender", "BLENDER", ".blend", "export it from Blender as glTF 2.0"},
    {"a 3ds Max", "", ".max", "export it from 3ds Max as FBX"},
}};

[[noreturn]] void refuseFormat(std::string_view text, const std::string& extension) {
  for (const ForeignFormat& format : kForeignFormats) {
    if (extension == format.extension || (!format.magic.empty() && text.starts_with(format.magic))) {
      throw Error(code::kUnsupportedFormat,
                  fmt::format("is {} file, which impostor does not read", format.name),
                  std::string(format.remedy));
    }
  }
  throw Error(code::kUnsupportedFormat, "is neither glTF nor OBJ, FBX, COLLADA, PLY or STL",
              "name a .gltf, .glb, .obj, .fbx, .dae, .ply or .stl file");
}

bool looksLikeGltf(std::string_view text) {
  return text.starts_with("glTF") || trimmed(withoutByteOrderMark(text)).starts_with('{');
}

using SourceReader = void (*)(ByteSpan, SceneBuilder&);

// Null for glTF, OBJ and whatever is unknown.
SourceReader sourceReaderFor(std::string_view start, const std::string& extension) {
  if (start.starts_with("Kaydara FBX") || withoutByteOrderMark(start).starts_with("; FBX")) return readFbx;
  static const std::map<std::string, SourceReader> readers{
      {".fbx", readFbx}, {".dae", readCollada}, {".ply", readPly}, {".stl", readStl}};
  return readers.contains(extension) && !start.starts_with("glTF") ? readers.at(extension) : nullptr;
}

void readModel(const Path& path, SceneBuilder& builder) {
  const ByteSpan bytes = builder.files().readModel();
  const std::string_view text = asText(bytes);
  const std::string extension = extensionOf(path);
  if (text.empty()) throw Error(code::kFileTruncated, "is empty", "export or copy it again");
  if (const SourceReader read = sourceReaderFor(text, extension)) return read(bytes, builder);
  if (looksLikeGltf(text)) return readGltf(bytes, builder);
  if (extension == ".gltf") return readGltf(bytes, builder);
  if (extension == ".obj") return readObj(bytes, builder);
  refuseFormat(text, extension);
}

void mentionChosenFiles(const ImportOptions& options, InputFiles& files) {
  for (const MaterialChoice& choice : options.materials) {
    for (const std::optional<std::string>& file : {choice.baseColor, choice.opacityImage, choice.normal}) {
      if (file) files.locateChosen(*file);
    }
  }
}

[[maybe_unused]] bool isSound(const Mesh& mesh) {
  const auto vertices = static_cast<int>(mesh.positions.size());
  const auto fits = [&](const auto& attribute) {
    return attribute.empty() || std::ssize(attribute) == vertices;
  };
  const auto isInRange = [&](glm::ivec3 corners) { return glm::clamp(corners, 0, vertices - 1) == corners; };
  const auto isFinite = [](glm::vec3 at) { return !glm::any(glm::isnan(at)) && !glm::any(glm::isinf(at)); };
  return fits(mesh.normals) && fits(mesh.tangents) && fits(mesh.colors) &&
         std::ranges::all_of(mesh.uvs.items, fits) && std::ranges::all_of(mesh.triangles, isInRange) &&
         std::ranges::all_of(mesh.positions, isFinite);
}

// What scene.h promises to the renderers, which check nothing.
[[maybe_unused]] bool isSound(const Scene& scene) {
  int64_t next = 0;
  for (const Instance& instance : scene.instances) {
    if (instance.firstTriangle != next || instance.mesh >= std::ssize(scene.meshes)) return false;
    next += std::ssize(scene.meshOf(instance).triangles);
  }
  return next == scene.triangleCount && std::ranges::all_of(scene.meshes, [&](const Mesh& mesh) {
           return mesh.material < std::ssize(scene.materials) && isSound(mesh);
         });
}

}  // namespace

std::vector<Path> filesOfModel(const Path& path, const ImportOptions& options) {
  std::vector<Path> paths{path};
  try {
    Warnings none;
    ModelWarnings warnings(path, none);
    InputFiles files(path, options, warnings);
    const Bytes start = files.peekAtModel(256);
    const std::string extension = extensionOf(path);
    if (sourceReaderFor(asText(start), extension) != nullptr) {
      mentionSourceFiles(files);
    } else if (extension == ".obj" && !looksLikeGltf(asText(start))) {
      mentionObjFiles(files);
    } else {
      mentionGltfFiles(files);
    }
    mentionChosenFiles(options, files);
    paths.insert(paths.end(), files.mentioned().begin(), files.mentioned().end());
  } catch (const std::exception&) {
    // Importing it says what is wrong.
  }
  return paths;
}

glm::dmat4 roundedTransform(glm::dmat4 transform, double size) {
  constexpr int kKeptBits = 20;
  for (int column = 0; column < 4; ++column) {
    // The factor keeps a power of two, which is common, off the edge of an octave.
    const double length = 1.37 * (column < 3 ? glm::length(glm::dvec3(transform[column])) : size);
    const double step = std::ldexp(1.0, std::ilogb(std::max(length, 1e-100)) - kKeptBits);
    transform[column] = {glm::round(glm::dvec3(transform[column]) / step) * step + 0.0, column / 3};
  }
  return transform;
}

Survey surveyModel(const Path& path, const ImportOptions& options, ThreadPool& pool, Warnings& warnings) {
  return aboutFile(path, [&] {
    ModelWarnings modelWarnings(path, warnings);
    SceneBuilder builder(path, options, modelWarnings, pool, true);
    readModel(path, builder);
    return builder.finishSurvey();
  });
}

Model importModel(const Path& path, const ImportOptions& options, ThreadPool& pool, Warnings& warnings) {
  return aboutFile(path, [&] {
    ModelWarnings modelWarnings(path, warnings);
    SceneBuilder builder(path, options, modelWarnings, pool);
    readModel(path, builder);
    mentionChosenFiles(options, builder.files());
    Model model = builder.finish();
    if (model.scene.instances.empty()) return model;
    reviewModel(model, builder);
    separateDoubledFaces(model, builder.hints(), modelWarnings);
    if (!model.scene.kept.nodes.empty()) model.scene.kept.nodeOfInstance = model.nodeOfInstance;
    assert(isSound(model.scene));
    return model;
  });
}

}  // namespace impostor
