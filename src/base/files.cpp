#include "base/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <system_error>

#include "base/error.h"
#include "base/limits.h"

namespace impostor {
namespace {

Error unreadable(const std::string& reason) {
  return {code::kFileUnreadable, "cannot be read: " + reason, "check the path and its permissions"};
}

Bytes readRegularFile(const Path& path, size_t most) {
  // Looked at before it is opened, since merely opening a device or a pipe can block or have effects.
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) throw unreadable(systemMessage());
  if (!S_ISREG(status.st_mode)) {
    throw Error(code::kFileUnreadable, "is a folder, a device or a pipe", "name a regular file");
  }
  limit::kFileBytes.check(status.st_size);
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  if (file.get() < 0) throw unreadable(systemMessage());

  Bytes bytes(std::min<size_t>(status.st_size, most));
  for (size_t done = 0; done < bytes.size();) {
    const ssize_t count = read(file.get(), bytes.data() + done, bytes.size() - done);
    if (count <= 0) throw unreadable(count < 0 ? systemMessage() : "it shrank while being read");
    done += count;
  }
  return bytes;
}

}  // namespace

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

std::string systemMessage() {
  return std::generic_category().message(errno);
}

Path canonicalPath(const Path& path) {
  std::error_code error;
  const Path absolute = std::filesystem::absolute(path.empty() ? "." : path, error);
  const Path canonical = std::filesystem::weakly_canonical(absolute, error);
  return error ? absolute.lexically_normal() : canonical;
}

Bytes readFile(const Path& path) {
  return readFileStart(path, SIZE_MAX);
}

Bytes readFileStart(const Path& path, size_t most) {
  return aboutFile(path, [&] {
    Bytes bytes = readRegularFile(path, most);
    if (asText(bytes).starts_with("version https://git-lfs.github.com/spec/")) {
      throw Error(code::kLfsPointer, "is a Git LFS pointer, not the file itself", "run `git lfs pull`");
    }
    return bytes;
  });
}

}  // namespace impostor
