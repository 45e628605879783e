#include "base/system/process.h"

#include "base/system/windows/handle.h"

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>

#include <bit>

namespace impostor::os {
namespace {

void (*interruptionHandler)(int) = nullptr;

// Windows calls this on a thread of its own, and for a closed console ends the process when it returns.
BOOL WINAPI onConsoleEvent(DWORD /*event*/) {
  interruptionHandler(1);
  Sleep(INFINITE);
  return TRUE;
}

}  // namespace

std::vector<std::string> startProcess(int /*argc*/, const char* const* /*argv*/) {
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);  // On a farm, nobody would close the box.
  _setmode(0, _O_BINARY);
  int count = 0;
  wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> words;
  for (const wchar_t* word : std::span(wide, count)) words.push_back(narrowed(word));
  LocalFree(wide);
  return words;
}

void defaultVariable(const char* name, const char* value) {
  if (GetEnvironmentVariableA(name, nullptr, 0) == 0) SetEnvironmentVariableA(name, value);
}

Terminal terminalOfErrors() {
  HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
  DWORD mode = 0;
  if (!GetConsoleMode(errors, &mode)) return Terminal::None;
  return SetConsoleMode(errors, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) ? Terminal::Color
                                                                           : Terminal::Plain;
}

std::error_code print(Stream stream, std::string_view text) {
  HANDLE file = GetStdHandle(stream == Stream::Output ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
  if (DWORD mode = 0; !GetConsoleMode(file, &mode)) return errorUnless(writeAll(file, asBytes(text)));
  const std::wstring wide = widened(text);
  DWORD count = 0;
  return errorUnless(wide.empty() ||
                     WriteConsoleW(file, wide.data(), static_cast<DWORD>(wide.size()), &count, nullptr));
}

void catchInterruptions(void (*handler)(int number)) {
  interruptionHandler = handler;
  SetConsoleCtrlHandler(onConsoleEvent, TRUE);
}

// The status by which Ninja and shells know an interruption.
void endBy(int /*number*/) {
  TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT);
}

int allowedCores() {
  DWORD_PTR ours = 0;
  DWORD_PTR all = 0;
  GetProcessAffinityMask(GetCurrentProcess(), &ours, &all);
  return std::max(1, std::popcount(ours));
}

void adviseHugePages(void* /*block*/, size_t /*bytes*/) {}

void* openLibrary(const char* /*fileName*/) {
  throw std::runtime_error("Windows has no OpenGL driver that works without a window");
}

void* findSymbol(void* /*library*/, const char* /*name*/) {
  return nullptr;
}

}  // namespace impostor::os
