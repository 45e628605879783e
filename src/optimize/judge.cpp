#include "optimize/judge.h"

#include "atlas/view_blend.h"
#include "bake/bake_maps.h"
#include "base/portable_math.h"

namespace impostor {
namespace {

// The three suns get as many each. A prediction compares tiles from the same views, and so needs fewer.
int tuningDirectionsFor(const SearchProblem& problem) {
  return problem.trustsPrediction() ? 9 : 30;
}

// A candidate has no card yet, and what it draws far from the mesh is too faint to be worth finding.
Rect windowRound(const Picture& truth) {
  glm::ivec2 first = truth.size;
  glm::ivec2 end(0);
  for (glm::ivec2 at(0); at.y < truth.size.y; ++at.y) {
    for (at.x = 0; at.x < truth.size.x; ++at.x) {
      if (truth[at].coverage == 0) continue;
      first = glm::min(first, at);
      end = glm::max(end, at + 1);
    }
  }
  const int margin = 1 + truth.size.x / 32;
  first = glm::max(first - margin, 0);
  return {first, glm::max(glm::min(end + margin, truth.size) - first, 0)};
}

}  // namespace

double decibelsToSpare(const Gates& gates, const Errors& unlit, const ScreenScore& screen) {
  double spare = std::numeric_limits<double>::infinity();
  for (const auto& [least, figure] : {std::pair{gates.minPsnr, unlit.psnr()},
                                      {gates.minScreenPsnr, screen.psnr},
                                      {gates.minWorstPsnr, screen.worstPsnr}}) {
    if (least) spare = std::min(spare, figure - *least);
  }
  if (!gates.minIou) return spare;
  // What the IoU lacks of 1 is an amplitude of error.
  const double ratio = (1 - *gates.minIou + 1e-9) / (1 - unlit.iou() + 1e-9);
  return std::min(spare, 20 * naturalLog(ratio) / std::numbers::ln10);
}

Judge::Judge(const SearchProblem& problem, const ShadedScene& mesh, ThreadPool& pool)
    : problem_(problem), mesh_(mesh), pool_(pool), truths_(tuningDirectionsFor(problem)) {
  const std::vector<glm::dvec3> directions =
      tuningDirections(problem.elevations(), tuningDirectionsFor(problem));
  pool.forEach(truths_.size(), [&](size_t index) {
    truths_[index] = truthOf(mesh, problem.start.frame, directions[index], index, problem.quality.screenSize);
  });
}

// Bakes only the views that the directions draw from.
Maps Judge::draftMaps(const Framing& framing) const {
  std::vector<bool> needed(framing.views.size());
  for (const Truth& truth : truths_) {
    for (const WeightedView& entry : blendFor(framing.tiling.layout, truth.direction))
      needed[entry.view] = true;
  }
  return bakeViews(mesh_, framing, needed, std::min(problem_.samples, 16), problem_.drawnMaps(), pool_, {});
}

Judge::Figures Judge::figuresOf(const Framing& framing) const {
  const Maps maps = draftMaps(framing);
  const Gates& gates = problem_.quality.gates;
  const ScreenScore screen = onScreen(framing, maps);
  return {screen.psnr,
          decibelsToSpare(gates, gates.minPsnr || gates.minIou ? sumOf(unlitErrors(framing, maps)) : Errors(),
                          screen)};
}

std::vector<Errors> Judge::unlitErrors(const Framing& framing, Maps maps) const {
  Manifest manifest;
  manifest.framing = framing;
  const DrawableAtlas master = masterAtlas(manifest, std::move(maps));
  std::vector<Errors> errors(truths_.size());
  pool_.forEach(errors.size(), [&](size_t index) {
    const Truth& truth = truths_[index];
    errors[index] = compareColors(
        truth.unlit, pictureOfImpostor(master, truth.direction, truth.unlit.size.x, problem_.quality.mode,
                                       {.window = windowRound(truth.unlit)}));
  });
  return errors;
}

ScreenScore Judge::onScreen(const Framing& framing, const Maps& maps) const {
  Manifest manifest;
  manifest.framing = framing;
  if (problem_.settings.fitsTexels)
    manifest.fitted = {problem_.quality.mode, problem_.quality.screenSize,
                       coverageOfViews(framing.tiling, maps.diffuse)};
  const DrawableAtlas draft = draftAtlas(manifest, supplyOf(maps, pool_), {}, pool_);
  std::vector<ScreenErrors> errors(truths_.size());
  pool_.forEach(errors.size(), [&](size_t index) {
    const Truth& truth = truths_[index];
    PerSize<Picture> drawn;
    std::ranges::transform(truth.lit, drawn.begin(), [&](const Picture& lit) {
      return pictureOfImpostor(draft, truth.direction, lit.size.x, problem_.quality.mode,
                               {truth.sun, kScreenSamples, windowRound(lit)});
    });
    errors[index] = compareOnScreen(truth, drawn);
  });
  return scoreOf(errors);
}

}  // namespace impostor
