#include "base/system/jobserver.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <climits>

#include "base/text.h"

namespace impostor::os {
namespace {

int tokenPipe = -1;
std::atomic<bool> isDying = false;  // Another thread must not take what is then given back.
std::array<std::atomic<int>, UCHAR_MAX + 1>
    heldTokens;  // By their byte, since Make wants the same ones back.

bool isPipe(int descriptor, struct stat& status) {
  return fstat(descriptor, &status) == 0 && S_ISFIFO(status.st_mode);
}

// "fifo:PATH" from Make 4.4 on, and before it the two ends of a pipe, as in "3,4".
std::string pathOfPipe(std::string_view auth) {
  if (auth.starts_with("fifo:")) return std::string(auth.substr(auth.find(':') + 1));
  const std::vector<std::string_view> ends = split(auth, ',');
  const int reading = parseNumber<int>(ends.front()).value_or(-1);
  const int writing = parseNumber<int>(ends.back()).value_or(-1);
  struct stat first {};
  struct stat second {};
  if (reading == writing || !isPipe(reading, first) || !isPipe(writing, second) ||
      first.st_ino != second.st_ino)
    return "";
  return "/dev/fd/" + std::to_string(reading);
}

bool returnOneToken() {
  for (size_t byte = 0; byte < heldTokens.size(); ++byte) {
    for (int held = heldTokens[byte]; held > 0;) {
      const auto token = static_cast<unsigned char>(byte);
      if (heldTokens[byte].compare_exchange_weak(held, held - 1)) return write(tokenPipe, &token, 1) == 1;
    }
  }
  return false;
}

}  // namespace

bool joinJobserver(std::string_view makeFlags) {
  std::string path;
  for (const std::string_view word : split(makeFlags.substr(0, makeFlags.find(" -- ")), ' ')) {
    if (word.starts_with("--jobserver-auth=") || word.starts_with("--jobserver-fds="))
      path = pathOfPipe(word.substr(word.find('=') + 1));
  }
  // Opened anew, so that it alone does not block when another process has taken the token first.
  const int opened = open(path.c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC);
  if (struct stat status{}; isPipe(opened, status)) {
    tokenPipe = opened;
  } else if (opened >= 0) {
    close(opened);
  }
  return tokenPipe >= 0;
}

bool takeJobToken(std::chrono::milliseconds patience) {
  pollfd waiting{tokenPipe, POLLIN, 0};
  unsigned char token = 0;
  if (poll(&waiting, 1, static_cast<int>(patience.count())) != 1 || isDying ||
      read(tokenPipe, &token, 1) != 1)
    return false;
  ++heldTokens[token];
  return true;
}

void returnJobToken() {
  returnOneToken();
}

void returnAllJobTokens() {
  isDying = true;
  while (returnOneToken()) {
  }
}

}  // namespace impostor::os
