#include "raster/gl/context.h"

#include <dlfcn.h>

namespace impostor {

SharedLibrary::SharedLibrary(const char* fileName, const char* debianPackages)
    : handle_(dlopen(fileName, RTLD_NOW | RTLD_LOCAL)) {
  if (handle_ == nullptr) throw rendererUnavailable(dlerror(), fmt::format("install {}", debianPackages));
}

void* SharedLibrary::findSymbol(const char* name) const {
  void* symbol = dlsym(handle_, name);
  if (symbol == nullptr) throw rendererUnavailable(fmt::format("the OpenGL driver has no {}", name));
  return symbol;
}

}  // namespace impostor
