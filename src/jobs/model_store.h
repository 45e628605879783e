// The models of one run: it imports each once, and tells whether a stamp still holds.
#pragma once

#include <set>

#include "atlas/manifest_field.h"
#include "options/settings.h"

namespace impostor {

struct ModelSource {
  Path path;
  ImportOptions options;
};

class ModelStore {
 public:
  // Only the models in `reused` are kept, and only as many as fit a bound on memory.
  explicit ModelStore(ThreadPool& pool, std::set<Path> reused = {})
      : pool_(pool), reused_(std::move(reused)) {}

  Model import(const ModelSource& source, Warnings& warnings);

  // See filesOfModel().
  const std::vector<Path>& filesOf(const ModelSource& source);

  // If the stamp has this recipe, and each model's files are as it read them: those files.
  std::optional<std::vector<HashedFile>> filesIfCurrent(const Stamp& stamp, const std::string& recipe,
                                                        const std::vector<ModelSource>& models);

 private:
  struct Imported {
    Model model;
    Warnings warnings;
  };

  struct Kept {
    std::shared_ptr<ImportCache> cache = std::make_shared<ImportCache>();
    std::map<std::string, std::shared_ptr<const Imported>> imports;  // By their options.
    size_t bytes = 0;                                                // Of those.
    uint64_t lastUse = 0;
  };

  ImportOptions withCache(const ModelSource& source);
  void trim(const Path& newest);
  bool isAsRead(const FilesAsRead& files, const ModelSource& source, std::vector<HashedFile>& read);

  ThreadPool& pool_;
  std::set<Path> reused_;
  std::mutex mutex_;
  std::map<Path, Kept> kept_;
  uint64_t uses_ = 0;
  ImportCache facts_;  // Lists of files, and their hashes.
};

// The way to a file from its model's folder.
std::string nameFromModel(const Path& file, const Path& model);

// Adds the files of one import of a model to a stamp's record of it.
void noteFiles(const Model& model, FilesAsRead& files);

// The manifest of a bake, an export, a pack or a curve, if this version of the program wrote it and neither
// it nor a file that it lists has changed.
std::optional<Json> readIfIntact(const Path& manifest);

}  // namespace impostor
