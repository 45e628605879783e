#include "base/child_process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <fstream>
#include <system_error>

#include "base/files.h"

namespace impostor {
namespace {

constexpr const char* kChildWord = "(child)";
bool canServeAsChild = false;

void requireSystem(bool succeeded) {
  if (!succeeded) throw std::system_error(errno, std::generic_category(), "cannot run a child process");
}

void writeWhole(int file, ByteSpan bytes) {
  for (size_t done = 0; done < bytes.size();) {
    const ssize_t count = pwrite(file, &bytes[done], bytes.size() - done, static_cast<off_t>(done));
    requireSystem(count > 0);
    done += count;
  }
}

Bytes readWhole(int file) {
  Bytes bytes(std::max<off_t>(lseek(file, 0, SEEK_END), 0));
  for (size_t done = 0; done < bytes.size();) {
    const ssize_t count = pread(file, &bytes[done], bytes.size() - done, static_cast<off_t>(done));
    requireSystem(count > 0);
    done += count;
  }
  return bytes;
}

// Well past what any whole file of that size needs; compressed meshes unfold the most.
void sealChild(size_t inputBytes) {
  rlim_t pagesInUse = 0;
  std::ifstream("/proc/self/statm") >> pagesInUse;
  for (const auto& [resource, most] :
       {std::pair{RLIMIT_CPU, rlim_t{4 + inputBytes / 500'000}},
        {RLIMIT_AS, pagesInUse * sysconf(_SC_PAGESIZE) + 1'000'000'000 + 300 * inputBytes},
        {RLIMIT_CORE, 0},
        {RLIMIT_NOFILE, 0}}) {
    const rlimit bound{most, most};
    setrlimit(resource, &bound);  // It fails only if the bound is lower already.
  }
}

}  // namespace

void serveIfChild(std::span<const char* const> words, ChildWork work) {
  canServeAsChild = true;
  if (words.size() != 3 || std::string_view(words[1]) != kChildWord) return;
  const Bytes input = readWhole(STDIN_FILENO);
  const int output = dup(STDOUT_FILENO);
  dup2(STDERR_FILENO, STDOUT_FILENO);  // Libraries print.
  writeWhole(output, work(words[2], input, [&] { sealChild(input.size()); }));
  _exit(0);
}

std::optional<Bytes> runInChild(const std::string& word, ByteSpan input) {
  if (!canServeAsChild) return std::nullopt;
  const Descriptor given(memfd_create("input", MFD_CLOEXEC));
  const Descriptor taken(memfd_create("output", MFD_CLOEXEC));
  requireSystem(given.get() >= 0 && taken.get() >= 0);
  writeWhole(given.get(), input);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, given.get(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, taken.get(), STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  std::signal(SIGCHLD, SIG_DFL);  // If it is ignored, a child leaves no status.
  const std::array<const char*, 4> words{"impostor", kChildWord, word.c_str(), nullptr};
  pid_t child = 0;
  const int failure =
      posix_spawn(&child, "/proc/self/exe", &actions, nullptr, const_cast<char**>(words.data()), environ);
  posix_spawn_file_actions_destroy(&actions);
  errno = failure;
  requireSystem(failure == 0);
  int status = 0;
  while (waitpid(child, &status, 0) < 0) requireSystem(errno == EINTR);
  return status == 0 ? std::optional(readWhole(taken.get())) : std::nullopt;
}

}  // namespace impostor
