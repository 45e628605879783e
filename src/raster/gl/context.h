// Headless OpenGL 3.3 core contexts. Their libraries are loaded at run time, so the program starts without
// them.
#pragma once

#include <memory>
#include <string>

#include "base/error.h"

namespace impostor {

class GlContext {
 public:
  using Function = void (*)();

  virtual ~GlContext() = default;

  // Binds the context to the calling thread, and unbinds it.
  virtual void acquire() = 0;
  virtual void release() = 0;

  virtual Function findFunction(const char* name) = 0;
};

// Tries each hardware device, then surfaceless Mesa. Never a window system.
std::unique_ptr<GlContext> openEglContext();
bool hasEglHardware();

std::unique_ptr<GlContext> openOsMesaContext();

inline Error rendererUnavailable(const std::string& cause, const std::string& remedy = "") {
  return {code::kRendererUnavailable, cause, (remedy.empty() ? "" : remedy + ", or ") + "use --renderer cpu"};
}

// It stays loaded. Throws `renderer-unavailable`.
class DriverLibrary {
 public:
  DriverLibrary(const char* fileName, const char* debianPackages);

  template <class Pointer>
  Pointer find(const char* name) const {
    return reinterpret_cast<Pointer>(findSymbol(name));
  }

 private:
  void* findSymbol(const char* name) const;

  void* handle_;
};

}  // namespace impostor
