#include "import/model_assets.h"

#include <map>

#include "base/text.h"
#include "import/node_names.h"
#include "scene/extent.h"

namespace impostor {
namespace {

// The first level at which the scene branches, below any nodes that only wrap it.
AssetNodes branchesOf(const std::vector<Contents::Node>& nodes) {
  for (int depth = 0;; ++depth) {
    AssetNodes level;
    for (const Contents::Node& node : nodes) {
      if (node.depth == depth && node.triangles > 0) level.push_back(&node);
    }
    if (level.size() != 1 || level[0]->hasMesh) return level;
  }
}

}  // namespace

std::string withoutPartWords(const std::string& name) {
  constexpr std::array kParts{"trunk", "bark",   "stem",    "branch", "branches", "twigs",
                              "leaf",  "leaves", "foliage", "crown",  "needles",  "fronds"};
  const std::optional<DetailLevel> level = detailLevelOf(name);
  std::vector<std::string> words = level ? level->subject : wordsOfName(name);
  std::erase_if(words, [&](const std::string& word) { return std::ranges::count(kParts, word) > 0; });
  return fmt::format("{}", fmt::join(words, "_"));
}

std::vector<AssetNodes> assetsOf(const Contents& contents) {
  std::vector<AssetNodes> assets;
  std::map<std::string, size_t> placeOfName;
  for (const Contents::Node* node : branchesOf(contents.nodes)) {
    const auto [entry, isNew] = placeOfName.try_emplace(withoutPartWords(node->name), assets.size());
    const auto isTwin = [&](const Contents::Node* other) {
      return other->name.empty() || wordsOfName(other->name) == wordsOfName(node->name);
    };
    if (!isNew && !node->name.empty() && std::ranges::none_of(assets[entry->second], isTwin)) {
      assets[entry->second].push_back(node);
    } else {
      assets.push_back({node});
    }
  }
  return assets;
}

bool assetsStandApart(const Model& model, ThreadPool& pool) {
  const std::vector<Box> ofNodes = boxesOfNodes(model, pool);
  std::vector<Box> boxes;
  for (const AssetNodes& asset : assetsOf(model.contents)) {
    Box& box = boxes.emplace_back();
    for (const Contents::Node* part : asset) box.add(ofNodes[part - model.contents.nodes.data()]);
  }
  std::ranges::sort(boxes, {}, [](const Box& box) { return box.min.x; });
  for (auto box = boxes.begin(); box != boxes.end(); ++box) {
    for (auto next = box + 1; next != boxes.end() && next->min.x <= box->max.x; ++next) {
      if (box->touches(*next)) return false;
    }
  }
  return true;
}

std::optional<Diagnostic> noteOnSeveralAssets(const Model& model, ThreadPool& pool) {
  const std::vector<AssetNodes> assets = assetsOf(model.contents);
  const auto isLikeTheFirst = [&](const AssetNodes& asset) {
    return asset[0]->triangles == assets[0][0]->triangles;
  };
  if (std::ranges::all_of(assets, isLikeTheFirst) || !assetsStandApart(model, pool)) return std::nullopt;
  return Diagnostic{
      code::kSeveralAssets,
      fmt::format("holds {} objects that stand apart, which are baked as one impostor", assets.size()),
      "to bake each by itself, use the jobs that `impostor inspect --job-list` prints for it",
      textOf(model.files.front().path)};
}

std::vector<Box> boxesOfNodes(const Model& model, ThreadPool& pool) {
  const std::vector<Contents::Node>& nodes = model.contents.nodes;
  std::vector<Box> boxes(nodes.size());
  for (size_t instance = 0; const Box& box : boxesOfInstances(model.scene, pool)) {
    if (const int node = model.nodeOfInstance[instance++]; node >= 0) boxes[node].add(box);
  }
  std::map<int, Box> pendingAtDepth;
  for (size_t index = nodes.size(); index-- > 0;) {
    boxes[index].add(std::exchange(pendingAtDepth[nodes[index].depth + 1], {}));
    pendingAtDepth[nodes[index].depth].add(boxes[index]);
  }
  return boxes;
}

}  // namespace impostor
