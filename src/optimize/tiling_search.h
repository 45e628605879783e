// Chooses a tiling by baking candidates and measuring them from the tuning directions.
#pragma once

#include <map>

#include "atlas/draw_mode.h"
#include "bake/bake_maps.h"
#include "bake/frame_model.h"
#include "measure/errors.h"
#include "measure/measure.h"
#include "optimize/tiling_choices.h"

namespace impostor {

struct SearchProblem {
  const Scene& scene;
  const ShadedScene& shaded;
  Framing start;  // Its frame, pivot, layout type and padding always stay.
  Pins pins;
  DrawMode mode;
  int screenSize;
  int samples;
};

class TilingSearch {
 public:
  TilingSearch(const SearchProblem& problem, ThreadPool& pool, const Progress& progress);

  struct Choice {
    Framing framing;
    double psnr;
  };

  // Nothing if the pins and the budget leave no tiling.
  std::optional<Choice> best(const Budget& budget);

  // By tuning direction.
  [[nodiscard]] std::vector<Errors> judge(const Framing& framing, const Maps& maps) const;

  [[nodiscard]] int candidatesTried() const { return static_cast<int>(scores_.size()); }

 private:
  // `stretch` makes the tile wider than the model's shape suggests.
  std::optional<Choice> tryCandidate(const Layout& layout, FrameFit fit, double stretch,
                                     const Budget& budget);
  std::optional<Choice> bestOfLayouts(const Budget& budget, FrameFit fit);
  double score(const Framing& framing);

  const SearchProblem& problem_;
  ThreadPool& pool_;
  const Progress& progress_;
  std::vector<glm::dvec3> directions_;
  std::vector<Picture> truths_;
  std::map<int, std::vector<Box>> extentsOfGrid_;
  std::vector<std::pair<Tiling, double>> scores_;
};

}  // namespace impostor
