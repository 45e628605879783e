// Reading files from disk.
#pragma once

#include <filesystem>
#include <string>
#include <utility>

#include "base/bytes.h"

namespace impostor {

using Path = std::filesystem::path;

// A file that was read or written, with the contentHash() of its bytes.
struct HashedFile {
  Path path;
  std::string hash;
};

// Owns a file descriptor, or a negative number.
class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(other.release()) {}
  Descriptor& operator=(Descriptor&&) = delete;
  ~Descriptor();

  [[nodiscard]] int get() const { return number_; }
  int release() { return std::exchange(number_, -1); }

 private:
  int number_;
};

// The text of the current errno.
std::string systemMessage();

// Absolute, with links followed as far as the path exists. Two names of one file give one result.
Path canonicalPath(const Path& path);

// A whole regular file. Refuses devices, pipes, Git LFS pointers and files over the size limit.
Bytes readFile(const Path& path);

// The same, but no more than its first `most` bytes.
Bytes readFileStart(const Path& path, size_t most);

}  // namespace impostor
