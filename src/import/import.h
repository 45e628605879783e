// A model file to a checked scene.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "atlas/framing.h"
#include "base/error.h"
#include "base/files.h"
#include "base/thread_pool.h"
#include "import/import_cache.h"
#include "scene/scene.h"

namespace impostor {

enum class NodeSpace { Scene, Own, Upright };
enum class VertexColorUse { Auto, Multiply, Ignore };

// A path of the options that starts with this lies in the model's folder, wherever that is.
inline constexpr std::string_view kModelFolder = "{model}/";

inline Path pathFor(const std::string& spelled, const Path& model) {
  return spelled.starts_with(kModelFolder) ? model.parent_path() / spelled.substr(kModelFolder.size())
                                           : Path(spelled);
}

struct MaterialChoice {
  std::string glob;
  std::optional<AlphaMode> alpha;
  std::optional<float> cutoff;
  std::optional<bool> doubleSided;
  std::optional<glm::u8vec3> tint;  // sRGB.
  std::optional<float> translucency;
  std::optional<float> opacity;
  std::optional<bool> isGreenDown;                             // Of its normal map.
  std::optional<std::string> baseColor, opacityImage, normal;  // For pathFor().

  [[nodiscard]] bool overrulesGlass() const { return alpha || cutoff || opacityImage || opacity; }

  [[nodiscard]] bool replaces(Slot slot) const {
    return (slot == Slot::BaseColor && baseColor) || (slot == Slot::Normal && normal);
  }
};

// One object of a scene, taken from its place.
struct ObjectChoice {
  std::set<int> nodes;        // Those whose meshes it has.
  bool ignoresCopies;         // Their GPU instances are other objects.
  glm::dmat4 toAsset;         // From the world.
  double size;                // Roughly, for roundedTransform().
  std::string hash;           // Of all that its bake follows from, which is not where it stands.
  std::string keptHash = {};  // Of what only its near mesh follows from.
};

struct ImportOptions {
  // Each of these four is a name, or else an index.
  std::optional<std::string> scene;
  std::optional<std::string> node;
  std::optional<std::string> variant;
  std::optional<std::string> animation;
  double time = 0;                            // Seconds into the animation.
  std::vector<std::string> include, exclude;  // Globs.
  bool keepsAllNodes = false;
  std::shared_ptr<const ObjectChoice> object;  // It overrides those three.
  NodeSpace nodeSpace = NodeSpace::Scene;
  bool zUp = false;
  double scale = 1;

  std::optional<float> alphaCutoff;  // Makes every material MASK.
  bool doubleSided = false;
  bool keepBackNormals = false;
  VertexColorUse vertexColors = VertexColorUse::Auto;
  std::vector<MaterialChoice> materials;  // A later one overrides an earlier one.
  std::vector<std::string> texturePaths;  // For pathFor().

  std::optional<Path> root;              // Nothing outside this folder is read.
  PerSlot<bool> textures{{true, true}};  // The others are neither read nor decoded.
  bool needsFinishTextures = true;       // If not, one that cannot be read is done without.
  bool keepsAll = false;                 // Also what no bake reads: see scene/kept.h.
  bool keepsGlass = false;  // Transmission then stays an extension, and does not become coverage.
  bool measuresAnimations = false;
  bool mayShowNothing = false;         // As a frame of a clip may. The scene then has no instances.
  std::shared_ptr<ImportCache> cache;  // For imports of one file.
};

// What a file offers to choose from.
struct Contents {
  struct Node {
    int index;
    std::string name;
    int depth;
    uint64_t triangles;  // Its own and its descendants', degenerate ones included.
    bool hasMesh = false;
  };

  struct LeftOut {
    enum class Reason { LowerLevel, Collider, Hidden, Ground };
    static constexpr Names<Reason, 4> kReasonNames{{"level-of-detail", "collider", "hidden", "ground"}};

    int index;
    std::string name;
    Reason reason;
  };

  std::vector<Node> nodes;  // Those selected, parents before their children.
  std::vector<std::string> scenes;
  std::vector<std::string> variants;
  std::vector<std::string> animations;
  // The seconds of the first key and the last, if they were to be measured.
  std::vector<std::optional<glm::dvec2>> animationSpans;
  std::vector<LeftOut> leftOut;
};

struct Model {
  Scene scene = {};
  Bounds bounds = {};
  glm::dmat4 transform{1};  // From the file's world space to the scene's, as the options asked.
  Contents contents = {};
  std::vector<int> nodeOfInstance = {};  // Into `contents.nodes`, or -1.
  std::vector<HashedFile> files;         // Every file read, the model first.
  std::vector<Path> ownFiles;            // Those, and the ones that it refers to but that were not needed.
};

// The model and every file that it refers to, found without importing it. Of a broken model, as many as can
// be told.
std::vector<Path> filesOfModel(const Path& path, const ImportOptions& options);

// Errors and warnings name their file.
Model importModel(const Path& path, const ImportOptions& options, ThreadPool& pool, Warnings& warnings);

}  // namespace impostor
