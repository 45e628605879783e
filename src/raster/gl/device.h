// A context with the state that every scene shares: the visibility program and the target for one piece.
#pragma once

#include <glad/gl.h>

#include <mutex>

#include <memory>
#include "raster/gl/context.h"
#include "raster/visibility.h"
#include "scene/scene.h"

namespace impostor {

class GlDevice {
 public:
  static constexpr int kTargetSide = 1024;  // OpenGL 3.3 guarantees this much.

  explicit GlDevice(std::unique_ptr<GlContext> context);

  // The calling thread's turn with the context. Threads take turns, since a context for each does not scale.
  class Turn {
   public:
    explicit Turn(GlDevice& device) : lock_(device.mutex_), device_(device) { device.context_->acquire(); }
    ~Turn() { device_.context_->release(); }
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;

   private:
    std::lock_guard<std::mutex> lock_;
    GlDevice& device_;
  };

  // These need a Turn.
  [[nodiscard]] const GladGLContext& gl() const { return gl_; }
  [[nodiscard]] GLint uniform(const char* name) const { return gl_.GetUniformLocation(program_, name); }
  [[nodiscard]] int limit(GLenum name) const;
  void checkErrors(std::string_view step) const;

  [[nodiscard]] const std::string& description() const { return description_; }
  [[nodiscard]] bool isHardware() const;

 private:
  void attachShader(GLenum stage, const char* source);
  void buildProgram();
  void buildTarget();

  std::unique_ptr<GlContext> context_;
  std::mutex mutex_;
  GladGLContext gl_{};
  GLuint program_ = 0;
  std::string description_;
};

// The renderer for machines with a GPU, and an independent check on the CPU one.
std::unique_ptr<Renderer> makeGlRenderer(GlDevice& device, const Scene& scene);

}  // namespace impostor
