#include "raster/gl/device.h"

#include <algorithm>
#include <array>

#include "embedded/bake_shaders.h"

namespace impostor {

GlDevice::GlDevice(std::unique_ptr<GlContext> context) : context_(std::move(context)) {
  const Turn turn(*this);
  const auto find = [](void* self, const char* name) {
    return static_cast<GlContext*>(self)->findFunction(name);
  };
  if (gladLoadGLContextUserPtr(&gl_, find, context_.get()) == 0 || gl_.VERSION_3_3 == 0) {
    throw rendererUnavailable("the driver does not offer OpenGL 3.3");
  }
  description_ = fmt::format("{}, OpenGL {}", reinterpret_cast<const char*>(gl_.GetString(GL_RENDERER)),
                             reinterpret_cast<const char*>(gl_.GetString(GL_VERSION)));
  buildProgram();
  buildTarget();
  gl_.Enable(GL_DEPTH_TEST);
  gl_.DepthFunc(GL_GEQUAL);  // Triangles are drawn in order, so the later one wins a tie.
  gl_.ClearDepth(0);
  gl_.PixelStorei(GL_UNPACK_ALIGNMENT, 1);
  checkErrors("starting");
}

int GlDevice::limit(GLenum name) const {
  GLint value = 0;
  gl_.GetIntegerv(name, &value);
  return value;
}

void GlDevice::checkErrors(std::string_view step) const {
  const GLenum error = gl_.GetError();
  if (error == GL_NO_ERROR) return;
  throw rendererUnavailable(error == GL_OUT_OF_MEMORY
                                ? fmt::format("OpenGL ran out of memory while {}", step)
                                : fmt::format("OpenGL error {:#06x} while {}", error, step));
}

bool GlDevice::isHardware() const {
  constexpr std::array kSoftware{"llvmpipe", "softpipe", "SwiftShader"};
  return std::ranges::none_of(kSoftware,
                              [&](const char* name) { return description_.find(name) != std::string::npos; });
}

void GlDevice::attachShader(GLenum stage, const char* source) {
  const GLuint shader = gl_.CreateShader(stage);
  gl_.ShaderSource(shader, 1, &source, nullptr);
  gl_.CompileShader(shader);
  GLint compiled = GL_FALSE;
  gl_.GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  if (compiled != GL_TRUE) {
    std::array<char, 512> log{};
    gl_.GetShaderInfoLog(shader, log.size(), nullptr, log.data());
    throw rendererUnavailable(fmt::format("the driver rejects a shader: {}", log.data()));
  }
  gl_.AttachShader(program_, shader);
  gl_.DeleteShader(shader);
}

void GlDevice::buildProgram() {
  program_ = gl_.CreateProgram();
  attachShader(GL_VERTEX_SHADER, embedded::visibility_vert);
  attachShader(GL_FRAGMENT_SHADER, embedded::visibility_frag);
  gl_.LinkProgram(program_);
  GLint linked = GL_FALSE;
  gl_.GetProgramiv(program_, GL_LINK_STATUS, &linked);
  if (linked != GL_TRUE) throw rendererUnavailable("the driver cannot link the shaders");
  gl_.UseProgram(program_);
}

void GlDevice::buildTarget() {
  GLuint framebuffer = 0;
  gl_.GenFramebuffers(1, &framebuffer);
  gl_.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  for (const auto& [attachment, format] :
       {std::pair{GL_COLOR_ATTACHMENT0, GL_R32I}, {GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F}}) {
    GLuint renderbuffer = 0;
    gl_.GenRenderbuffers(1, &renderbuffer);
    gl_.BindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    gl_.RenderbufferStorage(GL_RENDERBUFFER, format, kTargetSide, kTargetSide);
    gl_.FramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
  }
  if (gl_.CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    throw rendererUnavailable("the driver cannot draw to 32-bit integer and depth targets");
  }
}

}  // namespace impostor
