// Make's jobserver on Windows is a named semaphore, which the program does not join.
#include "base/system/jobserver.h"

namespace impostor::os {

bool joinJobserver(std::string_view /*makeFlags*/) {
  return false;
}

bool takeJobToken(std::chrono::milliseconds /*patience*/) {
  return false;
}

void returnJobToken() {}

void returnAllJobTokens() {}

}  // namespace impostor::os
