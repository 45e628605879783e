#include "import/gltf/hierarchy.h"

#include <algorithm>

#include "base/limits.h"
#include "import/gltf/primitive.h"

namespace impostor::gltf {
namespace {

constexpr int kNoParent = -1;

Error badHierarchy(std::string cause) {
  return badModel(std::move(cause), code::kBadHierarchy);
}

std::vector<int> parentsOf(const tinygltf::Model& model) {
  std::vector<int> parents(model.nodes.size(), kNoParent);
  for (int node = 0; node < std::ssize(model.nodes); ++node) {
    for (const int child : model.nodes[node].children) {
      if (const int other = std::exchange(parents[child], node); other != kNoParent) {
        throw badHierarchy(fmt::format(
            "nodes[{}] is a child of both nodes[{}] and nodes[{}], so the nodes are shared or form a cycle",
            child, other, node));
      }
    }
  }
  return parents;
}

// Depth first. `visit` returns false to skip a node's children.
template <class Visit>
void walk(const tinygltf::Model& model, const std::vector<int>& roots, Visit visit) {
  std::vector<SelectedNode> pending;
  for (auto root = roots.rbegin(); root != roots.rend(); ++root) pending.push_back({*root, 0});
  while (!pending.empty()) {
    const SelectedNode node = pending.back();
    pending.pop_back();
    if (!visit(node)) continue;
    const std::vector<int>& children = model.nodes[node.index].children;
    for (auto child = children.rbegin(); child != children.rend(); ++child)
      pending.push_back({*child, node.depth + 1});
  }
}

// With one parent each, a node that no root reaches must hang from a cycle.
std::vector<int> checkedRoots(const tinygltf::Model& model, const std::vector<int>& parents) {
  std::vector<int> roots;
  for (int node = 0; node < std::ssize(parents); ++node) {
    if (parents[node] == kNoParent) roots.push_back(node);
  }
  std::vector<bool> reached(parents.size());
  walk(model, roots, [&](SelectedNode node) {
    limit::kNodeDepth.check(node.depth + 1);
    return reached[node.index] = true;
  });
  if (const auto missed = std::find(reached.begin(), reached.end(), false); missed != reached.end()) {
    throw badHierarchy(fmt::format("nodes[{}] is in or under a cycle of nodes", missed - reached.begin()));
  }
  return roots;
}

// Some exporters list a node that has a parent. It counts as a root, unless the scene holds it already.
std::vector<int> rootsOfScene(const tinygltf::Model& model, const tinygltf::Scene& scene,
                              std::vector<int>& parents) {
  std::vector<bool> listed(parents.size());
  std::vector<int> roots;
  for (const int node : scene.nodes) {
    if (!listed[node]) roots.push_back(node);
    listed[node] = true;
  }
  std::vector<bool> isHeld(parents.size());  // By a listed ancestor.
  walk(model, roots, [&](SelectedNode node) {
    if (isHeld[node.index]) return false;
    isHeld[node.index] = node.depth > 0;
    return true;
  });
  std::erase_if(roots, [&](int node) { return isHeld[node]; });
  for (const int root : roots) parents[root] = kNoParent;
  return roots;
}

bool isHidden(const tinygltf::Node& node) {
  const tinygltf::Value& visible = memberOf(extensionOf(node.extensions, "KHR_node_visibility"), "visible");
  return visible.IsBool() && !visible.Get<bool>();
}

Box boxOfMesh(Document& document, int mesh, ThreadPool& pool) {
  Box box;
  for (const tinygltf::Primitive& primitive : document.model().meshes[mesh].primitives) {
    limit::kStoredTriangles.check(declaredTriangles(document.model(), primitive));
    if (declaredTriangles(document.model(), primitive) == 0) continue;
    PrimitiveReader reader(document, primitive, fmt::format("meshes[{}]", mesh), pool);
    for (const glm::dvec3& point : reader.attribute<glm::dvec3>("POSITION")) box.add(point);
  }
  return box;
}

// Keeps the nodes that are baked, and their ancestors.
std::vector<SelectedNode> selectFrom(Document& document, const std::vector<int>& roots,
                                     const std::vector<glm::dmat4>& toWorld, SceneBuilder& builder) {
  const tinygltf::Model& model = document.model();
  std::vector<bool> isLowerLevel(model.nodes.size());
  for (const tinygltf::Node& node : model.nodes) {
    for (const tinygltf::Value& id :
         memberOf(extensionOf(node.extensions, "MSFT_lod"), "ids").Get<tinygltf::Value::Array>())
      isLowerLevel[id.GetNumberAsInt()] = true;
  }
  std::vector<NodeCandidate> candidates;
  walk(model, roots, [&](SelectedNode node) {
    const tinygltf::Node& source = model.nodes[node.index];
    if (isHidden(source)) return false;
    candidates.push_back({node.index, source.name, node.depth, source.mesh >= 0, isLowerLevel[node.index]});
    return true;
  });
  std::map<int, Box> boxes;
  const auto boxOfNode = [&](int node) {
    const auto [box, isNew] = boxes.try_emplace(model.nodes[node].mesh);
    if (isNew) box->second = boxOfMesh(document, box->first, builder.pool());
    return box->second.transformed(toWorld[node]);
  };
  return selectWithAncestors(candidates, {namesOf(model.nodes), boxOfNode}, builder);
}

}  // namespace

Hierarchy readHierarchy(Document& document, const Pose& pose, SceneBuilder& builder) {
  const tinygltf::Model& model = document.model();
  const ImportOptions& options = builder.options();
  std::vector<int> parents = parentsOf(model);
  const std::vector<int> allRoots = checkedRoots(model, parents);

  builder.contents().scenes = namesOf(model.scenes);
  builder.contents().animations = namesOf(model.animations);
  const int scene = options.scene ? choose(*options.scene, builder.contents().scenes, "scene")
                                  : std::max(model.defaultScene, 0);
  std::vector<int> roots =
      model.scenes.empty() ? allRoots : rootsOfScene(model, model.scenes[scene], parents);

  Hierarchy hierarchy{std::vector<glm::dmat4>(model.nodes.size()), {}, scene};
  walk(model, allRoots, [&](SelectedNode node) {
    const int parent = parents[node.index];
    hierarchy.toWorld[node.index] =
        (parent == kNoParent ? glm::dmat4(1) : hierarchy.toWorld[parent]) * pose[node.index].local();
    return true;
  });

  if (options.node) {
    std::vector<std::string> names = namesOf(model.nodes);
    if (options.scene) {  // Then only that scene's nodes answer to their names.
      std::vector<std::string> inScene(names.size());
      walk(model, roots, [&](SelectedNode node) {
        inScene[node.index] = names[node.index];
        return true;
      });
      names = std::move(inScene);
    }
    roots = {choose(*options.node, names, "node")};
    builder.placeChosenNode(hierarchy.toWorld[roots[0]]);
  }
  hierarchy.selected = selectFrom(document, roots, hierarchy.toWorld, builder);
  return hierarchy;
}

}  // namespace impostor::gltf
