#include "import/source/source_scene.h"

#include "base/limits.h"
#include "import/selection.h"
#include "import/source/mesh_assembler.h"

namespace impostor {
namespace {

class SourceSceneAdder {
 public:
  SourceSceneAdder(const SourceScene& scene, SceneBuilder& builder)
      : scene_(scene), builder_(builder), binder_(builder) {}

  void add() {
    declareMaterials();
    std::vector<std::string> names;
    for (const SourceNode& node : scene_.nodes) names.push_back(node.name);
    const std::vector<SelectedNode> selected = selectWithAncestors(
        candidates(names), {names, [&](int node) { return boxOfNode(scene_.nodes[node]); }}, builder_);
    for (const SelectedNode& node : selected) {
      for (const MeshUse& use : meshesShown(node)) ++usesLeft_[use.mesh];
    }
    std::vector<Contents::Node>& listed = builder_.contents().nodes;
    for (const SelectedNode& node : selected) {
      listed.push_back({node.index, names[node.index], node.depth, 0, node.showsMesh});
      for (const MeshUse& use : meshesShown(node))
        listed.back().triangles += addUse(use, static_cast<int>(listed.size()) - 1);
    }
    addDescendantsTriangles(listed);
  }

 private:
  struct Added {
    std::vector<int> meshes;  // In the scene.
    uint64_t triangles = 0;
    std::optional<glm::dmat4> skinnedToWorld;
  };

  void declareMaterials() const {
    std::vector<std::string> names{plain_.material.name};
    for (const SourceMaterial& source : scene_.materials) names.push_back(source.material.name);
    builder_.declareMaterials(names);
  }

  [[nodiscard]] std::span<const MeshUse> meshesShown(const SelectedNode& node) const {
    return node.showsMesh ? std::span(scene_.nodes[node.index].meshes) : std::span<const MeshUse>();
  }

  // The whole scene, or the chosen node and its descendants.
  std::vector<NodeCandidate> candidates(const std::vector<std::string>& names) {
    const std::optional<std::string>& choice = builder_.options().node;
    const int first = choice ? choose(*choice, names, "node") : 0;
    if (choice) builder_.placeChosenNode(scene_.nodes[first].ownToWorld);
    std::vector<NodeCandidate> found;
    for (int index = first; index < std::ssize(scene_.nodes); ++index) {
      const SourceNode& node = scene_.nodes[index];
      const int depth = node.depth - scene_.nodes[first].depth;
      if (choice && index > first && depth <= 0) break;
      found.push_back({index, node.name, depth, !node.meshes.empty(), node.isLowerLevel, node.isHidden});
    }
    return found;
  }

  PolygonMesh& meshNumbered(int mesh) {
    const auto known = read_.find(mesh);
    return known != read_.end() ? known->second : read_[mesh] = scene_.readMesh(mesh);
  }

  Box boxOfNode(const SourceNode& node) {
    Box box;
    for (const MeshUse& use : node.meshes) {
      const auto [own, isNew] = boxes_.try_emplace(use.mesh);
      if (isNew) {
        for (const glm::dvec3& point : meshNumbered(use.mesh).points) own->second.add(point);
      }
      box.add(own->second.transformed(use.toWorld));
    }
    return box;
  }

  // Returns its triangles.
  uint64_t addUse(const MeshUse& use, int node) {
    // Uses with the same materials share their meshes, unless a skin poses each in its own way.
    const auto [entry, isNew] = added_.try_emplace({use.mesh, use.materials, use.skin ? &use : nullptr});
    const bool isLastUse = --usesLeft_[use.mesh] == 0;
    Added& added = entry->second;
    if (isNew && use.skin) {
      PolygonMesh posed = meshNumbered(use.mesh);
      const glm::dmat4 toWorld = applySkin(use.skin(posed.points.size()), use.toWorld, posed);
      added = addMeshes(posed, use.materials);
      added.skinnedToWorld = toWorld;
    } else if (isNew) {
      added = addMeshes(meshNumbered(use.mesh), use.materials);
    }
    if (isLastUse) read_.erase(use.mesh);
    for (const int mesh : added.meshes)
      builder_.addInstance(mesh, added.skinnedToWorld.value_or(use.toWorld), node);
    return added.triangles;
  }

  [[nodiscard]] const SourceMaterial& materialOf(int slot, const std::vector<int>& materials) const {
    const int index =
        materials.empty() ? -1 : materials[slot >= 0 && slot < std::ssize(materials) ? slot : 0];
    return index < 0 ? plain_ : scene_.materials[index];
  }

  Added addMeshes(const PolygonMesh& mesh, const std::vector<int>& materials) {
    limit::kStoredTriangles.check(storedTriangles_ += mesh.triangleCount());
    if (mesh.hasPointsOrLines) {
      builder_.warnings().add(code::kPrimitiveSkipped, mesh.name + " has points or lines, which are skipped",
                              "turn them into faces");
    }
    std::vector<std::pair<const SourceMaterial*, std::vector<Face>>> parts;  // As faces first use them.
    std::map<const SourceMaterial*, size_t> places;
    for (const Face& face : mesh.faces) {
      const auto [place, isNew] = places.try_emplace(&materialOf(face.slot, materials), parts.size());
      if (isNew) parts.push_back({place->first, {}});
      parts[place->second].second.push_back(face);
    }
    Added added{{}, mesh.triangleCount(), {}};
    MeshAssembler assembler(mesh, binder_, builder_);
    for (const auto& [material, faces] : parts)
      std::ranges::copy(assembler.add(faces, *material, mesh.name), std::back_inserter(added.meshes));
    return added;
  }

  const SourceScene& scene_;
  SceneBuilder& builder_;
  MaterialBinder binder_;
  SourceMaterial plain_;
  std::map<int, PolygonMesh> read_;
  std::map<int, int> usesLeft_;
  std::map<int, Box> boxes_;
  std::map<std::tuple<int, std::vector<int>, const MeshUse*>, Added> added_;
  uint64_t storedTriangles_ = 0;
};

}  // namespace

std::optional<int> chooseAnimation(const std::vector<SourceAnimation>& animations, SceneBuilder& builder) {
  Contents& contents = builder.contents();
  for (const SourceAnimation& animation : animations) {
    contents.animations.push_back(animation.name);
    if (builder.options().measuresAnimations)
      contents.animationSpans.emplace_back(glm::dvec2(animation.firstKey, animation.seconds));
  }
  const std::optional<std::string>& choice = builder.options().animation;
  return choice ? std::optional(choose(*choice, contents.animations, "animation")) : std::nullopt;
}

void addSourceScene(const SourceScene& scene, SceneBuilder& builder) {
  const ImportOptions& options = builder.options();
  builder.contents().scenes = {""};
  if (options.scene) choose(*options.scene, builder.contents().scenes, "scene");
  if (options.variant) choose(*options.variant, {}, "variant");
  if (options.animation) choose(*options.animation, builder.contents().animations, "animation");
  SourceSceneAdder(scene, builder).add();
}

}  // namespace impostor
