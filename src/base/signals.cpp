#include "base/signals.h"

#include <atomic>
#include <thread>

#include "base/system/jobserver.h"
#include "base/system/process.h"

namespace impostor {
namespace {

std::atomic<int> holders = 0;
std::atomic<int> pendingSignal = 0;

void endIfDue() {
  if (pendingSignal == 0 || holders != 0) return;
  os::returnAllJobTokens();
  os::endBy(pendingSignal);
}

void onSignal(int number) {
  pendingSignal = number;
  endIfDue();
}

}  // namespace

void installSignalHandlers() {
  os::catchInterruptions(onSignal);
}

HeldSignals::HeldSignals() {
  ++holders;
  if (pendingSignal == 0) return;
  // Too late to start anything: wait for the end.
  --holders;
  endIfDue();
  while (true) std::this_thread::sleep_for(std::chrono::hours(1));
}

HeldSignals::~HeldSignals() {
  --holders;
  endIfDue();
}

}  // namespace impostor
