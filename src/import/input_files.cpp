#include "import/input_files.h"

#include <algorithm>
#include <set>

#include "base/text.h"

namespace impostor {
namespace fs = std::filesystem;
namespace {

std::string percentDecoded(std::string_view text) {
  std::string result;
  for (size_t index = 0; index < text.size(); ++index) {
    uint8_t byte = 0;
    const char* digits = text.data() + index + 1;
    const bool isEscape = text[index] == '%' && index + 2 < text.size() &&
                          std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2 && byte != 0;
    result += isEscape ? static_cast<char>(byte) : text[index];
    if (isEscape) index += 2;
  }
  return result;
}

// The ways to read a reference, the most literal first.
std::vector<std::string> spellingsOf(std::string_view reference) {
  if (lowerCase(reference.substr(0, 7)) == "file://") reference.remove_prefix(7);
  std::vector<std::string> spellings{percentDecoded(reference), std::string(reference)};
  for (size_t index = 0; index < 2; ++index) {
    std::string slashed = spellings[index];
    std::ranges::replace(slashed, '\\', '/');
    spellings.push_back(slashed);
  }
  return spellings;
}

bool isAbsoluteAnywhere(std::string_view path) {
  return path.starts_with('/') || (path.size() > 2 && path.substr(1, 2) == ":/");
}

// A path of another machine stands for a file of that name beside the model.
Path asRelative(const std::string& spelling) {
  return isAbsoluteAnywhere(spelling) ? Path(spelling).filename() : Path(spelling);
}

bool isPresent(const Path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

void refuseAddresses(std::string_view reference, std::string_view place) {
  const size_t schemeEnd = reference.find("://");
  const bool isRemote = schemeEnd != std::string_view::npos && schemeEnd > 1 &&
                        lowerCase(reference.substr(0, schemeEnd)) != "file";
  if (isRemote || reference.empty() || reference.find('\0') != std::string_view::npos) {
    throw Error(code::kUriRefused,
                fmt::format("{} refers to {}, which is not a local file", place, inQuotes(reference)),
                "put the file beside the model and refer to it by a relative path");
  }
}

std::vector<Path> entriesNamedLike(const Path& folder, const Path& name) {
  std::vector<Path> matches;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder / ".", ignored)) {
    const Path candidate = entry.path().filename();
    if (lowerCase(candidate.string()) == lowerCase(name.string())) matches.push_back(folder / candidate);
  }
  std::ranges::sort(matches);
  return matches;
}

}  // namespace

InputFiles::InputFiles(Path model, const std::optional<Path>& root, ModelWarnings& warnings)
    : model_(std::move(model)), warnings_(warnings) {
  if (!root) return;
  root_ = canonicalPath(*root);
  std::error_code ignored;
  if (!fs::is_directory(*root_, ignored))
    throw Error(code::kUsage, "is not a folder", Cure::RootFolder, *root);
}

bool InputFiles::isInsideRoot(const Path& path) const {
  if (!root_) return true;
  const Path real = canonicalPath(path);
  return std::ranges::mismatch(*root_, real).in1 == root_->end();
}

Error InputFiles::outsideRoot(const std::string& subject) const {
  return {code::kOutsideRoot,
          subject + " lies outside the root folder " + inQuotes(root_.value_or("").string()),
          Cure::WiderRoot};
}

std::optional<Path> InputFiles::findIgnoringCase(const Path& folder, const Path& relative) const {
  Path found = folder;
  for (const Path& name : relative) {
    if (isPresent(found / name)) {
      found /= name;
      continue;
    }
    const std::vector<Path> matches =
        isInsideRoot(found / ".") ? entriesNamedLike(found, name) : std::vector<Path>();
    if (matches.empty()) return std::nullopt;
    if (matches.size() > 1) {
      throw Error(code::kAmbiguousName,
                  fmt::format("{} is not on disk, and both {} and {} differ from it only in letter case",
                              inQuotes(relative.string()), inQuotes(matches[0].string()),
                              inQuotes(matches[1].string())),
                  "rename the right one to match");
    }
    found = matches[0];
  }
  return found;
}

std::optional<InputFiles::Found> InputFiles::find(const std::vector<std::string>& spellings,
                                                  const Path& folder) const {
  for (const std::string& spelling : spellings) {
    if (isInsideRoot(folder / spelling) && isPresent(folder / spelling))
      return Found{folder / spelling, false};
  }
  for (const std::string& spelling : spellings) {
    const std::optional<Path> found = findIgnoringCase(folder, asRelative(spelling));
    if (found && isInsideRoot(*found)) return Found{*found, true};
  }
  return std::nullopt;
}

Path InputFiles::locate(std::string_view reference, const Path& folder, std::string_view place) {
  refuseAddresses(reference, place);
  const std::vector<std::string> spellings = spellingsOf(reference);
  const std::string subject = fmt::format("{} refers to {}, which", place, inQuotes(reference));
  const std::optional<Found> found = find(spellings, folder);
  if (!found && !isInsideRoot(folder / spellings[2])) throw outsideRoot(subject);
  if (!found) {
    throw Error(code::kFileUnreadable, subject + " is missing",
                "copy it there, or export the model as one .glb file");
  }
  if (found->isRepaired) {
    warnings_.add(code::kPathRepaired,
                  fmt::format("{} is not there; read {} instead", subject, inQuotes(found->path.string())),
                  "make the reference relative, and match the file's letter case");
  }
  return found->path;
}

Path InputFiles::mention(std::string_view reference, const Path& folder) {
  const std::vector<std::string> spellings = spellingsOf(reference);
  std::optional<Found> found;
  try {
    found = find(spellings, folder);
  } catch (const Error&) {
    // An ambiguous name is a fault only if the file is needed.
  }
  return mentioned_.emplace_back(found ? found->path : folder / asRelative(spellings[2]));
}

ByteSpan InputFiles::read(const Path& path) {
  if (!isInsideRoot(path)) throw outsideRoot(inQuotes(path.string()));
  const auto [entry, isNew] = contents_.try_emplace(canonicalPath(path));
  if (isNew) entry->second = readFile(path);
  if (listed_.insert(path).second) list_.push_back({path, contentHash(entry->second)});
  return entry->second;
}

Bytes InputFiles::peekAtModel(size_t most) const {
  if (!isInsideRoot(model_)) throw outsideRoot(inQuotes(model_.string()));
  return readFileStart(model_, most);
}

}  // namespace impostor
