#include "cli/job_list_of.h"

#include <set>

#include "base/glob.h"
#include "base/text.h"
#include "import/node_names.h"
#include "options/import_options.h"
#include "options/settings_json.h"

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

std::string outputNameFor(const std::string& name, std::set<std::string>& taken) {
  return "out/" + uniqueFileName(name, taken) + ".json";
}

}  // namespace

OrderedJson jobListOf(const Model& model, const ImportOptions& options) {
  // The list is printed, and so will most likely be saved in the working folder.
  const auto fromHere = [](const Path& file) {
    return relativeText(os::absolute(file), os::workingFolder());
  };
  const Path path = fromHere(model.files.front().path);
  OptionValues shared = recordImportOptions(options, path);
  if (options.root) shared["root"] = {fromHere(*options.root)};
  OrderedJson list{{"defaults", OrderedJson::parse(formatSettings(shared))}, {"jobs", OrderedJson::array()}};

  const std::vector<Asset> assets = assetsOf(model.contents.nodes);
  std::set<std::string> taken;
  if (assets.size() < 2)
    list["jobs"].push_back({{"model", textOf(path)}, {"output", outputNameFor(textOf(path.stem()), taken)}});
  std::map<std::string, int> uses;
  for (const Contents::Node& node : model.contents.nodes) ++uses[node.name];
  for (const Asset& asset : assets.size() < 2 ? std::vector<Asset>() : assets) {
    const Contents::Node& first = *asset[0];
    const std::string name = asset.size() > 1 ? assetNameOf(first.name) : first.name;
    OrderedJson job{
        {"model", textOf(path)},
        {"output", outputNameFor(name.empty() ? fmt::format("node-{}", first.index) : name, taken)}};
    if (asset.size() == 1) {
      const bool isNameEnough = !first.name.empty() && uses[first.name] == 1;
      job.update({{"node", isNameEnough ? OrderedJson(first.name) : OrderedJson(first.index)},
                  {"node-space", "upright"}});
    } else {
      for (const Contents::Node* part : asset) job["include"].push_back(asGlob(part->name));
      job["node-space"] = "upright";
    }
    list["jobs"].push_back(job);
  }
  return list;
}

}  // namespace impostor
