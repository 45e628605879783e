#include "raster/gl/device.h"

#include <bit>
#include <glm/gtc/type_ptr.hpp>
#include <thread>

#include "raster/gl/gl_scene.h"

namespace impostor {
namespace {

void copyIntoBlocks(const Image<int32_t>& rows, VisibleTriangles& visible) {
  visible.reset(rows.size);
  for (int y = 0; y < rows.size.y; ++y) {
    for (int x = 0; x < rows.size.x; ++x) visible.ids()[visible.indexOf(x, y)] = rows[{x, y}];
  }
}

// Sample space's y is OpenGL's window y, so the picture is upside down for OpenGL and reads back top row
// first.
class GlRenderer final : public Renderer {
 public:
  GlRenderer(GlDevice& device, const Scene& scene)
      : device_(device), scene_(scene), uploaded_(device, scene) {
    const GlDevice::Turn turn(device);
    uploaded_.upload();
  }

  [[nodiscard]] int pieceSide() const override { return GlDevice::kTargetSide; }

  // Between the two turns another thread can queue its piece, so the GPU draws that while this one is read
  // back. Shading needs no turn at all.
  void draw(const Camera& camera, Rect piece, VisibleTriangles& visible) const override {
    thread_local Image<int32_t> rows;
    rows.size = piece.size;
    rows.pixels.resize(areaOf(piece.size));
    const GLuint buffer = queuePiece(camera, piece);
    std::this_thread::yield();
    readBack(buffer, rows);
    copyIntoBlocks(rows, visible);
  }

 private:
  // Returns the pixel buffer that the piece will arrive in.
  [[nodiscard]] GLuint queuePiece(const Camera& camera, Rect piece) const {
    const GlDevice::Turn turn(device_);
    const GladGLContext& gl = device_.gl();
    beginPiece(camera, piece);
    int boundMesh = -1;
    for (const Instance& instance : scene_.instances) {
      if (std::exchange(boundMesh, instance.mesh) != instance.mesh)
        uploaded_.bindMesh(instance.mesh, camera.seesBacks);
      drawInstance(camera, instance);
    }
    GLuint buffer = 0;
    gl.GenBuffers(1, &buffer);
    gl.BindBuffer(GL_PIXEL_PACK_BUFFER, buffer);
    gl.BufferData(GL_PIXEL_PACK_BUFFER, static_cast<GLsizeiptr>(areaOf(piece.size) * sizeof(int32_t)),
                  nullptr, GL_STREAM_READ);
    gl.ReadPixels(0, 0, piece.size.x, piece.size.y, GL_RED_INTEGER, GL_INT, nullptr);
    gl.BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    gl.Flush();
    device_.checkErrors("drawing");
    return buffer;
  }

  void readBack(GLuint buffer, Image<int32_t>& rows) const {
    const GlDevice::Turn turn(device_);
    const GladGLContext& gl = device_.gl();
    gl.BindBuffer(GL_PIXEL_PACK_BUFFER, buffer);
    gl.GetBufferSubData(GL_PIXEL_PACK_BUFFER, 0,
                        static_cast<GLsizeiptr>(rows.pixels.size() * sizeof(int32_t)), rows.pixels.data());
    gl.DeleteBuffers(1, &buffer);
    device_.checkErrors("reading back");
  }

  void beginPiece(const Camera& camera, Rect piece) const {
    const GladGLContext& gl = device_.gl();
    // A power of two keeps snapped vertices exact on their way through clip space.
    const auto side =
        static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::max(piece.size.x, piece.size.y))));
    gl.Viewport(0, 0, side, side);
    gl.Enable(GL_SCISSOR_TEST);
    gl.Scissor(0, 0, piece.size.x, piece.size.y);
    const glm::ivec4 nothing(VisibleTriangles::kNone);
    gl.ClearBufferiv(GL_COLOR, 0, glm::value_ptr(nothing));
    gl.Clear(GL_DEPTH_BUFFER_BIT);
    gl.Uniform2i(device_.uniform("pieceOrigin"), piece.origin.x, piece.origin.y);
    gl.Uniform1f(device_.uniform("viewportSide"), static_cast<float>(side));
    gl.Uniform1f(device_.uniform("snapScale"), static_cast<float>(1 << camera.subsampleBits));
    gl.Uniform1f(device_.uniform("steepestSlope"), kSteepestSlope);
    gl.Uniform1i(device_.uniform("texelShift"), camera.texelShift);
  }

  void drawInstance(const Camera& camera, const Instance& instance) const {
    const GladGLContext& gl = device_.gl();
    const Projection projection(camera, instance.transform);
    gl.FrontFace(projection.mirrored ? GL_CCW : GL_CW);
    gl.UniformMatrix3fv(device_.uniform("linear"), 1, GL_FALSE, glm::value_ptr(projection.linear));
    gl.Uniform3fv(device_.uniform("offset"), 1, glm::value_ptr(projection.offset));
    gl.UniformMatrix4fv(device_.uniform("planes"), 1, GL_FALSE, glm::value_ptr(projection.planes));
    gl.Uniform1i(device_.uniform("firstTriangle"), instance.firstTriangle);
    gl.DrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(3 * scene_.meshOf(instance).triangles.size()));
  }

  GlDevice& device_;
  const Scene& scene_;
  GlScene uploaded_;
};

}  // namespace

std::unique_ptr<Renderer> makeGlRenderer(GlDevice& device, const Scene& scene) {
  return std::make_unique<GlRenderer>(device, scene);
}

}  // namespace impostor
