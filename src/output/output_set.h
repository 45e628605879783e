// Files that are replaced together or not at all.
#pragma once

#include <string>
#include <vector>

#include "import/import.h"
#include "output/overwrite_rule.h"

namespace impostor {

struct OutputFile {
  Path path;
  Bytes bytes;
};

// Throws what writeOutputs() would for these names, so that a command can fail before it does its work.
void checkOutputs(const std::vector<Path>& paths, const OverwriteRule& rule);

// Removes what a killed writer left beside these files, which must be whole. Writing them does so too.
void clearLeftovers(const std::vector<Path>& paths);

// The last file vouches for the others, as a manifest does: it is absent while they change, so no reader
// or build tool takes a half-replaced set for a whole one. Creates the folders. On failure it throws
// `write-failed`, and the earlier files stay as they were. `keepUnchanged` leaves a file untouched if it
// already has these bytes.
void writeOutputs(const std::vector<OutputFile>& files, const OverwriteRule& rule,
                  bool keepUnchanged = false);

// A depfile that both Make and Ninja read rightly. Throws `depfile-name` if a name has no such spelling.
std::string formatDepfile(const Path& target, const std::vector<HashedFile>& inputs);

}  // namespace impostor
