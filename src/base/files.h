// Reading files from disk.
#pragma once

#include <string>

#include "base/system/files.h"

namespace impostor {

// With its dot, in lower case.
std::string extensionOf(const Path& path);

// A file that was read or written, with the contentHash() of its bytes.
struct HashedFile {
  Path path;
  std::string hash;
};

// The way from `folder` to `path`, both absolute. From another drive there is none, so it is the file's name.
std::string relativeText(const Path& path, const Path& folder);

// A whole regular file. Refuses devices, pipes, Git LFS pointers and files over the size limit.
Bytes readFile(const Path& path);

// The same, but no more than its first `most` bytes.
Bytes readFileStart(const Path& path, size_t most);

// To its end, within the limit for a file.
Bytes readStandardInput();

}  // namespace impostor
