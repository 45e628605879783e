#include "cli/job_list_writer.h"

#include "base/glob.h"
#include "base/text.h"
#include "import/node_names.h"
#include "options/import_options.h"
#include "options/settings_json.h"
#include "scene/extent.h"

namespace impostor {
namespace {

using Asset = std::vector<const Contents::Node*>;

// The first level at which the scene branches, below any nodes that only wrap it.
Asset branchesOf(const std::vector<Contents::Node>& nodes) {
  for (int depth = 0;; ++depth) {
    Asset level;
    for (const Contents::Node& node : nodes) {
      if (node.depth == depth && node.triangles > 0) level.push_back(&node);
    }
    if (level.size() != 1 || level[0]->hasMesh) return level;
  }
}

// What is left of a name without its level of detail and the words for parts of a plant.
std::string assetNameOf(const std::string& name) {
  constexpr std::array kParts{"trunk", "bark",   "stem",    "branch", "branches", "twigs",
                              "leaf",  "leaves", "foliage", "crown",  "needles",  "fronds"};
  const std::optional<DetailLevel> level = detailLevelOf(name);
  std::vector<std::string> words = level ? level->subject : wordsOfName(name);
  std::erase_if(words, [&](const std::string& word) { return std::ranges::count(kParts, word) > 0; });
  return fmt::format("{}", fmt::join(words, "_"));
}

// Nodes are parts of one asset if their names differ, but only in such words.
std::vector<Asset> assetsOf(const std::vector<Contents::Node>& nodes) {
  std::vector<Asset> assets;
  std::map<std::string, size_t> placeOfName;
  for (const Contents::Node* node : branchesOf(nodes)) {
    const auto [entry, isNew] = placeOfName.try_emplace(assetNameOf(node->name), assets.size());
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

std::string fromHere(const Path& file) {
  return relativeText(os::absolute(file), os::workingFolder());
}

}  // namespace

OrderedJson& JobListWriter::addJob(const FoundModel& found, const std::string& name) {
  OptionValues values = recordImportOptions(options_, fromHere(found.path));
  if (options_.root) values["root"] = {fromHere(*options_.root)};
  const OrderedJson keys = OrderedJson::parse(formatSettings(values));
  if (list_.is_null()) list_ = {{"defaults", keys}, {"jobs", OrderedJson::array()}};
  if (!isUtf8(fromHere(found.path)))
    throw Error(code::kUsage, "has a name that is not UTF-8, so a job list cannot hold it",
                "rename it, or name it to `impostor batch` itself", found.path);
  std::string output;
  while (output.empty() || fileInTheWayOfBake(output))
    output = "out/" + uniqueFileName(name, takenNames_) + ".json";
  OrderedJson job{{"model", fromHere(found.path)}, {"output", output}};
  // Other files are spelled from the model's folder, and so differ between models.
  for (const auto& [key, value] : keys.items()) {
    if (list_["defaults"].value(key, OrderedJson()) != value) job[key] = value;
  }
  return list_["jobs"].emplace_back(std::move(job));
}

void JobListWriter::addWhole(const FoundModel& found) {
  OrderedJson& job = addJob(found, found.name);
  if (found.instances) job["instances"] = fromHere(*found.instances);
}

void JobListWriter::addEachAsset(const FoundModel& found, const Model& model, const std::string& namePrefix) {
  const std::vector<Asset> assets = assetsOf(model.contents.nodes);
  if (assets.size() < 2) return addWhole(found);
  std::map<std::string, int> uses;
  for (const Contents::Node& node : model.contents.nodes) ++uses[node.name];
  for (const Asset& asset : assets) {
    const Contents::Node& first = *asset[0];
    const std::string name = asset.size() > 1 ? assetNameOf(first.name) : first.name;
    OrderedJson& job =
        addJob(found, namePrefix + (name.empty() ? fmt::format("node-{}", first.index) : name));
    if (asset.size() == 1) {
      const bool isNameEnough = !first.name.empty() && uses[first.name] == 1;
      job["node"] = isNameEnough ? OrderedJson(first.name) : OrderedJson(first.index);
    } else {
      job["include"] = OrderedJson::array();
      for (const Contents::Node* part : asset) job["include"].push_back(asGlob(part->name));
    }
    job["node-space"] = "upright";
  }
}

bool holdsSeparateAssets(const Model& model, ThreadPool& pool) {
  const std::vector<Box> ofNodes = boxesOfNodes(model, pool);
  std::vector<Box> boxes;
  for (const Asset& asset : assetsOf(model.contents.nodes)) {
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
