// Which of a file's nodes are baked, whatever its format.
#pragma once

#include <functional>

#include "import/scene_builder.h"
#include "scene/box.h"

namespace impostor {

struct NodeCandidate {
  int index;
  std::string name;
  int depth;
  bool hasMesh;
  bool isLowerLevel = false;  // If the file says so outright.
  bool isHidden = false;      // With its descendants.
};

// All the file's nodes, by index.
struct FileNodes {
  const std::vector<std::string>& names;
  std::function<Box(int index)> boxOf;  // Of its own mesh, in the world. It is seldom called.
};

// Whether each candidate's own mesh is baked. They come parents first. A glob must match one of the file's
// names, or this throws `not-in-model`. What is left out unasked is noted, and listed in the contents.
std::vector<bool> selectNodes(const std::vector<NodeCandidate>& candidates, const FileNodes& all,
                              SceneBuilder& builder);

// Whether each, or one of its ancestors, matches any of them.
std::vector<bool> underGlobs(const std::vector<NodeCandidate>& nodes, const std::vector<std::string>& globs);

void noteLeftOut(const std::vector<Contents::LeftOut>& leftOut, ModelWarnings& warnings);

struct SelectedNode {
  int index;
  int depth;  // Below the selection's roots.
  bool showsMesh = false;
};

// The same as a list, in which the ancestors of those nodes stay.
std::vector<SelectedNode> selectWithAncestors(const std::vector<NodeCandidate>& candidates,
                                              const FileNodes& all, SceneBuilder& builder);

// Each node of the list then counts its descendants' triangles too.
void addDescendantsTriangles(std::vector<Contents::Node>& nodes);

// Throws `not-in-model`, with the nearest names. `kind` is what they are of, such as "node".
void checkGlobMatches(const std::string& glob, const std::vector<std::string>& names, std::string_view kind);

}  // namespace impostor
