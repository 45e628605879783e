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
  InputFiles(Path model, const std::optional<Path>& root, ModelWarnings& warnings);

  ByteSpan readModel() { return read(model_); }
  [[nodiscard]] Bytes peekAtModel(size_t most) const;
  [[nodiscard]] Path modelFolder() const { return model_.parent_path(); }

  // The file that `reference` means, however the machine that saved it spelled it: percent-encoded or not,
  // with backslashes, in another letter case, or as an absolute path with a copy in `folder`.
  // `place` says who refers to it.
  Path locate(std::string_view reference, const Path& folder, std::string_view place);

  ByteSpan read(const Path& path);

  // Notes a file that the model refers to, whether or not this bake reads it. Returns where it is, or would
  // be.
  Path mention(std::string_view reference, const Path& folder);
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
  [[nodiscard]] bool isInsideRoot(const Path& path) const;
  [[nodiscard]] Error outsideRoot(const std::string& subject) const;
  [[nodiscard]] std::optional<Path> findIgnoringCase(const Path& folder, const Path& relative) const;

  Path model_;
  std::optional<Path> root_;  // Canonical.
  ModelWarnings& warnings_;
  std::map<Path, Bytes> contents_;  // By canonical path, so that many spellings cost one reading.
  std::vector<Bytes> kept_;
  std::vector<HashedFile> list_;
  std::set<Path> listed_;
  std::vector<Path> mentioned_;
};

}  // namespace impostor
