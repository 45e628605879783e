// Quick figures of a candidate atlas against one mesh, from the tuning directions.
#pragma once

#include "optimize/problem.h"

namespace impostor {

// By how many decibels the tightest gate is cleared; infinite with no gates.
double decibelsToSpare(const Gates& gates, const Errors& unlit, const ScreenScore& screen);

class Judge {
 public:
  Judge(const SearchProblem& problem, const ShadedScene& mesh, ThreadPool& pool);

  struct Figures {
    double psnr;   // On screen.
    double spare;  // See decibelsToSpare().
  };
  [[nodiscard]] Figures figuresOf(const Framing& framing) const;

  // Of the master, by direction.
  [[nodiscard]] std::vector<Errors> unlitErrors(const Framing& framing, Maps maps) const;

 private:
  [[nodiscard]] Maps draftMaps(const Framing& framing) const;
  [[nodiscard]] ScreenScore onScreen(const Framing& framing, const Maps& maps) const;

  const SearchProblem& problem_;
  const ShadedScene& mesh_;
  ThreadPool& pool_;
  std::vector<Truth> truths_;
};

}  // namespace impostor
