#include "pipeline/batch_inputs.h"

#include "options/settings.h"
#include "pipeline/bake_job.h"
#include "scene/extent.h"

namespace impostor {
namespace {

BakeSettings settingsOfMember(const ListedJob& job) {
  return aboutFile(job.model, [&] {
    job.values.refuse({"frame-from", "optimize"}, "jobs that are in no group");
    BakeSettings settings = parseSettings(job.values);
    settings.import.textures = {};  // Only the geometry counts here.
    return settings;
  });
}

template <class Visit>
void forEachModel(const std::vector<const ListedJob*>& jobs, ThreadPool& pool, Visit visit) {
  for (const ListedJob* job : jobs) {
    Warnings repeatedByTheBake;
    visit(importModel(job->model, settingsOfMember(*job).import, pool, repeatedByTheBake));
  }
}

}  // namespace

Framing frameTogether(const std::vector<const ListedJob*>& jobs, ThreadPool& pool) {
  const BakeSettings first = settingsOfMember(*jobs.front());
  for (const ListedJob* job : jobs) {
    if (const BakeSettings other = settingsOfMember(*job);
        other.tiling == first.tiling && other.pivot == first.pivot)
      continue;
    throw Error(code::kUsage, "its layout, tile, padding, fit or pivot differs from the rest of its group",
                "make them the same", job->model);
  }

  Box box;
  std::optional<glm::dvec3> pivot;
  forEachModel(jobs, pool, [&](const Model& model) {
    box.add({model.bounds.min, model.bounds.max});
    if (!pivot) pivot = pivotOf(model.scene, model.bounds, first.pivot);
  });

  Sphere frame{box.center(), 0};
  std::vector<Box> extents(first.tiling.layout.viewCount());
  forEachModel(jobs, pool, [&](const Model& model) {
    frame.radius = std::max(frame.radius, reachFrom(model.scene, frame.center));
    if (first.tiling.fit != FrameFit::Tight) return;
    for (size_t view = 0;
         const Box& extent : extentsInViews(model.scene, first.tiling.layout, frame.center, pool))
      extents[view++].add(extent);
  });
  if (first.pivot.kind == PivotKind::Center) pivot = frame.center;
  return {first.tiling, frame, pivot.value_or(frame.center), frameViews(first.tiling, frame, extents)};
}

}  // namespace impostor
