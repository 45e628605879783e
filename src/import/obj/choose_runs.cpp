#include "import/obj/choose_runs.h"

namespace impostor::obj {
namespace {

// An object, or a group within one.
struct Part {
  std::vector<size_t> runs;
  uint64_t triangles = 0;
};

struct Parts {
  std::vector<std::string> names;  // Each once, as they first appear. A node's index is its name's.
  std::map<std::pair<int, int>, Part> byIndices;  // Of the object and of the group; -1 for none.
};

Parts partsOf(const Outline& outline) {
  Parts parts;
  std::map<std::string, int> indices{{"", -1}};
  const auto indexOf = [&](const std::string& name) {
    const auto [entry, isNew] = indices.try_emplace(name, parts.names.size());
    if (isNew) parts.names.push_back(name);
    return entry->second;
  };
  auto corners = outline.cornerCounts.begin();
  for (size_t index = 0; index < outline.runs.size(); ++index) {
    const Outline::Run& run = outline.runs[index];
    if (run.faceCount == 0) continue;
    const int outer = indexOf(run.object.empty() ? run.group : run.object);
    const int inner = run.object.empty() || run.group == run.object ? -1 : indexOf(run.group);
    Part& part = parts.byIndices[{outer, inner}];
    parts.byIndices.try_emplace({outer, -1});
    part.runs.push_back(index);
    for (size_t face = 0; face < run.faceCount; ++face) part.triangles += *corners++ - 2;
  }
  return parts;
}

}  // namespace

std::vector<std::optional<int>> chooseRuns(const Outline& outline,
                                           const std::function<Box(size_t run)>& boxOfRun,
                                           SceneBuilder& builder) {
  const ImportOptions& options = builder.options();
  for (const auto& [choice, option] :
       {std::pair{options.scene, "scene"}, {options.variant, "variant"}, {options.animation, "animation"}}) {
    if (choice) choose(*choice, {}, option);
  }
  const Parts parts = partsOf(outline);
  const int chosen = options.node ? choose(*options.node, parts.names, "node") : -1;
  std::vector<NodeCandidate> candidates;
  std::vector<const Part*> partOfCandidate;
  for (const auto& [indices, part] : parts.byIndices) {
    const auto [outer, inner] = indices;
    if (chosen >= 0 && chosen != outer && chosen != inner) continue;
    const int own = inner < 0 ? outer : inner;
    candidates.push_back(
        {own, own < 0 ? "" : parts.names[own], inner < 0 || inner == chosen ? 0 : 1, !part.runs.empty()});
    partOfCandidate.push_back(&part);
  }
  std::multimap<int, const Part*> partsByName;
  for (size_t index = 0; index < candidates.size(); ++index)
    partsByName.emplace(candidates[index].index, partOfCandidate[index]);
  const auto boxOfName = [&](int name) {
    Box box;
    for (auto [entry, end] = partsByName.equal_range(name); entry != end; ++entry) {
      for (const size_t run : entry->second->runs) box.add(boxOfRun(run));
    }
    return box;
  };
  const std::vector<bool> isShown = selectNodes(candidates, {parts.names, boxOfName}, builder);

  std::vector<std::optional<int>> nodeOfRun(outline.runs.size());
  std::vector<Contents::Node>& nodes = builder.contents().nodes;
  size_t parent = 0;
  for (size_t index = 0; index < candidates.size(); ++index) {
    const NodeCandidate& node = candidates[index];
    const uint64_t triangles = isShown[index] ? partOfCandidate[index]->triangles : 0;
    if (node.depth == 0) parent = nodes.size();
    // Faces before any name are in no node, but a level can place only nodes.
    const bool isListed = node.index >= 0 || builder.surveys();
    if (isListed && (node.depth == 0 || isShown[index]))
      nodes.push_back({node.index, node.name, node.depth, triangles, triangles > 0});
    if (node.depth > 0) nodes[parent].triangles += triangles;
    for (const size_t run : partOfCandidate[index]->runs) {
      if (isShown[index]) nodeOfRun[run] = isListed ? static_cast<int>(nodes.size()) - 1 : -1;
    }
    const bool endsObject = index + 1 == candidates.size() || candidates[index + 1].depth == 0;
    if (endsObject && parent < nodes.size() && nodes[parent].triangles == 0) nodes.resize(parent);
  }
  return nodeOfRun;
}

}  // namespace impostor::obj
