#include "bake/shaded_scene.h"

#include <algorithm>
#include <numeric>

#include <cassert>
#include "bake/glass_stack.h"
#include "bake/shade.h"

namespace impostor {
namespace {

// Kept from piece to piece, so that it stays in cache and is allocated once.
struct Workspace {
  VisibleTriangles visible;
  std::vector<Fragment> fragments;
  std::vector<Fragment> sorted;
  std::vector<int> instances;  // Of each fragment.
  std::vector<int> sortedInstances;
  Image<Texel> texels;
  GlassStack glass;
  std::vector<float> shares;  // Of each fragment, where there is glass.
  std::vector<float> alphas;
};

int instanceOf(int triangle, const std::vector<int>& firstTriangles) {
  size_t low = 0;
  for (size_t count = firstTriangles.size() - 1; count > 1; count -= count / 2) {
    low += firstTriangles[low + count / 2] <= triangle ? count / 2 : 0;
  }
  return static_cast<int>(low);
}

// A radix sort. It is stable, so each texel sums its fragments in one order, however the tile was cut.
void sortByInstance(Workspace& work, const std::vector<int>& firstTriangles) {
  const size_t count = work.fragments.size();
  work.instances.resize(count);
  std::ranges::transform(work.fragments, work.instances.begin(), [&](const Fragment& fragment) {
    return instanceOf(fragment.triangle, firstTriangles);
  });
  work.sorted.resize(count);
  work.sortedInstances.resize(count);
  const size_t lastInstance = firstTriangles.size() - 2;
  for (int shift = 0; lastInstance >> shift != 0; shift += 8) {
    std::array<int, 256> places{};
    for (const int instance : work.instances) ++places[instance >> shift & 255];
    std::exclusive_scan(places.begin(), places.end(), places.begin(), 0);
    for (size_t index = 0; index < count; ++index) {
      const int place = places[work.instances[index] >> shift & 255]++;
      work.sorted[place] = work.fragments[index];
      work.sortedInstances[place] = work.instances[index];
    }
    std::swap(work.fragments, work.sorted);
    std::swap(work.instances, work.sortedInstances);
  }
}

// `work.shares` and `work.alphas` are as SeenThrough has them.
void shadeFragments(const ShadingJob& job, Workspace& work) {
  for (auto first = work.instances.begin(); first != work.instances.end();) {
    const auto end = std::upper_bound(first, work.instances.end(), *first);
    const auto ownOf = [&](auto& list) {
      return list.empty() ? std::span(list)
                          : std::span(list).subspan(first - work.instances.begin(), end - first);
    };
    shade(job, job.scene.instances[*first], ownOf(work.fragments), {ownOf(work.shares), ownOf(work.alphas)});
    first = end;
  }
}

}  // namespace

ShadedScene::ShadedScene(const Scene& scene, const Bounds& bounds, RendererKind renderer, ThreadPool& pool)
    : scene_(scene), box_{bounds.min, bounds.max} {
  // Each has stretches that use one thread.
  pool.forEach(2, [&](size_t part) {
    if (part == 0) renderer_ = makeRenderer(renderer, scene, pool);
    if (part == 1) textures_ = std::make_unique<ShadingTextures>(scene, pool);
  });
  for (const Instance& instance : scene.instances) firstTriangles_.push_back(instance.firstTriangle);
  firstTriangles_.push_back(scene.triangleCount);
}

std::vector<Rect> ShadedScene::piecesOf(glm::ivec2 tile, int samples) const {
  const int side = renderer_->pieceSide() >> texelShiftFor(samples);
  std::vector<Rect> pieces;
  for (int y = 0; y < tile.y; y += side) {
    for (int x = 0; x < tile.x; x += side)
      pieces.push_back({{x, y}, glm::min(tile - glm::ivec2(x, y), side)});
  }
  return pieces;
}

Rect ShadedScene::trimmed(const Camera& camera, Rect piece) const {
  const Box seen = box_.transformed(camera.worldToSamples);
  const auto texelAt = [&](glm::dvec2 sample) {
    const glm::dvec2 texel = sample / static_cast<double>(1 << camera.texelShift);
    return glm::ivec2(glm::clamp(texel, glm::dvec2(piece.origin), glm::dvec2(piece.end())));
  };
  // With a sample to spare for snapping.
  const glm::ivec2 first = texelAt(glm::dvec2(seen.min) - 1.0) & -VisibleTriangles::kBlockSide;
  const glm::ivec2 end = glm::min(texelAt(glm::dvec2(seen.max) + 1.0) + 1, piece.end());
  return {first, glm::all(glm::lessThan(first, end)) ? end - first : glm::ivec2(0)};
}

const Image<Texel>& ShadedScene::shadePiece(const Camera& camera, Rect piece, const Extras& extras) const {
  thread_local Workspace work;
  const Rect samples{piece.origin << camera.texelShift, piece.size << camera.texelShift};
  work.glass.reset();
  const bool isInLayers =
      textures_->hasGlass() && renderer_->drawLayer(camera, samples, work.glass.layers(), work.visible);
  if (!isInLayers) renderer_->draw(camera, samples, work.visible);

  work.texels.size = work.visible.blocks() * VisibleTriangles::kBlockSide >> camera.texelShift;
  work.texels.pixels.assign(areaOf(work.texels.size), Texel{});
  if (extras.finish != nullptr) *extras.finish = Image<FinishTexel>(work.texels.size);
  if (extras.lit != nullptr) *extras.lit = Image<glm::vec3>(work.texels.size);
  const ShadingJob job{scene_,      *textures_, sky_, camera, samples.origin, work.visible.blocks().x,
                       work.texels, extras};
  work.shares.clear();
  work.alphas.clear();
  while (true) {
    assert(std::all_of(work.visible.ids(), work.visible.ids() + work.visible.size(), [&](int32_t triangle) {
      return triangle >= VisibleTriangles::kNone && triangle < scene_.triangleCount;
    }));
    findFragments(work.visible, camera.texelShift, work.fragments);
    sortByInstance(work, firstTriangles_);
    if (isInLayers) {
      work.glass.findShares(work.fragments, work.shares);
      work.alphas.assign(work.glass.layers().isLast ? 0 : work.fragments.size(), 1);
    }
    shadeFragments(job, work);
    if (!isInLayers || !work.glass.push(work.visible, work.fragments, work.alphas)) break;
    renderer_->drawLayer(camera, samples, work.glass.layers(), work.visible);
    work.glass.dropFinished(work.visible);
  }
  if (isInLayers) {
    for (Texel& texel : work.texels.pixels)
      texel.coverage = std::min(texel.coverage, 1.0F);  // After rounding.
  }
  return work.texels;
}

}  // namespace impostor
