#include "base/files.h"

#include <array>
#include <cstdio>

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"

namespace impostor {
namespace {

Error unreadable(const std::string& reason) {
  return {code::kFileUnreadable, "cannot be read: " + reason, "check the path and its permissions"};
}

Bytes readRegularFile(const Path& path, size_t most) {
  try {
    const std::optional<uint64_t> size = os::sizeOfFile(path);
    if (!size) throw Error(code::kFileUnreadable, "is a folder, a device or a pipe", "name a regular file");
    limit::kFileBytes.check(*size);
    const size_t wanted = std::min<size_t>(*size, most);
    Bytes bytes = os::readStart(path, wanted);
    if (bytes.size() < wanted) throw unreadable("it shrank while being read");
    return bytes;
  } catch (const std::system_error& error) {
    throw unreadable(error.code().message());
  }
}

}  // namespace

std::string extensionOf(const Path& path) {
  return lowerCase(textOf(path.extension()));
}

std::string relativeText(const Path& path, const Path& folder) {
  const Path way = path.lexically_relative(folder);
  return textOf(way.empty() ? path.filename() : way);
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

Bytes readStandardInput() {
  Bytes bytes;
  std::array<uint8_t, 1 << 16> piece{};
  while (const size_t count = std::fread(piece.data(), 1, piece.size(), stdin)) {
    limit::kFileBytes.check(bytes.size() + count);
    append(bytes, ByteSpan(piece).first(count));
  }
  if (bytes.empty())
    throw Error(code::kFileTruncated, "is empty", "send a job list, or see why the command before it failed");
  return bytes;
}

}  // namespace impostor
