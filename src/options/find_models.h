// The models that a command line names, by themselves or by their folders.
#pragma once

#include "base/error.h"
#include "base/files.h"

namespace impostor {

struct FoundModel {
  Path path;
  std::string name;               // Of its asset. It is fit for a file, and no other model has it.
  std::optional<Path> instances;  // A CSV file beside it, with the same stem.
};

bool hasModelExtension(const Path& path);

// Folders are searched to any depth, in the order of their names, but for hidden files and those of exports.
// Of a model that they hold in several formats, only the best is taken. Throws `nothing-visible` for a folder
// with none.
std::vector<FoundModel> findModels(const std::vector<Path>& sources, Warnings& notes);

// A bake whose name nobody gave must not replace a file of the user's.
std::optional<Path> fileInTheWayOfBake(const Path& manifest);

// For a note: the first few, and how many more there are.
std::string someOf(const std::vector<Path>& paths);

}  // namespace impostor
