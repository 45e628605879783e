#include "base/signals.h"

#include <unistd.h>

#include <atomic>
#include <csignal>

namespace impostor {
namespace {

std::atomic<int> holders = 0;
std::atomic<int> pendingSignal = 0;

// Dying of the signal itself tells Make and shells what happened.
void endIfDue() {
  if (pendingSignal == 0 || holders > 0) return;
  std::signal(pendingSignal, SIG_DFL);
  kill(getpid(), pendingSignal);
}

void onSignal(int number) {
  pendingSignal = number;
  endIfDue();
}

}  // namespace

void installSignalHandlers() {
  std::signal(SIGXFSZ, SIG_IGN);
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(number, onSignal) == SIG_IGN) std::signal(number, SIG_IGN);  // As under nohup.
  }
}

HeldSignals::HeldSignals() {
  ++holders;
  if (pendingSignal == 0) return;
  // Too late to start anything: wait for the end.
  --holders;
  endIfDue();
  while (true) pause();
}

HeldSignals::~HeldSignals() {
  --holders;
  endIfDue();
}

}  // namespace impostor
