// The only way in which importers reach the disk.
#pragma once

#include <map>
#include <set>

#include "import/import.h"
#include "import/model_warnings.h"

namespace impostor {

// Bytes stay valid as long as this object.
class InputFiles {
 public:
  InputFiles(Path model, const ImportOptions& options, ModelWarnings& warnings);

  ByteSpan readModel() { return read(model_); }
  [[nodiscard]] Bytes peekAtModel(size_t most) const;
  [[nodiscard]] Path modelFolder() const { return model_.parent_path(); }

  // The file that `reference` means, however the machine that saved it spelled it: percent-encoded or not,
  // with backslashes, in another letter case, or by a path that led to it only there.
  // `place` says who refers to it.
  Path locate(std::string_view reference, const Path& folder, std::string_view place);

  // Whether locate() would find it.
  [[nodiscard]] bool has(std::string_view reference, const Path& folder) const;

  // A file that an option names; see pathFor().
  Path locateChosen(const std::string& spelled);

  ByteSpan read(const Path& path);

  // The image files in the folders where textures are looked for.
  [[nodiscard]] std::vector<Path> imagesNearby() const;

  // Works it out only once for the imports that share a cache.
  template <class Make>
  const auto& once(const std::string& key, Make make) {
    return cache_->once(key, make);
  }

  // Null if nothing else will use what is kept there.
  [[nodiscard]] ImportCache* sharedCache() const { return isCacheShared_ ? cache_.get() : nullptr; }

  // Notes a file that the model refers to, whether or not this bake reads it. Returns where it is, or would
  // be.
  Path mention(std::string_view reference, const Path& folder);
  // The same, with any other UDIM tiles that it has.
  void mentionTexture(std::string_view reference, const Path& folder);
  [[nodiscard]] const std::vector<Path>& mentioned() const { return mentioned_; }

  // Holds bytes that came from within a file for as long as the files' own.
  ByteSpan keep(Bytes bytes) { return kept_.emplace_back(std::move(bytes)); }

  // In the order of first reading.
  [[nodiscard]] const std::vector<HashedFile>& list() const { return list_; }

 private:
  struct Found {
    Path path;
    bool isRepaired;
  };

  [[nodiscard]] std::optional<Found> find(const std::vector<std::string>& spellings,
                                          const Path& folder) const;
  [[nodiscard]] std::optional<Found> findElsewhere(const Path& reference, const Path& folder) const;
  [[nodiscard]] std::optional<Path> findFile(const Path& folder, const Path& relative) const;
  [[nodiscard]] std::optional<Path> findByEnd(const Path& reference, const std::vector<Path>& folders,
                                              bool refusesTies) const;
  [[nodiscard]] std::vector<Path> usualFolders(const Path& folder) const;
  [[nodiscard]] std::vector<Path> entriesNamedLike(const Path& folder, const Path& name) const;
  [[nodiscard]] bool isInsideRoot(const Path& path) const;
  [[nodiscard]] Error outsideRoot(const std::string& subject) const;
  [[nodiscard]] std::optional<Path> findIgnoringCase(const Path& folder, const Path& relative) const;

  Path model_;
  std::optional<Path> root_;  // Canonical.
  ModelWarnings& warnings_;
  std::vector<Path> texturePaths_;
  bool isCacheShared_;
  std::shared_ptr<ImportCache>
      cache_;  // Holds files by canonical path, so that many spellings cost one reading.
  std::vector<Bytes> kept_;
  std::vector<HashedFile> list_;
  std::set<Path> listed_;
  std::vector<Path> mentioned_;
  std::set<std::pair<std::string, Path>> mentionedTextures_;
  mutable std::map<Path, std::map<std::string, std::set<Path>>>
      listings_;  // By folder and name in lower case.
};

}  // namespace impostor
