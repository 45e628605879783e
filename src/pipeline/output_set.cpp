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

Error writeFailed(const Path& path, const std::string& reason = systemMessage()) {
  return {code::kWriteFailed, "cannot be written: " + reason,
          "check the path, its permissions and the free space", path};
}

// The names are fixed, so the next run clears away whatever a killed one left.
Path hiddenBeside(const Path& path, const char* suffix) {
  return path.parent_path() / fmt::format(".{}{}", path.filename().string(), suffix);
}

void prepareDestination(const Path& path) {
  std::error_code error;
  if (path.has_parent_path()) fs::create_directories(path.parent_path(), error);
  if (error) throw writeFailed(path, error.message());
  if (fs::exists(path, error) && !fs::is_regular_file(path, error))
    throw writeFailed(path, "it is a folder, a device or a pipe");
}

// Makes writers of one set take turns. The lock file goes when the turn ends.
class WriterLock {
 public:
  explicit WriterLock(const Path& output) : path_(hiddenBeside(output, ".lock")), file_(acquire(output)) {}
  ~WriterLock() { unlink(path_.c_str()); }
  WriterLock(const WriterLock&) = delete;
  WriterLock& operator=(const WriterLock&) = delete;

 private:
  [[nodiscard]] Descriptor acquire(const Path& output) const {
    while (true) {
      Descriptor file(open(path_.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666));
      if (file.get() < 0) throw writeFailed(output);
      // Some cluster file systems have no locks. The hashes in the manifest still expose a mixture there.
      if (flock(file.get(), LOCK_EX) != 0) return file;
      struct stat status {};
      if (fstat(file.get(), &status) != 0 || status.st_nlink > 0)
        return file;  // Else its last holder removed it.
    }
  }

  Path path_;
  Descriptor file_;
};

// One file on its way in. Unless it is kept, going out of scope puts the earlier file back.
class Replacement {
 public:
  explicit Replacement(const Path& path)
      : path_(path), new_(hiddenBeside(path, ".new")), old_(hiddenBeside(path, ".old")) {
    removeLeftovers();
  }

  ~Replacement() {
    if (installed_) unlink(path_.c_str());
    if (setAside_) rename(old_.c_str(), path_.c_str());
    removeLeftovers();
  }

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
    setAside_ = written_ && rename(path_.c_str(), old_.c_str()) == 0;
    if (written_ && !setAside_ && errno != ENOENT) throw writeFailed(path_);
  }

  void install() {
    if (written_ && rename(new_.c_str(), path_.c_str()) != 0) throw writeFailed(path_);
    installed_ = written_;
  }

  void keep() { installed_ = setAside_ = false; }

 private:
  void removeLeftovers() {
    unlink(new_.c_str());
    unlink(old_.c_str());
  }

  Path path_;
  Path new_;
  Path old_;
  bool written_ = false;
  bool setAside_ = false;
  bool installed_ = false;
};

bool isUnchanged(const OutputFile& file) {
  try {
    return readFile(file.path) == file.bytes;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

void checkDistinct(const std::vector<Path>& outputs, const std::vector<HashedFile>& inputs) {
  std::vector<Path> paths(inputs.size());
  std::ranges::transform(inputs, paths.begin(), &HashedFile::path);
  checkDistinct(outputs, paths);
}

void checkDistinct(const std::vector<Path>& outputs, const std::vector<Path>& inputs) {
  std::set<Path> taken;
  for (const Path& input : inputs) taken.insert(canonicalPath(input));
  for (const Path& output : outputs) {
    if (taken.insert(canonicalPath(output)).second) continue;
    throw Error(code::kOutputIsInput, "would be overwritten, but is an input or another output",
                "choose another name for the output", output);
  }
}

void clearLeftovers(const std::vector<Path>& paths) {
  if (access(hiddenBeside(paths.back(), ".lock").c_str(), F_OK) != 0) return;  // The lock is the last to go.
  const HeldSignals held;
  const WriterLock lock(paths.back());
  for (const Path& path : paths) const Replacement unused(path);
}

void writeOutputs(const std::vector<OutputFile>& files, bool keepUnchanged) {
  for (const OutputFile& file : files) prepareDestination(file.path);
  const HeldSignals held;
  const WriterLock lock(files.back().path);
  std::list<Replacement> replacements;
  for (const OutputFile& file : files) {
    replacements.emplace_back(file.path);
    if (!keepUnchanged || !isUnchanged(file)) replacements.back().write(file.bytes);
  }
  std::for_each(replacements.rbegin(), replacements.rend(), std::mem_fn(&Replacement::setAside));
  std::ranges::for_each(replacements, &Replacement::install);
  std::ranges::for_each(replacements, &Replacement::keep);
}

}  // namespace impostor
