// Which of a file's nodes are baked, whatever its format.
#pragma once

#include "import/import.h"
#include "import/model_warnings.h"

namespace impostor {

struct NodeCandidate {
  int index;
  std::string name;
  int depth;
  bool hasMesh;
  bool isLowerLevel = false;  // If the file says so outright.
};

// Whether each candidate's own mesh is baked. They come parents first. A glob must match one of `allNames`,
// or this throws `not-in-model`. What is left out unasked is noted, and listed in `contents`.
std::vector<bool> selectNodes(const std::vector<NodeCandidate>& candidates,
                              const std::vector<std::string>& allNames, const ImportOptions& options,
                              Contents& contents, ModelWarnings& warnings);

// Throws `not-in-model`, with the nearest names. `kind` is what they are of, such as "node".
void checkGlobMatches(const std::string& glob, const std::vector<std::string>& names, std::string_view kind);

}  // namespace impostor
