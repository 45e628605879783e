// How an atlas's quality grows with its texels. The best within a budget, the smallest that passes and a
// pack's shares are all read from it.
#pragma once

#include <map>

#include "base/progress.h"
#include "optimize/judge.h"

namespace impostor {

// In decibels: how far the scores of two drafts may differ by chance.
inline constexpr double kDraftNoise = 0.15;

// A tiling, with the figures of a quick bake of it.
struct Draft {
  Tiling tiling;
  double psnr = 0;   // On screen; the meshes' mean.
  double spare = 0;  // See decibelsToSpare(); the meshes' least.

  [[nodiscard]] size_t texels() const { return areaOf(tiling.atlasSize()); }
};

// A point is drafted when it is first asked for. Every query is empty if the pins and the budget leave no
// tiling.
class QualityCurve {
 public:
  QualityCurve(const SearchProblem& problem, ThreadPool& pool, const Progress& progress);

  Draft at(const Tiling& tiling);

  // From few texels to many.
  std::vector<Draft> whole();

  // The same from half as many drafts, and with no figures for the gates.
  std::vector<Draft> predicted();

  // The best within the budget, and then those that chance alone may have put behind it.
  std::vector<Draft> leaders();

  Framing framingOf(const Tiling& tiling);
  [[nodiscard]] const Judge& judge(size_t mesh) const { return judges_[mesh]; }
  [[nodiscard]] int draftCount() const { return static_cast<int>(drafts_.size()); }

 private:
  const std::vector<Box>& extentsIn(const Layout& layout);
  std::optional<Tiling> tilingFor(Tiling tiling, double stretch, const Budget& budget);
  [[nodiscard]] std::vector<Tiling> everyGridOf(Tiling tiling) const;
  std::vector<std::vector<Tiling>> tilingsByTile();
  [[nodiscard]] std::vector<Tiling> worthwhile(const std::vector<std::vector<Tiling>>& byTile,
                                               size_t tile) const;
  void addGrids(const std::vector<Tiling>& tilings, std::vector<Draft>& curve);
  [[nodiscard]] double scoreOf(const Draft& draft) const;

  const SearchProblem& problem_;
  ThreadPool& pool_;
  const Progress& progress_;
  std::vector<Judge> judges_;
  std::map<int, std::vector<Box>> extentsOfGrid_;
  std::vector<Draft> drafts_;
};

}  // namespace impostor
