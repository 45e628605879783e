// The operating system's services to this process. posix/ and windows/ each implement this.
#pragma once

#include <cstdint>
#include <string>
#include <system_error>
#include <vector>

namespace impostor::os {

// For the start of main(). Returns the command line in UTF-8.
std::vector<std::string> startProcess(int argc, const char* const* argv);

// Sets an environment variable, unless it is set.
void defaultVariable(const char* name, const char* value);

enum class Stream : uint8_t { Output, Errors };
enum class Terminal : uint8_t { None, Plain, Color };

Terminal terminalOfErrors();

// UTF-8, unbuffered. Lines end in a line feed alone on every system.
std::error_code print(Stream stream, std::string_view text);

// `handler` gets Ctrl-C and requests to end, perhaps inside a signal handler. The process lives on until
// endBy() is given the same number.
void catchInterruptions(void (*handler)(int number));
void endBy(int number);

// The cores that this process may run on.
int allowedCores();

// Only a hint.
void adviseHugePages(void* block, size_t bytes);

// It is never unloaded. Throws std::runtime_error with the reason.
void* openLibrary(const char* fileName);
void* findSymbol(void* library, const char* name);

}  // namespace impostor::os
