#include "raster/gl/gl_scene.h"

#include <algorithm>

#include "raster/camera.h"

namespace impostor {
namespace {

// Vertices are not shared, so that gl_VertexID / 3 is the triangle and each can carry its plane.
struct Vertex {
  glm::vec3 position;
  glm::vec4 plane;
  glm::vec3 uvAndAlpha;
};

std::vector<Vertex> verticesOf(const Mesh& mesh, const Opacity& opacity) {
  std::vector<Vertex> vertices;
  vertices.reserve(3 * mesh.triangles.size());
  for (const glm::ivec3& triangle : mesh.triangles) {
    const glm::vec4 plane =
        planeOf(mesh.positions[triangle.x], mesh.positions[triangle.y], mesh.positions[triangle.z]);
    for (const int index : {triangle.x, triangle.y, triangle.z}) {
      const glm::vec2 uv = opacity.texture ? mesh.uvs[Slot::BaseColor][index] : glm::vec2(0);
      vertices.push_back(
          {mesh.positions[index], plane, {uv, opacity.usesVertexAlpha ? mesh.colors[index].a : 1}});
    }
  }
  return vertices;
}

GLint glWrap(Wrap wrap) {
  return wrap == Wrap::Repeat ? GL_REPEAT : wrap == Wrap::Clamp ? GL_CLAMP_TO_EDGE : GL_MIRRORED_REPEAT;
}

GLsizei countOf(const std::vector<GLuint>& names) {
  return static_cast<GLsizei>(names.size());
}

}  // namespace

GlScene::~GlScene() {
  try {
    const GlDevice::Turn turn(device_);
    device_.gl().DeleteVertexArrays(countOf(vertexArrays_), vertexArrays_.data());
    device_.gl().DeleteBuffers(countOf(buffers_), buffers_.data());
    device_.gl().DeleteTextures(countOf(textures_), textures_.data());
  } catch (const Error&) {
    // A lost context took its objects with it.
  }
}

void GlScene::upload() {
  opacities_ = opacityOfMeshes(scene_);
  vertexArrays_.resize(scene_.meshes.size());
  buffers_.resize(scene_.meshes.size());
  textures_.resize(scene_.images.size());
  device_.gl().GenVertexArrays(countOf(vertexArrays_), vertexArrays_.data());
  device_.gl().GenBuffers(countOf(buffers_), buffers_.data());
  for (int mesh = 0; mesh < std::ssize(scene_.meshes); ++mesh) {
    uploadMesh(mesh);
    const Texture& texture = opacities_[mesh].texture;
    if (texture && textures_[texture.image] == 0) uploadAlpha(texture.image);
    device_.checkErrors("uploading the model");
  }
}

void GlScene::uploadMesh(int mesh) {
  const GladGLContext& gl = device_.gl();
  const std::vector<Vertex> vertices = verticesOf(scene_.meshes[mesh], opacities_[mesh]);
  gl.BindVertexArray(vertexArrays_[mesh]);
  gl.BindBuffer(GL_ARRAY_BUFFER, buffers_[mesh]);
  gl.BufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(vertices.size() * sizeof(Vertex)), vertices.data(),
                GL_STATIC_DRAW);
  const auto describe = [&](GLuint location, GLint floats, size_t offset) {
    gl.EnableVertexAttribArray(location);
    gl.VertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, sizeof(Vertex),
                           reinterpret_cast<void*>(offset));
  };
  describe(0, 3, offsetof(Vertex, position));
  describe(1, 4, offsetof(Vertex, plane));
  describe(2, 3, offsetof(Vertex, uvAndAlpha));
}

void GlScene::uploadAlpha(int image) {
  const GladGLContext& gl = device_.gl();
  const Image<Rgba8>& source = scene_.images[image];
  if (const int largest = device_.limit(GL_MAX_TEXTURE_SIZE);
      std::max(source.size.x, source.size.y) > largest) {
    throw rendererUnavailable(fmt::format("a {}x{} texture is over this driver's limit of {}", source.size.x,
                                          source.size.y, largest),
                              "scale it down");
  }
  std::vector<uint8_t> alpha(source.pixels.size());
  std::ranges::transform(source.pixels, alpha.begin(), [](Rgba8 texel) { return texel.a; });
  gl.GenTextures(1, &textures_[image]);
  gl.BindTexture(GL_TEXTURE_2D, textures_[image]);
  gl.TexImage2D(GL_TEXTURE_2D, 0, GL_R8, source.size.x, source.size.y, 0, GL_RED, GL_UNSIGNED_BYTE,
                alpha.data());
}

void GlScene::bindAlpha(const Texture& texture) const {
  const GladGLContext& gl = device_.gl();
  const GLint filter = texture.sampler.nearest ? GL_NEAREST : GL_LINEAR;
  gl.BindTexture(GL_TEXTURE_2D, textures_[texture.image]);
  gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
  gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
  gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, glWrap(texture.sampler.wrapU));
  gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, glWrap(texture.sampler.wrapV));
}

void GlScene::bindMesh(int mesh, bool seesBacks) const {
  const GladGLContext& gl = device_.gl();
  const Opacity& opacity = opacities_[mesh];
  gl.BindVertexArray(vertexArrays_[mesh]);
  (opacity.doubleSided || seesBacks ? gl.Disable : gl.Enable)(GL_CULL_FACE);
  gl.Uniform1i(device_.uniform("alphaMode"), static_cast<GLint>(opacity.mode));
  gl.Uniform1f(device_.uniform("alphaFactor"), opacity.factor);
  gl.Uniform1f(device_.uniform("alphaCutoff"), opacity.cutoff);
  gl.Uniform1i(device_.uniform("hasAlphaTexture"), opacity.texture ? 1 : 0);
  if (opacity.texture) bindAlpha(opacity.texture);
}

}  // namespace impostor
