// A library that is loaded only when a file needs it, so that other bakes do not wait for it.
#pragma once

#include <dlfcn.h>

#include "base/error.h"

namespace impostor {

// It is never unloaded. Throws `unsupported-format`.
class LateLibrary {
 public:
  LateLibrary(const char* fileName, const char* debianPackage)
      : handle_(dlopen(fileName, RTLD_LAZY | RTLD_LOCAL)) {
    if (handle_ == nullptr)
      throw Error(code::kUnsupportedFormat, fmt::format("needs {}, which is not installed", fileName),
                  fmt::format("install {}", debianPackage));
  }

  template <class Function>
  Function* find(const char* name) const {
    return reinterpret_cast<Function*>(dlsym(handle_, name));
  }

 private:
  void* handle_;
};

// The function of that name, with the type that its header declares.
#define IMPOSTOR_LATE(library, name) (library).find<decltype(name)>(#name)

}  // namespace impostor
