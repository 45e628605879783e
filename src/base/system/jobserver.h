// GNU Make's jobserver, which shares the cores of `make -j` among all that it runs. A process has one slot by
// right, and takes a token for each further thread that works.
#pragma once

#include <chrono>
#include <string_view>

namespace impostor::os {

// Returns whether the flags name one that this process can use. Call it before any file is opened, since Make
// names the descriptors of its pipe even to commands for which it has closed them.
bool joinJobserver(std::string_view makeFlags);

// False if none came in that time.
bool takeJobToken(std::chrono::milliseconds patience);
void returnJobToken();

// For a process that is about to die. It may be called in a signal handler.
void returnAllJobTokens();

}  // namespace impostor::os
