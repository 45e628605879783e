#include "output/overwrite_rule.h"

#include <algorithm>
#include <set>

#include "base/json.h"
#include "base/text.h"

namespace impostor {
namespace {

constexpr const char* kOfTheModel = "a file of the model";

bool isFile(const Path& path) {
  return os::kindOf(path) == os::Kind::File;
}

// Empty where there is nothing to lose, and nothing if the file cannot be read.
std::optional<std::string> textAtRisk(const Path& path) {
  if (!isFile(path)) return "";  // If something else is in the way, writing says so.
  try {
    return std::string(asText(readFile(path)));
  } catch (const Error& error) {
    return error.diagnostic.code.name == code::kLfsPointer.name ? std::optional("") : std::nullopt;
  }
}

bool liesBelow(const Path& folder, int depth, const Path& name) {
  if (depth == 0) return isFile(folder / name);
  return std::ranges::any_of(os::namesIn(folder),
                             [&](const Path& entry) { return liesBelow(folder / entry, depth - 1, name); });
}

// True if some folder holds `model`, and `name` leads from there to `file`.
bool isReachedFromModel(Path file, const Path& name, const Path& model) {
  Path rest = name.lexically_normal();
  for (; !rest.empty() && rest.filename() != ".."; rest = rest.parent_path(), file = file.parent_path()) {
    if (rest.filename().empty() || rest.filename() != file.filename()) return false;
  }
  return liesBelow(file, static_cast<int>(std::distance(rest.begin(), rest.end())), model);
}

bool isFileOfModel(const Path& output, const std::vector<NamedFile>& files) {
  if (files.empty() || !isFile(output)) return false;
  const std::string hash = contentHash(asBytes(textAtRisk(output).value_or("")));
  const std::array spellings{os::absolute(output), os::canonical(output)};
  return std::ranges::any_of(files, [&](const NamedFile& file) {
    return file.hash == hash || std::ranges::any_of(spellings, [&](const Path& spelling) {
             return isReachedFromModel(spelling, file.name, files.front().name);
           });
  });
}

// As a crash or a full disk leaves it.
bool isBlank(std::string_view text) {
  return text.find_first_not_of(std::string_view(" \t\r\n\0", 5)) == std::string_view::npos;
}

bool holds(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

Error notOurs(const Path& path, std::string_view what) {
  return {code::kOutputIsInput, fmt::format("would be overwritten, but {}", what),
          "export to another folder, give another --name, or replace it with --overwrite", path};
}

}  // namespace

void OverwriteRule::protect(const Path& input, const std::string& role) {
  roles_.try_emplace(os::canonical(input), role);
}

void OverwriteRule::protect(const std::vector<HashedFile>& inputs) {
  for (const HashedFile& input : inputs) protect(input.path);
}

void OverwriteRule::protectModel(const std::vector<Path>& files) {
  for (const Path& file : files) protect(file, kOfTheModel);
}

void OverwriteRule::protectModelOf(const Manifest& manifest) {
  modelFiles_ = manifest.sources;
  modelFiles_.insert(modelFiles_.end(), manifest.unreadSources.begin(), manifest.unreadSources.end());
}

std::optional<std::string> OverwriteRule::roleOf(const Path& output) const {
  if (const auto found = roles_.find(os::canonical(output)); found != roles_.end()) return found->second;
  if (isFileOfModel(output, modelFiles_)) return kOfTheModel;
  return batch_ != nullptr ? batch_->roleOf(output) : std::nullopt;
}

void OverwriteRule::check(const std::vector<Path>& outputs) const {
  std::set<Path> taken;
  for (const Path& output : outputs) {
    const auto role = taken.insert(os::canonical(output)).second ? roleOf(output) : "another output";
    if (role) {
      throw Error(code::kOutputIsInput, "would be overwritten, but is " + *role,
                  "choose another name or folder for the output", output);
    }
  }
}

OverwriteRule ruleForReaderOf(const FilesRead& atlas, const Manifest& manifest, const OverwriteRule* batch) {
  OverwriteRule rule(batch);
  rule.protect(atlas.files);
  rule.protectModelOf(manifest);
  return rule;
}

bool mayReplaceDocument(const Path& path, std::string_view format) {
  const std::optional<std::string> text = textAtRisk(path);
  const std::string quoted = fmt::format("\"{}\"", format);
  return text &&
         (isBlank(*text) || holds(*text, quoted) || ("{\n  \"format\": " + quoted).starts_with(*text));
}

void checkNamesAreFree(const ExportedNames& names) {
  const std::optional<std::string> manifest = textAtRisk(names.manifest);
  const bool isOurs =
      mayReplaceDocument(names.manifest, kExportFormat) || mayReplaceDocument(names.manifest, kPackFormat);
  if (!manifest || !(isOurs || (isFile(names.card) && !Json::accept(*manifest, true))))
    throw notOurs(names.manifest, "is not the manifest of an export");

  for (const ExportedNames::Scene& scene : names.scenes) {
    const std::optional<std::string> text = textAtRisk(scene.path);
    const bool wasExported =
        holds(*manifest, Json(textOf(scene.path.filename())).dump()) ||
        (text && (isBlank(*text) || scene.text.starts_with(*text) || holds(*text, "impostorFrame")));
    if (!wasExported) throw notOurs(scene.path, "no export wrote it");
  }
}

}  // namespace impostor
