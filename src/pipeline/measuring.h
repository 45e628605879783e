// Sets an impostor beside its mesh, for `check` and for a bake's gates.
#pragma once

#include "options/quality_settings.h"

namespace impostor {

class Comparison {
 public:
  // A master stands for its default export. If it has none, as when its tiles cannot grow, there is no figure
  // on screen, and a gate on one throws the reason.
  Comparison(const ShadedScene& mesh, const RuntimeAtlas& atlas, const QualitySettings& quality,
             ThreadPool& pool);

  [[nodiscard]] const Subjects& subjects() const { return subjects_; }

 private:
  std::optional<RuntimeAtlas> exported_;
  Subjects subjects_;
};

}  // namespace impostor
