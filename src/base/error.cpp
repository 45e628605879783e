#include "base/error.h"

#include <new>

namespace impostor {

Diagnostic currentDiagnostic() {
  try {
    throw;
  } catch (const Error& error) {
    return error.diagnostic;
  } catch (const std::bad_alloc&) {
    return {code::kOutOfMemory, "the job needs more memory than this process may use",
            "allow it more, or use a smaller model or atlas"};
  } catch (const std::exception& error) {
    return {code::kInternal, error.what(), "please report this with the command and its input"};
  }
}

}  // namespace impostor
