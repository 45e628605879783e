// Files that are replaced together or not at all.
#pragma once

#include <vector>

#include "base/error.h"
#include "base/files.h"

namespace impostor {

struct OutputFile {
  Path path;
  Bytes bytes;
};

// Throws `output-is-input` if an output is one of the inputs, or another output.
void checkDistinct(const std::vector<Path>& outputs, const std::vector<Path>& inputs);
void checkDistinct(const std::vector<Path>& outputs, const std::vector<HashedFile>& inputs);

// Removes what a killed writer left beside these files. Writing them does so too.
void clearLeftovers(const std::vector<Path>& paths);

// The last file vouches for the others, as a manifest does: it is absent while they change, so no reader
// or build tool takes a half-replaced set for a whole one. Creates the folders. On failure it throws
// `write-failed`, and the earlier files stay as they were. `keepUnchanged` leaves a file untouched if it
// already has these bytes.
void writeOutputs(const std::vector<OutputFile>& files, bool keepUnchanged = false);

}  // namespace impostor
