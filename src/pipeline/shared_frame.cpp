#include "pipeline/shared_frame.h"

#include <deque>

#include "bake/shade.h"
#include "options/settings_json.h"
#include "pipeline/bake_job.h"
#include "pipeline/baked_model.h"
#include "scene/extent.h"

namespace impostor {
namespace {

BakeSettings settingsOfMember(const ListedJob* member) {
  return aboutFile(member->model, [&] {
    member->values.refuse({"frame-from"}, "jobs that are in no group");
    return parseSettings(member->values);
  });
}

Model importMember(const ListedJob* member, const MapSet& maps, ThreadPool& pool) {
  ImportOptions options = settingsOfMember(member).import;
  options.textures = texturesFor(maps);
  Warnings repeatedByTheBake;
  return importModel(member->model, options, pool, repeatedByTheBake);
}

void checkMembersAgree(const std::vector<const ListedJob*>& members, const BakeSettings& first) {
  for (const ListedJob* member : members) {
    const BakeSettings other = settingsOfMember(member);
    const char* difference =
        other.tiling != first.tiling || other.pivot != first.pivot
            ? "its layout, tile, padding, fit or pivot differs"
        : other.optimize != first.optimize || (first.optimize && other.quality != first.quality)
            ? "how it is optimised or gated differs"
            : nullptr;
    if (difference != nullptr)
      throw Error(code::kUsage, fmt::format("{} from the rest of its group", difference),
                  "make them the same", member->model);
  }
}

Framing frameGeometry(const std::vector<const ListedJob*>& members, const BakeSettings& first,
                      ThreadPool& pool) {
  Box box;
  std::optional<glm::dvec3> pivot;
  for (const ListedJob* member : members) {
    const Model model = importMember(member, {}, pool);
    box.add({model.bounds.min, model.bounds.max});
    if (!pivot) pivot = pivotOf(model.scene, model.bounds, first.pivot);
  }

  Sphere frame{box.center(), 0};
  std::vector<Box> extents(first.tiling.layout.viewCount());
  for (const ListedJob* member : members) {
    const Model model = importMember(member, {}, pool);
    frame.radius = std::max(frame.radius, reachFrom(model.scene, frame.center));
    if (first.tiling.fit == FrameFit::Tight)
      addExtentsInViews(model.scene, first.tiling.layout, frame.center, extents, pool);
  }
  if (first.pivot.kind == PivotKind::Center) pivot = frame.center;
  return {first.tiling, frame, pivot.value_or(frame.center), frameViews(first.tiling, frame, extents)};
}

std::string hashOfGroup(const std::vector<const ListedJob*>& members) {
  std::string text;
  for (const ListedJob* member : members) {
    const BakeSettings settings = settingsOfMember(member);
    text += formatSettings(recordSettings(settings, member->model, "")) +
            hashOfModel(member->model, settings.import);
  }
  return contentHash(asBytes(text));
}

Framing optimizeTogether(const std::vector<const ListedJob*>& members, const BakeSettings& first,
                         const OptimizeSettings& optimize, ThreadPool& pool) {
  SearchProblem problem{
      {}, frameGeometry(members, first, pool), optimize, first.quality, first.samples, first.maps};
  std::deque<Model> models;
  std::deque<ShadedScene> meshes;
  for (const ListedJob* member : members) {
    Model& model = models.emplace_back(importMember(member, problem.drawnMaps(), pool));
    problem.meshes.push_back(
        &meshes.emplace_back(model.scene, model.bounds, resolveRenderer(first.renderer), pool));
    model.scene.images.clear();
  }
  problem.maps = problem.drawnMaps();
  return aboutFile(members.front()->model, [&] { return optimizeAtlas(problem, pool, {}).framing; });
}

}  // namespace

SharedFrame frameTogether(const std::vector<const ListedJob*>& members, bool force, ThreadPool& pool) {
  const BakeSettings first = settingsOfMember(members.front());
  checkMembersAgree(members, first);
  if (!first.optimize) return {frameGeometry(members, first, pool), {}};
  const std::string hash = hashOfGroup(members);
  for (const ListedJob* member : members) {
    const std::optional<Manifest> earlier = force ? std::nullopt : trustedManifest(member->manifest);
    if (earlier && earlier->groupHash == hash) return {earlier->framing, hash};
  }
  return {optimizeTogether(members, first, *first.optimize, pool), hash};
}

}  // namespace impostor
