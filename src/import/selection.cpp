#include "import/selection.h"

#include <fmt/format.h>
#include <set>
#include <span>

#include "base/glob.h"
#include "base/limits.h"
#include "base/text.h"
#include "import/far_cards.h"
#include "import/node_names.h"

namespace impostor {
namespace {

constexpr size_t kMostNamesListed = 6;

// A decision that a node takes from its parent unless it has its own.
template <class Value>
std::vector<Value> inherited(const std::vector<NodeCandidate>& nodes, std::vector<std::optional<Value>> own,
                             Value atRoot) {
  std::vector<Value> values;
  std::vector<Value> path{atRoot};
  for (size_t index = 0; index < nodes.size(); ++index) {
    path.resize(nodes[index].depth + 1);
    path.push_back(own[index].value_or(path.back()));
    values.push_back(path.back());
  }
  return values;
}

using Reason = Contents::LeftOut::Reason;

enum class Role { Shown, LowerLevel, Collider };

// A level is lower if a chosen node has a smaller number for the same subject, or for one that this is a part
// of. A mesh with the subject's bare name is level 0.
std::vector<std::optional<Role>> ownRoles(const std::vector<NodeCandidate>& nodes,
                                          const std::vector<bool>& isChosen, const FileNodes& all) {
  std::vector<std::optional<DetailLevel>> levels(nodes.size());
  std::vector<size_t> path;
  for (size_t index = 0; index < nodes.size(); ++index) {
    path.resize(nodes[index].depth);
    std::optional<DetailLevel>& level = levels[index] = detailLevelOf(nodes[index].name);
    if (level && level->subject.empty())
      level->subject = {fmt::format("in {}", path.empty() ? nodes.size() : path.back())};
    path.push_back(index);
  }
  std::map<std::vector<std::string>, int> finest;
  for (size_t index = 0; index < nodes.size(); ++index) {
    if (!isChosen[index] || namesCollider(nodes[index].name) || (!levels[index] && !nodes[index].hasMesh))
      continue;
    const DetailLevel level = levels[index].value_or(DetailLevel{wordsOfName(nodes[index].name), 0});
    int& least = finest.try_emplace(level.subject, level.number).first->second;
    least = std::min(least, level.number);
  }
  const std::vector<bool> isFarCard = findFarCards(nodes, isChosen, all);
  std::vector<std::optional<Role>> roles(nodes.size());
  for (size_t index = 0; index < nodes.size(); ++index) {
    if (std::optional<DetailLevel>& level = levels[index]) {
      roles[index] = Role::Shown;
      // A number tells one tree of a pack from the next.
      for (std::vector<std::string>& subject = level->subject; !subject.empty(); subject.pop_back()) {
        if (const auto found = finest.find(subject); found != finest.end() && found->second < level->number)
          roles[index] = Role::LowerLevel;
        if (subject.back().size() < 3 || parseNumber<int>(subject.back())) break;
      }
    }
    if (nodes[index].isLowerLevel || isFarCard[index]) roles[index] = Role::LowerLevel;
    if (namesCollider(nodes[index].name)) roles[index] = Role::Collider;
  }
  return roles;
}

std::vector<size_t> nodesMatching(const std::vector<NodeCandidate>& nodes, const std::string& glob) {
  std::vector<size_t> matches;
  for (size_t index = 0; index < nodes.size(); ++index) {
    if (matchesGlob(glob, nodes[index].name)) matches.push_back(index);
  }
  return matches;
}

// `Oak*` asks for a tree, and not for its levels and colliders. `Oak_LOD*`, `UCX_*` and a whole name do.
void showNamedNodes(const std::vector<NodeCandidate>& nodes, const std::string& glob,
                    std::vector<std::optional<Role>>& roles) {
  const std::vector<size_t> matches = nodesMatching(nodes, glob);
  const bool findsShown = std::ranges::any_of(
      matches, [&](size_t index) { return roles[index].value_or(Role::Shown) == Role::Shown; });
  if (findsShown && std::ranges::count(wordsOfName(glob), "lod") == 0) return;
  for (const size_t index : matches) roles[index] = Role::Shown;
}

// As with levels, a glob that also finds what is shown does not ask for what is hidden.
std::vector<bool> hiddenNodes(const std::vector<NodeCandidate>& nodes, const ImportOptions& options) {
  std::vector<std::optional<bool>> own(nodes.size());
  for (size_t index = options.node ? 1 : 0; index < nodes.size(); ++index) {
    if (nodes[index].isHidden) own[index] = true;
  }
  const std::vector<bool> isHidden = inherited(nodes, own, false);
  for (const std::string& glob : options.include) {
    const std::vector<size_t> matches = nodesMatching(nodes, glob);
    if (!std::ranges::all_of(matches, [&](size_t index) { return isHidden[index]; })) continue;
    for (const size_t index : matches) own[index] = false;
  }
  return inherited(nodes, own, false);
}

}  // namespace

std::vector<bool> underGlobs(const std::vector<NodeCandidate>& nodes, const std::vector<std::string>& globs) {
  std::vector<std::optional<bool>> own(nodes.size());
  for (size_t index = 0; index < nodes.size(); ++index) {
    if (std::ranges::any_of(globs,
                            [&](const std::string& glob) { return matchesGlob(glob, nodes[index].name); }))
      own[index] = true;
  }
  return inherited(nodes, own, false);
}

void noteLeftOut(const std::vector<Contents::LeftOut>& leftOut, ModelWarnings& warnings) {
  constexpr Names<Reason, 4> kKinds{
      {"lower levels of detail", "collision shapes", "hidden nodes", "nodes that look like ground"}};
  for (const Reason reason : {Reason::LowerLevel, Reason::Collider, Reason::Hidden, Reason::Ground}) {
    std::vector<std::string> names;
    for (const Contents::LeftOut& node : leftOut) {
      if (node.reason == reason)
        names.push_back(node.name.empty() ? fmt::format("node {}", node.index) : inQuotes(node.name));
    }
    const size_t shown = std::min(names.size(), kMostNamesListed);
    if (shown == 0) continue;
    warnings.add(
        code::kNodesLeftOut,
        fmt::format("{} are left out: {}{}", kKinds(reason), fmt::join(std::span(names).first(shown), ", "),
                    shown < names.size() ? fmt::format(" and {} more", names.size() - shown) : ""),
        reason == Reason::Ground ? "draw them as meshes, or name any that is not ground with --include"
                                 : "to bake them too, use --all-nodes");
  }
}

void checkGlobMatches(const std::string& glob, const std::vector<std::string>& names, std::string_view kind) {
  if (std::ranges::any_of(names, [&](const std::string& name) { return matchesGlob(glob, name); })) return;
  constexpr size_t kCompared = 48;
  std::set<std::pair<size_t, std::string>> nearest;
  for (const std::string& name : names) {
    if (!name.empty())
      nearest.emplace(
          editDistance(lowerCase(glob.substr(0, kCompared)), lowerCase(name.substr(0, kCompared))),
          inQuotes(name));
    if (nearest.size() > kMostNamesListed) nearest.erase(std::prev(nearest.end()));
  }
  std::string list;
  for (const auto& [distance, name] : nearest) list += (list.empty() ? "" : ", ") + name;
  throw Error(code::kNotInModel, fmt::format("{} matches no {}", inQuotes(glob), kind),
              list.empty() ? "none has a name, so leave the option out" : "the nearest names are " + list);
}

std::vector<bool> selectNodes(const std::vector<NodeCandidate>& candidates, const FileNodes& all,
                              SceneBuilder& builder) {
  const ImportOptions& options = builder.options();
  if (options.object) {
    std::vector<bool> isOfObject(candidates.size());
    for (size_t index = 0; index < candidates.size(); ++index)
      isOfObject[index] = options.object->nodes.contains(candidates[index].index);
    return isOfObject;
  }
  for (const std::vector<std::string>* globs : {&options.include, &options.exclude}) {
    for (const std::string& glob : *globs) checkGlobMatches(glob, all.names, "node");
  }
  std::vector<bool> isChosen = options.include.empty() ? std::vector<bool>(candidates.size(), true)
                                                       : underGlobs(candidates, options.include);
  const std::vector<bool> isExcluded = underGlobs(candidates, options.exclude);
  for (size_t index = 0; index < candidates.size(); ++index)
    isChosen[index] = isChosen[index] && !isExcluded[index];
  if (options.keepsAllNodes || candidates.empty()) return isChosen;

  const std::vector<bool> isHidden = hiddenNodes(candidates, options);
  std::vector<bool> isShown = isChosen;
  for (size_t index = 0; index < candidates.size(); ++index)
    isShown[index] = isChosen[index] && !isHidden[index];
  std::vector<std::optional<Role>> own = ownRoles(candidates, isShown, all);
  if (options.node) own[0] = Role::Shown;
  for (const std::string& glob : options.include) showNamedNodes(candidates, glob, own);
  const std::vector<Role> roles = inherited(candidates, own, Role::Shown);
  std::vector<Contents::LeftOut> leftOut;
  bool showsAny = false;
  for (size_t index = 0; const NodeCandidate& node : candidates) {
    isShown[index] = isShown[index] && roles[index] == Role::Shown;
    showsAny |= isShown[index] && node.hasMesh;
    const Reason byRole = roles[index] == Role::Collider ? Reason::Collider : Reason::LowerLevel;
    if (isChosen[index] && !isShown[index] && node.hasMesh)
      leftOut.push_back({node.index, node.name, roles[index] == Role::Shown ? Reason::Hidden : byRole});
    ++index;
  }
  if (!showsAny) return isChosen;
  noteLeftOut(leftOut, builder.warnings());
  builder.contents().leftOut = std::move(leftOut);
  return isShown;
}

std::vector<SelectedNode> selectWithAncestors(const std::vector<NodeCandidate>& candidates,
                                              const FileNodes& all, SceneBuilder& builder) {
  const std::vector<bool> isShown = selectNodes(candidates, all, builder);
  std::vector<SelectedNode> selected;
  for (size_t index = candidates.size(); index-- > 0;) {
    const NodeCandidate& node = candidates[index];
    if (isShown[index] || (!selected.empty() && selected.back().depth > node.depth))
      selected.push_back({node.index, node.depth, isShown[index] && node.hasMesh});
  }
  std::ranges::reverse(selected);
  return selected;
}

// Backwards, a node comes just after all its children.
void addDescendantsTriangles(std::vector<Contents::Node>& nodes) {
  std::vector<uint64_t> pendingAtDepth(limit::kNodeDepth.most + 1);
  for (auto node = nodes.rbegin(); node != nodes.rend(); ++node) {
    node->triangles += std::exchange(pendingAtDepth[node->depth + 1], 0);
    pendingAtDepth[node->depth] += node->triangles;
  }
}

}  // namespace impostor
