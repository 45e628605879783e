// What a command may replace. Nothing is written without passing this rule.
#pragma once

#include <map>

#include "atlas/atlas.h"
#include "base/error.h"
#include "base/files.h"

namespace impostor {

class OverwriteRule {
 public:
  // A job of a batch also keeps the rule of its batch, which must outlive this one.
  explicit OverwriteRule(const OverwriteRule* batch = nullptr) : batch_(batch) {}

  // `role` completes "is ..." in the message. A file keeps its first role.
  void protect(const Path& input, const std::string& role = "an input");
  void protect(const std::vector<HashedFile>& inputs);
  void protectModel(const std::vector<Path>& files);
  // A manifest does not say where its model lies, so these are known by their bytes or their neighbours.
  void protectModelOf(const Manifest& manifest);

  // Throws `output-is-input` if an output is protected, or is another output.
  void check(const std::vector<Path>& outputs) const;

 private:
  [[nodiscard]] std::optional<std::string> roleOf(const Path& output) const;

  const OverwriteRule* batch_;
  std::map<Path, std::string> roles_;  // By canonical path.
  std::vector<NamedFile> modelFiles_;  // The model first.
};

// Protects the atlas, and the model that it was baked from.
OverwriteRule ruleForReaderOf(const FilesRead& atlas, const Manifest& manifest,
                              const OverwriteRule* batch = nullptr);

// False if the file holds anything but the whole or a part of a JSON document of ours in this format.
bool mayReplaceDocument(const Path& path, std::string_view format);

// The names that an export picks itself, and that a user's own work may have taken.
struct ExportedNames {
  Path manifest;
  Path card;  // Shows that an export of this name was here.
  struct Scene {
    Path path;
    std::string_view text;  // As it is about to be written.
  };
  std::vector<Scene> scenes;  // And materials.
};

// Throws `output-is-input` if one of them holds something that no export wrote. An export's own files may be
// whole, edited, damaged, empty or Git LFS pointers.
void checkNamesAreFree(const ExportedNames& names);

}  // namespace impostor
