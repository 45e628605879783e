#include "import/input_files.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "import/udim.h"

namespace impostor {
namespace {

constexpr std::array kImageExtensions{".png",  ".tga", ".tif",  ".tiff", ".dds",
                                      ".webp", ".jpg", ".jpeg", ".bmp"};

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
  return os::kindOf(path) != os::Kind::Missing;
}

// Each system then repairs, reports and records a name alike.
bool isPresentAsSpelled(Path folder, const Path& relative) {
  return isPresent(folder / relative) &&
         std::none_of(relative.begin(), relative.end(),
                      [&](const Path& name) { return os::hasOtherCase(folder /= name); });
}

// How many names two paths share at their ends, in any letter case.
size_t sharedEndOf(Path first, Path second) {
  size_t count = 0;
  for (; first.has_filename() && lowerCase(textOf(first.filename())) == lowerCase(textOf(second.filename()));
       ++count) {
    first = first.parent_path();
    second = second.parent_path();
  }
  return count;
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

}  // namespace

InputFiles::InputFiles(Path model, const ImportOptions& options, ModelWarnings& warnings)
    : model_(std::move(model)),
      warnings_(warnings),
      isCacheShared_(options.cache != nullptr),
      cache_(options.cache ? options.cache : std::make_shared<ImportCache>()) {
  for (const std::string& folder : options.texturePaths) texturePaths_.push_back(pathFor(folder, model_));
  const std::optional<Path>& root = options.root;
  if (!root) return;
  root_ = os::canonical(*root);
  if (os::kindOf(*root_) != os::Kind::Folder)
    throw Error(code::kUsage, "is not a folder", "give --root a folder", *root);
}

bool InputFiles::isInsideRoot(const Path& path) const {
  if (!root_) return true;
  const Path real = os::canonical(path);
  return std::ranges::mismatch(*root_, real).in1 == root_->end();
}

Error InputFiles::outsideRoot(const std::string& subject) const {
  return {code::kOutsideRoot,
          subject + " lies outside the root folder " + inQuotes(textOf(root_.value_or(""))),
          "copy it into that folder, or widen --root"};
}

std::vector<Path> InputFiles::entriesNamedLike(const Path& folder, const Path& name) const {
  const auto [listing, isNew] = listings_.try_emplace(folder);
  for (const Path& entry : isNew ? os::namesIn(folder) : std::vector<Path>())
    listing->second[lowerCase(textOf(entry))].insert(folder / entry);
  const std::set<Path>& matches = listing->second[lowerCase(textOf(name))];
  return {matches.begin(), matches.end()};
}

std::optional<Path> InputFiles::findIgnoringCase(const Path& folder, const Path& relative) const {
  Path found = folder;
  for (const Path& name : relative) {
    if (isPresentAsSpelled(found, name)) {
      found /= name;
      continue;
    }
    const std::vector<Path> matches =
        isInsideRoot(found / ".") ? entriesNamedLike(found, name) : std::vector<Path>();
    if (matches.empty()) return std::nullopt;
    if (matches.size() > 1) {
      throw Error(
          code::kAmbiguousName,
          fmt::format("{} is not on disk, and both {} and {} differ from it only in letter case",
                      inQuotes(textOf(relative)), inQuotes(textOf(matches[0])), inQuotes(textOf(matches[1]))),
          "rename the right one to match");
    }
    found = matches[0];
  }
  return found;
}

std::optional<InputFiles::Found> InputFiles::find(const std::vector<std::string>& spellings,
                                                  const Path& folder) const {
  for (const std::string& spelling : spellings) {
    if (isInsideRoot(folder / spelling) && isPresentAsSpelled(folder, spelling))
      return Found{folder / spelling, false};
  }
  for (const std::string& spelling : spellings) {
    const std::optional<Path> found =
        isAbsoluteAnywhere(spelling) ? std::nullopt : findIgnoringCase(folder, spelling);
    if (found && isInsideRoot(*found)) return Found{*found, true};
  }
  for (const size_t slashed : {2, 3}) {
    if (std::optional<Found> found = findElsewhere(spellings[slashed], folder)) return found;
  }
  return std::nullopt;
}

// Where exporters and asset packs put textures.
std::vector<Path> InputFiles::usualFolders(const Path& folder) const {
  std::vector<Path> folders{folder};
  if (modelFolder() != folder) folders.push_back(modelFolder());
  for (const Path& base : {modelFolder(), modelFolder() / ".."}) {
    for (const std::string& name : std::vector<std::string>{
             textOf(model_.stem()) + ".fbm", "textures", "texture", "tex", "maps", "images", "materials"}) {
      if (isInsideRoot(base / "."))
        std::ranges::copy(entriesNamedLike(base, name), std::back_inserter(folders));
    }
  }
  return folders;
}

std::optional<Path> InputFiles::findFile(const Path& folder, const Path& relative) const {
  const std::optional<Path> found = findIgnoringCase(folder, relative);
  return found && isInsideRoot(*found) && os::kindOf(*found) == os::Kind::File ? found : std::nullopt;
}

// Of the files that an end of the reference leads to from these folders, the one whose own path ends most
// like it. Of equals, the first folder's wins unless ties are refused.
std::optional<Path> InputFiles::findByEnd(const Path& reference, const std::vector<Path>& folders,
                                          bool refusesTies) const {
  constexpr size_t kLongestEnd = 8;
  std::vector<Path> ends{reference.filename()};
  for (Path rest = reference.parent_path();
       ends.size() < kLongestEnd && rest.has_filename() && rest.filename() != ".."; rest = rest.parent_path())
    ends.push_back(rest.filename() / ends.back());
  std::multimap<size_t, Path, std::greater<>> byShared;
  for (const Path& folder : folders) {
    for (const Path& end : ends) {
      if (const std::optional<Path> found = findFile(folder, end))
        byShared.emplace(sharedEndOf(reference, os::joined(os::workingFolder(), *found)), *found);
    }
  }
  if (byShared.empty()) return std::nullopt;
  const auto& [most, best] = *byShared.begin();
  for (const auto& [shared, other] : byShared) {
    if (!refusesTies || shared < most || os::canonical(other) == os::canonical(best)) continue;
    throw Error(code::kAmbiguousName,
                fmt::format("{} is not on disk, and {} and {} match it equally well",
                            inQuotes(textOf(reference)), inQuotes(textOf(best)), inQuotes(textOf(other))),
                "name only the right one's folder, or correct the reference");
  }
  return best;
}

// In the folders that the user named, then in the usual ones, and last with another extension.
std::optional<InputFiles::Found> InputFiles::findElsewhere(const Path& reference, const Path& folder) const {
  if (const std::optional<Path> found = findByEnd(reference, texturePaths_, true))
    return Found{*found, false};
  const std::string extension = extensionOf(reference);
  // Buffers of other models have the same few names, so one that is simply missing is not looked for.
  if (extension == ".bin" && !isAbsoluteAnywhere(textOf(reference))) return std::nullopt;
  std::vector<Path> folders = usualFolders(folder);
  if (const std::optional<Path> found = findByEnd(reference, folders, false)) return Found{*found, true};
  if (extension != ".psd" && std::ranges::count(kImageExtensions, extension) == 0) return std::nullopt;
  folders.insert(folders.begin(), texturePaths_.begin(), texturePaths_.end());
  for (const char* other : kImageExtensions) {
    if (const std::optional<Path> found = findByEnd(Path(reference).replace_extension(other), folders, false))
      return Found{*found, true};
  }
  return std::nullopt;
}

std::vector<Path> InputFiles::imagesNearby() const {
  std::vector<Path> images;
  for (const Path& folder : usualFolders(modelFolder())) {
    for (const Path& entry : os::namesIn(folder)) {
      const Path path = folder / entry;
      if (std::ranges::count(kImageExtensions, extensionOf(path)) > 0 && isInsideRoot(path))
        images.push_back(path);
    }
  }
  std::ranges::sort(images);
  return images;
}

Path InputFiles::locateChosen(const std::string& spelled) {
  const Path path = pathFor(spelled, model_);
  const bool isBareName = spelled == std::string(kModelFolder) + textOf(path.filename());
  const std::optional<Found> found =
      isPresent(path) || !isBareName ? std::nullopt : findElsewhere(path.filename(), modelFolder());
  return mentioned_.emplace_back(found ? found->path : path);
}

Path InputFiles::locate(std::string_view reference, const Path& folder, std::string_view place) {
  refuseAddresses(reference, place);
  const std::vector<std::string> spellings = spellingsOf(reference);
  const std::string subject = fmt::format("{} refers to {}, which", place, inQuotes(reference));
  const std::optional<Found> found = find(spellings, folder);
  if (!found && !isInsideRoot(folder / spellings[2])) throw outsideRoot(subject);
  if (!found) {
    throw Error(code::kFileUnreadable, subject + " is missing",
                "copy it there, or name its folder with --texture-path");
  }
  if (found->isRepaired && !listed_.contains(found->path)) {
    warnings_.add(code::kPathRepaired,
                  fmt::format("{} is not there; read {} instead", subject, inQuotes(textOf(found->path))),
                  "correct the reference, or name its folder with --texture-path");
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

bool InputFiles::has(std::string_view reference, const Path& folder) const {
  try {
    return find(spellingsOf(reference), folder).has_value();
  } catch (const Error&) {
    return true;  // Twice over, as locate() will say.
  }
}

void InputFiles::mentionTexture(std::string_view reference, const Path& folder) {
  if (!mentionedTextures_.emplace(reference, folder).second) return;
  if (!hasTileToken(reference)) mention(reference, folder);
  // Rows are looked through until one is empty, and there are seldom more than two.
  bool hasRow = nameOfTile(reference, kFirstTile).has_value();
  for (int row = 0; hasRow && row < kTileCounts.y; ++row) {
    hasRow = false;
    for (int column = 0; column < kTileCounts.x; ++column) {
      const std::string tile = nameOfTile(reference, tileAt({column, row})).value_or("");
      if (!has(tile, folder)) continue;
      mention(tile, folder);
      hasRow = true;
    }
  }
}

ByteSpan InputFiles::read(const Path& path) {
  if (!isInsideRoot(path)) throw outsideRoot(inQuotes(textOf(path)));
  const auto& [bytes, hash] = once("file " + textOf(os::canonical(path)), [&] {
    Bytes read = readFile(path);
    constexpr size_t kWithParsedForm = 4;
    cache_->bytes += kWithParsedForm * read.size();
    std::string hashed = contentHash(read);
    return std::pair(std::move(read), std::move(hashed));
  });
  if (listed_.insert(path).second) list_.push_back({path, hash});
  return bytes;
}

Bytes InputFiles::peekAtModel(size_t most) const {
  if (!isInsideRoot(model_)) throw outsideRoot(inQuotes(textOf(model_)));
  return readFileStart(model_, most);
}

}  // namespace impostor
