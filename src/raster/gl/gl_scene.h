// A scene's geometry and alpha textures in OpenGL's memory.
#pragma once

#include <vector>

#include "raster/gl/device.h"
#include "scene/opacity.h"

namespace impostor {

// Every call but the destructor needs a Turn on the device.
class GlScene {
 public:
  GlScene(GlDevice& device, const Scene& scene) : device_(device), scene_(scene) {}
  ~GlScene();
  GlScene(const GlScene&) = delete;
  GlScene& operator=(const GlScene&) = delete;

  void upload();

  // Binds a mesh's vertices and sets its opacity.
  void bindMesh(int mesh, bool seesBacks) const;

 private:
  void uploadMesh(int mesh);
  void uploadAlpha(int image);
  void bindAlpha(const Texture& texture) const;

  GlDevice& device_;
  const Scene& scene_;
  std::vector<Opacity> opacities_;
  std::vector<GLuint> vertexArrays_;
  std::vector<GLuint> buffers_;
  std::vector<GLuint> textures_;  // By image; 0 if its alpha is not needed.
};

}  // namespace impostor
