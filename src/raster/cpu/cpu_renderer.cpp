#include "raster/visibility.h"

#include <glm/gtc/matrix_transform.hpp>
#include <map>
#include <optional>
#include <tuple>

#include "raster/cpu/rasterize.h"
#include "scene/extent.h"

namespace impostor {
namespace {

using PlaneKey = std::tuple<int, Wrap, Wrap>;

struct SharedPlane {
  AlphaRange range;
  std::unique_ptr<AlphaPlane> plane;
};

// It errs wide, for rounding.
AlphaRange rangeOf(const Opacity& opacity) {
  if (opacity.mode == AlphaMode::Blend) return {1, 0};
  const float faintest = std::clamp(opacity.cutoff / std::max(opacity.factor, 1.0F), 0.0F, 1.0F) * 250;
  int solid = 0;
  while (solid < 256 && static_cast<float>(solid - 1) * (opacity.factor / 255) < opacity.cutoff) ++solid;
  return {static_cast<int>(faintest), solid};
}

class CpuRenderer final : public Renderer {
 public:
  CpuRenderer(const Scene& scene, ThreadPool& pool) : scene_(scene), meshes_(scene.meshes.size()) {
    const std::vector<Opacity> opacities = opacityOfMeshes(scene);
    pool.forEach(meshes_.size(), [&](size_t index) {
      meshes_[index] = packMesh(scene.meshes[index], opacities[index], pool);
    });
    attachAlphaPlanes(pool);
    buildInstanceTree(pool);
  }

  [[nodiscard]] int pieceSide() const override { return kLongestPiece; }

  void draw(const Camera& camera, Rect piece, VisibleTriangles& visible) const override {
    drawScene(camera, piece, nullptr, visible);
  }

  bool drawLayer(const Camera& camera, Rect piece, const GlassLayers& layers,
                 VisibleTriangles& visible) const override {
    drawScene(camera, piece, &layers, visible);
    return true;
  }

 private:
  void drawScene(const Camera& camera, Rect piece, const GlassLayers* glass,
                 VisibleTriangles& visible) const {
    thread_local AlignedVector<float> nearness;
    visible.reset(piece.size);
    nearness.assign(visible.size(), 0);
    const Canvas canvas{camera, piece, visible, nearness.data(), glass};
    instanceTree_.forEachLeaf(
        Projection(camera, treeToWorld_), piece, [](glm::vec3, glm::vec3) { return false; },
        [&](int leaf, int /*count*/) {
          const Instance& instance = scene_.instances[instanceOrder_[leaf]];
          rasterize(meshes_[instance.mesh], Projection(camera, instance.transform), instance.firstTriangle,
                    canvas);
        });
  }

  void attachAlphaPlanes(ThreadPool& pool) {
    const auto keyOf = [](const Texture& texture) {
      return PlaneKey(texture.image, texture.sampler.wrapU, texture.sampler.wrapV);
    };
    std::vector<Texture> distinct;
    for (const PackedMesh& mesh : meshes_) {
      const Texture& texture = mesh.opacity.texture;
      if (!texture) continue;
      const auto [entry, isNew] = alphaPlanes_.try_emplace(keyOf(texture));
      if (isNew) distinct.push_back(texture);
      const AlphaRange own = rangeOf(mesh.opacity);
      AlphaRange& shared = entry->second.range;
      shared = {std::min(shared.faintest, own.faintest), std::max(shared.solid, own.solid)};
    }
    pool.forEach(distinct.size(), [&](size_t index) {
      const Texture& texture = distinct[index];
      SharedPlane& shared = alphaPlanes_.at(keyOf(texture));
      shared.plane =
          std::make_unique<AlphaPlane>(scene_.images[texture.image], texture.sampler, shared.range);
    });
    for (PackedMesh& mesh : meshes_) {
      if (mesh.opacity.texture) mesh.alphaPlane = alphaPlanes_.at(keyOf(mesh.opacity.texture)).plane.get();
    }
  }

  // The tree is in single precision, so it lives in a space where the scene is centred and of size 1.
  void buildInstanceTree(ThreadPool& pool) {
    const std::vector<Box> inWorld = boxesOfInstances(scene_, pool);
    Box whole;
    for (const Box& box : inWorld) whole.add(box);
    treeToWorld_ = glm::scale(glm::translate(glm::dmat4(1), whole.center()), glm::dvec3(whole.longestSide()));
    const glm::dmat4 worldToTree = glm::inverse(treeToWorld_);
    std::vector<BoxOf<float>> boxes;
    boxes.reserve(inWorld.size());
    for (const Box& box : inWorld)
      boxes.push_back({transformPoint(worldToTree, box.min), transformPoint(worldToTree, box.max)});
    instanceTree_ = BoxTree(boxes, 1, instanceOrder_, pool);
  }

  const Scene& scene_;
  std::vector<PackedMesh> meshes_;
  std::map<PlaneKey, SharedPlane> alphaPlanes_;
  glm::dmat4 treeToWorld_{1};
  BoxTree instanceTree_;
  std::vector<int> instanceOrder_;
};

}  // namespace

std::unique_ptr<Renderer> makeCpuRenderer(const Scene& scene, ThreadPool& pool) {
  return std::make_unique<CpuRenderer>(scene, pool);
}

}  // namespace impostor
