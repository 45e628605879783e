#include "pipeline/output_set.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <list>
#include <set>

#include "base/signals.h"
#include "base/text.h"

namespace impostor {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view kProbe = ".try";

Error writeFailed(const Path& path, const std::string& reason = systemMessage()) {
  return {code::kWriteFailed, "cannot be written: " + reason,
          "check the path, its permissions and the free space", path};
}

// The names are fixed, so the next run clears away whatever a killed one left.
Path hiddenBeside(const Path& path, std::string_view suffix) {
  return path.parent_path() / fmt::format(".{}{}", path.filename().string(), suffix);
}

void checkReplaceable(const Path& path) {
  std::error_code ignored;
  if (fs::exists(path, ignored) && !fs::is_regular_file(path, ignored))
    throw writeFailed(path, "it is a folder, a device or a pipe");
}

void createFolderOf(const Path& path) {
  std::error_code error;
  if (path.has_parent_path()) fs::create_directories(path.parent_path(), error);
  if (error) throw writeFailed(path, error.message());
}

// Tries it, in the nearest folder that exists, since permissions do not tell the whole story.
void checkFolderTakes(const Path& path) {
  std::error_code ignored;
  Path folder = path.parent_path();
  while (folder.has_relative_path() && !fs::exists(fs::symlink_status(folder, ignored)))
    folder = folder.parent_path();
  const Path probe = hiddenBeside(folder / path.filename(), kProbe);
  const HeldSignals held;
  if (Descriptor(open(probe.c_str(), O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666)).get() < 0)
    throw writeFailed(path);
  unlink(probe.c_str());
}

// Makes writers of one set take turns. Signals are held back during a turn, but not while waiting for it. The
// lock file goes when the turn ends.
class WriterLock {
 public:
  explicit WriterLock(const Path& output) : path_(hiddenBeside(output, ".lock")), file_(acquire(output)) {}
  ~WriterLock() { unlink(path_.c_str()); }
  WriterLock(const WriterLock&) = delete;
  WriterLock& operator=(const WriterLock&) = delete;

 private:
  Descriptor acquire(const Path& output) {
    while (true) {
      held_.emplace();
      Descriptor file(open(path_.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666));
      if (file.get() < 0) throw writeFailed(output);
      if (flock(file.get(), LOCK_EX | LOCK_NB) == 0) {
        struct stat status {};
        if (fstat(file.get(), &status) != 0 || status.st_nlink > 0)
          return file;  // Else its last holder removed it.
      } else if (errno == EWOULDBLOCK) {
        held_.reset();
        flock(file.get(), LOCK_EX);
      } else {
        return file;  // Some cluster file systems have no locks. The manifest's hashes still expose a
                      // mixture.
      }
    }
  }

  std::optional<HeldSignals> held_;
  Path path_;
  Descriptor file_;
};

// One file on its way in. The earlier one stands aside under a hidden name, until the whole set is in place.
class Replacement {
 public:
  explicit Replacement(const Path& path) : path_(path), new_(hiddenBeside(path, ".new")) {
    unlink(new_.c_str());
  }
  ~Replacement() { unlink(new_.c_str()); }
  Replacement(const Replacement&) = delete;
  Replacement& operator=(const Replacement&) = delete;

  void write(ByteSpan bytes) {
    Descriptor file(open(new_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (file.get() < 0) throw writeFailed(path_);
    while (!bytes.empty()) {
      const ssize_t count = ::write(file.get(), bytes.data(), bytes.size());
      if (count < 0) throw writeFailed(path_);
      bytes = bytes.subspan(count);
    }
    if (close(file.release()) != 0) throw writeFailed(path_);  // NFS reports a full disk here.
    written_ = true;
  }

  void setAside() {
    if (!written_) return;
    const Path aside = asideName(copiesAside());  // Those of a failed run may be the only copies.
    if (rename(path_.c_str(), aside.c_str()) == 0) {
      aside_ = aside;
    } else if (errno != ENOENT) {
      throw writeFailed(path_);
    }
  }

  void install() {
    if (written_ && rename(new_.c_str(), path_.c_str()) != 0) throw writeFailed(path_);
    installed_ = written_;
  }

  void undo() {
    if (installed_) unlink(path_.c_str());
    if (aside_ && rename(aside_->c_str(), path_.c_str()) == 0) aside_.reset();
  }

  void discardEarlier() const {
    for (int copy = copiesAside(); copy-- > 0;) unlink(asideName(copy).c_str());
  }

  // Where the earlier file is, while it is not in its place.
  [[nodiscard]] const std::optional<Path>& aside() const { return aside_; }

 private:
  [[nodiscard]] Path asideName(int copy) const {
    return hiddenBeside(path_, copy == 0 ? ".old" : fmt::format(".old{}", copy + 1));
  }

  [[nodiscard]] int copiesAside() const {
    int count = 0;
    for (std::error_code ignored; fs::exists(fs::symlink_status(asideName(count), ignored));) ++count;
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
    if (const std::optional<Path>& aside = each.aside()) stranded.push_back(inQuotes(aside->string()));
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
      error.diagnostic.remedy.text += ", then rename them or run the command again";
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
  for (const Path& path : paths) unlink(hiddenBeside(path, kProbe).c_str());
  if (access(hiddenBeside(paths.back(), ".lock").c_str(), F_OK) != 0) return;  // The lock is the last to go.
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
