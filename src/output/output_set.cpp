#include "output/output_set.h"

#include <algorithm>
#include <list>
#include <set>

#include "base/signals.h"
#include "base/text.h"

namespace impostor {
namespace {

constexpr std::string_view kProbe = ".try";

Error writeFailed(const Path& path, const std::string& reason) {
  return {code::kWriteFailed, "cannot be written: " + reason,
          "check the path, its permissions and the free space", path};
}

// The names are fixed, so the next run clears away whatever a killed one left.
Path hiddenBeside(const Path& path, std::string_view suffix) {
  return path.parent_path() / fmt::format(".{}{}", textOf(path.filename()), suffix);
}

void requireWritten(const Path& path, const std::error_code& error) {
  if (error) throw writeFailed(path, error.message());
}

template <class Work>
auto writing(const Path& path, Work work) {
  try {
    return work();
  } catch (const std::system_error& error) {
    throw writeFailed(path, error.code().message());
  }
}

void checkReplaceable(const Path& path) {
  if (const os::Kind kind = os::kindOf(path); kind != os::Kind::Missing && kind != os::Kind::File)
    throw writeFailed(path, "it is a folder, a device or a pipe");
}

void createFolderOf(const Path& path) {
  if (path.has_parent_path()) requireWritten(path, os::createFolders(path.parent_path()));
}

// Tries it, in the nearest folder that exists, since permissions do not tell the whole story.
void checkFolderTakes(const Path& path) {
  Path folder = path.parent_path();
  while (folder.has_relative_path() && !os::isTaken(folder)) folder = folder.parent_path();
  const Path probe = hiddenBeside(folder / path.filename(), kProbe);
  const HeldSignals held;
  os::removeFile(probe);
  try {
    os::createFile(probe, {});
  } catch (const std::system_error& error) {
    if (error.code() != std::errc::file_exists)
      requireWritten(path, error.code());  // Else it is another writer's.
  }
  os::removeFile(probe);
}

// Makes writers of one set take turns. Signals are held back during a turn, but not while waiting for it.
class WriterLock {
 public:
  explicit WriterLock(const Path& output) : file_(hiddenBeside(output, ".lock")) {
    for (held_.emplace(); !writing(output, [&] { return file_.tryToTake(); }); held_.emplace()) {
      held_.reset();
      file_.waitForHolder();
    }
  }

 private:
  std::optional<HeldSignals> held_;
  os::LockFile file_;
};

// One file on its way in. The earlier one stands aside under a hidden name, until the whole set is in place.
class Replacement {
 public:
  explicit Replacement(const Path& path) : path_(path), new_(hiddenBeside(path, ".new")) {
    os::removeFile(new_);
  }
  ~Replacement() { os::removeFile(new_); }
  Replacement(const Replacement&) = delete;
  Replacement& operator=(const Replacement&) = delete;

  void write(ByteSpan bytes) {
    writing(path_, [&] { os::createFile(new_, bytes); });
    written_ = true;
  }

  void setAside() {
    if (!written_) return;
    const Path aside = asideName(copiesAside());  // Those of a failed run may be the only copies.
    const std::error_code error = os::rename(path_, aside);
    if (!error) aside_ = aside;
    if (error != std::errc::no_such_file_or_directory) requireWritten(path_, error);
  }

  void install() {
    if (written_) requireWritten(path_, os::rename(new_, path_));
    installed_ = written_;
  }

  void undo() {
    if (installed_) os::removeFile(path_);
    if (aside_ && !os::rename(*aside_, path_)) aside_.reset();
  }

  void discardEarlier() const {
    for (int copy = copiesAside(); copy-- > 0;) os::removeFile(asideName(copy));
  }

  // Where the earlier file is, while it is not in its place.
  [[nodiscard]] const std::optional<Path>& aside() const { return aside_; }

 private:
  [[nodiscard]] Path asideName(int copy) const {
    return hiddenBeside(path_, copy == 0 ? ".old" : fmt::format(".old{}", copy + 1));
  }

  [[nodiscard]] int copiesAside() const {
    int count = 0;
    while (os::isTaken(asideName(count))) ++count;
    return count;
  }

  Path path_;
  Path new_;
  std::optional<Path> aside_;
  bool written_ = false;
  bool installed_ = false;
};

// Returns the earlier files that could not be put back. The last goes back only if it can vouch for the rest.
std::vector<std::string> rollBack(std::list<Replacement>& replacements) {
  std::vector<std::string> stranded;
  for (Replacement& each : replacements) {
    if (&each != &replacements.back() || stranded.empty()) each.undo();
    if (const std::optional<Path>& aside = each.aside()) stranded.push_back(inQuotes(textOf(*aside)));
  }
  return stranded;
}

void swapIn(std::list<Replacement>& replacements) {
  try {
    std::for_each(replacements.rbegin(), replacements.rend(), std::mem_fn(&Replacement::setAside));
    std::ranges::for_each(replacements, &Replacement::install);
  } catch (Error& error) {
    if (const std::vector<std::string> stranded = rollBack(replacements); !stranded.empty()) {
      error.diagnostic.cause +=
          fmt::format("; earlier files could not be put back, and are kept as {}", fmt::join(stranded, ", "));
      error.diagnostic.remedy += ", then rename them or run the command again";
    }
    throw;
  }
  std::ranges::for_each(replacements, &Replacement::discardEarlier);
}

bool isUnchanged(const OutputFile& file) {
  try {
    return readFile(file.path) == file.bytes;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

void checkOutputs(const std::vector<Path>& paths, const OverwriteRule& rule) {
  rule.check(paths);
  std::set<Path> folders;
  for (const Path& path : paths) {
    checkReplaceable(path);
    if (folders.insert(path.parent_path()).second) checkFolderTakes(path);
  }
}

void clearLeftovers(const std::vector<Path>& paths) {
  for (const Path& path : paths) os::removeFile(hiddenBeside(path, kProbe));
  if (!os::isTaken(hiddenBeside(paths.back(), ".lock"))) return;  // The lock is the last to go.
  const WriterLock lock(paths.back());
  for (const Path& path : paths) Replacement(path).discardEarlier();
}

void writeOutputs(const std::vector<OutputFile>& files, const OverwriteRule& rule, bool keepUnchanged) {
  std::vector<Path> paths(files.size());
  std::ranges::transform(files, paths.begin(), &OutputFile::path);
  rule.check(paths);
  std::ranges::for_each(paths, checkReplaceable);
  std::ranges::for_each(paths, createFolderOf);

  const WriterLock lock(paths.back());
  std::list<Replacement> replacements;
  for (const OutputFile& file : files) {
    replacements.emplace_back(file.path);
    if (!keepUnchanged || !isUnchanged(file)) replacements.back().write(file.bytes);
  }
  swapIn(replacements);
}

}  // namespace impostor
