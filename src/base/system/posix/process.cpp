#include "base/system/process.h"

#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <thread>

#ifdef __linux__
#include <malloc.h>
#include <sched.h>
#endif

#include "base/system/posix/descriptor.h"

namespace impostor::os {
namespace {

constexpr uintptr_t kHugePage = uintptr_t{2} << 20;

}  // namespace

std::vector<std::string> startProcess(int argc, const char* const* argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // A file-size limit then gives a write error.
#ifdef __GLIBC__
  // Each stage reuses the memory of the one before, since fresh pages are dear.
  mallopt(M_ARENA_MAX, 1);
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 128 << 20);
  mallopt(M_TOP_PAD, 4 * kHugePage);
#endif
  return {argv, argv + argc};
}

void defaultVariable(const char* name, const char* value) {
  setenv(name, value, 0);
}

Terminal terminalOfErrors() {
  return isatty(STDERR_FILENO) != 0 ? Terminal::Color : Terminal::None;
}

std::error_code print(Stream stream, std::string_view text) {
  FILE* file = stream == Stream::Output ? stdout : stderr;
  return errorUnless(std::fwrite(text.data(), 1, text.size(), file) == text.size() && std::fflush(file) == 0);
}

void catchInterruptions(void (*handler)(int number)) {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(number, handler) == SIG_IGN) std::signal(number, SIG_IGN);  // As under nohup.
  }
}

// Dying of the signal itself tells Make and shells what happened.
void endBy(int number) {
  std::signal(number, SIG_DFL);
  kill(getpid(), number);
}

int allowedCores() {
#ifdef __linux__
  if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

void adviseHugePages([[maybe_unused]] void* block, [[maybe_unused]] size_t bytes) {
#ifdef MADV_HUGEPAGE
  // It does no harm where the range runs into neighbours or past the heap.
  const uintptr_t offset = reinterpret_cast<uintptr_t>(block) % kHugePage;
  if (bytes >= kHugePage / 2)
    madvise(reinterpret_cast<void*>(reinterpret_cast<uintptr_t>(block) - offset), offset + bytes + kHugePage,
            MADV_HUGEPAGE);
#endif
}

#ifdef IMPOSTOR_LOADS_LIBRARIES
void* openLibrary(const char* fileName) {
  void* library = dlopen(fileName, RTLD_LAZY | RTLD_LOCAL);
  if (library == nullptr) throw std::runtime_error(dlerror());
  return library;
}

void* findSymbol(void* library, const char* name) {
  return dlsym(library, name);
}
#else
void* openLibrary(const char* /*fileName*/) {
  throw std::runtime_error("this build stands alone, and so cannot load an OpenGL driver");
}

void* findSymbol(void* /*library*/, const char* /*name*/) {
  return nullptr;
}
#endif

}  // namespace impostor::os
