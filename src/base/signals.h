// Interruptions wait while temporary files exist.
#pragma once

namespace impostor {

// Call once, before any thread starts. Also turns the signal for a file-size limit into a write error.
void installSignalHandlers();

// While any of these lives, SIGINT, SIGTERM and SIGHUP are held back. The last one to go lets the signal
// end the process.
class HeldSignals {
 public:
  HeldSignals();
  ~HeldSignals();
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;
};

}  // namespace impostor
