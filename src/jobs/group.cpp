#include "jobs/group.h"

#include <deque>

#include "atlas/manifest_json.h"
#include "import/scene_builder.h"
#include "optimize/optimize.h"
#include "scene/extent.h"

namespace impostor {
namespace {

void checkAgrees(const ListedJob& member, const BakeSettings& first) {
  const BakeSettings& own = member.settings;
  const auto require = [&](bool holds, const char* what) {
    if (!holds)
      throw Error(code::kUsage, fmt::format("{} differs from the rest of its group", what),
                  "make them the same", member.model);
  };
  require(own.tiling == first.tiling && own.pivot == first.pivot, "its layout, tile, padding, fit or pivot");
  const bool hasSameMaps = own.maps.listed[Map::Normal] == first.maps.listed[Map::Normal] &&
                           own.maps.listed[Map::Depth] == first.maps.listed[Map::Depth];
  require(
      own.optimizes == first.optimizes &&
          (!own.optimizes || (own.optimize == first.optimize && own.quality == first.quality && hasSameMaps)),
      "how it is optimised or gated, or whether it has normals and depth,");
}

}  // namespace

std::vector<std::vector<size_t>> groupsOf(const JobList& list) {
  std::vector<std::vector<size_t>> groups;
  std::map<std::string, size_t> named;
  for (size_t index = 0; const ListedJob& job : list.jobs) {
    const size_t group =
        job.group.empty() ? groups.size() : named.try_emplace(job.group, groups.size()).first->second;
    groups.resize(std::max(groups.size(), group + 1));
    groups[group].push_back(index++);
  }
  return groups;
}

std::vector<ListedJob> framesOf(const ListedJob& job, ModelStore& models) {
  if (job.fault) throw Error(*job.fault);
  if (job.frames == 1) return {job};
  ImportOptions options = job.settings.import;
  options.textures = {};
  options.measuresAnimations = true;
  Warnings repeatedByTheBake;
  const Contents contents = models.import({job.model, options}, repeatedByTheBake).contents;
  const glm::dvec2 span =
      contents.animationSpans[choose(options.animation.value_or(""), contents.animations, "animation")]
          .value_or(glm::dvec2(0));
  std::vector<ListedJob> frames;
  for (int frame = 0; frame < job.frames; ++frame) {
    ListedJob& own = frames.emplace_back(frameOf(job, frame));
    own.frames = 1;
    own.settings.import.time = span[0] + (span[1] - span[0]) * frame / job.frames;
  }
  return frames;
}

Group::Group(const JobList& list, const std::vector<size_t>& jobs, ModelStore& models, ThreadPool& pool)
    : models_(models), pool_(pool) {
  for (const size_t index : jobs) {
    std::ranges::move(framesOf(list.jobs[index], models), std::back_inserter(members_));
    jobOfMember_.resize(members_.size(), sources_.size());
    sources_.push_back({list.jobs[index].model, list.jobs[index].settings.import});
  }
  std::string recipe = settings().framing ? describeFraming(settings().framing.value_or(Framing())) : "";
  for (const ListedJob& member : members_) {
    checkAgrees(member, settings());
    recipe += recordSettings(member.settings, member.model, "");
  }
  stamp_ = {contentHash(asBytes(recipe)), std::vector<FilesAsRead>(jobs.size())};
}

bool Group::isCurrent(const Stamp& stamp) {
  return models_.filesIfCurrent(stamp, stamp_.recipe, sources_).has_value();
}

Model Group::import(size_t member, const MapChoice& maps) {
  ModelSource source{members_[member].model, members_[member].settings.import};
  maps.chooseTextures(source.options);
  Warnings repeatedByTheBake;
  Model model = models_.import(source, repeatedByTheBake);
  noteFiles(model, stamp_.models[jobOfMember_[member]]);
  return model;
}

Model Group::import(size_t member) {
  return import(member, members_[member].settings.maps);
}

Framing Group::frameGeometry(const Tiling& tiling) {
  const BakeSettings& first = settings();
  std::optional<glm::dvec3> pivot;
  // One job's bake needs the same import. Of several, another shard may bake the rest, so their textures are
  // left unread.
  const auto forEachModel = [&](const auto& visit) {
    for (size_t member = 0; member < members_.size(); ++member) {
      if (first.framing && pivot) return;  // It was only to see that there is something to bake.
      const Model model = sources_.size() == 1 ? import(member) : import(member, {});
      if (!model.scene.instances.empty()) visit(model);
    }
  };
  Box box;
  forEachModel([&](const Model& model) {
    box.add({model.bounds.min, model.bounds.max});
    if (!pivot) pivot = pivotOf(model.scene, model.bounds, first.pivot);
  });
  if (!pivot)
    throw Error(code::kNothingVisible, "no frame has triangles to bake",
                "choose another --animation or --node", members_.front().model);
  if (first.framing) return *first.framing;
  Sphere frame{box.center(), 0};
  std::vector<Box> extents(tiling.layout.viewCount());
  forEachModel([&](const Model& model) {
    frame.radius = std::max(frame.radius, reachFrom(model.scene, frame.center));
    if (tiling.fit == FrameFit::Tight)
      addExtentsInViews(model.scene, tiling.layout, frame.center, extents, pool_);
  });
  return {tiling, frame, first.pivot.kind == PivotKind::Center ? frame.center : *pivot,
          frameViews(tiling, frame, extents)};
}

SharedFrame Group::frameTogether(bool force) {
  const std::optional<Tiling>& chosen = members_.front().tiling;
  if (!settings().optimizes || settings().framing) return {frameGeometry(settings().tiling), {}};
  if (chosen) stamp_.recipe = contentHash(asBytes(stamp_.recipe + describeTiling(*chosen)));
  for (const ListedJob& member : members_) {
    const std::optional<Json> json = force ? std::nullopt : readIfIntact(member.manifest);
    if (!json || !isCurrent(readStamp({*json, ""}, "frameStamp"))) continue;
    const Manifest earlier = readBake({*json, ""});
    return {earlier.framing, earlier.frameStamp};
  }
  Framing framing = frameGeometry(chosen.value_or(settings().tiling));
  if (!chosen)
    withMeshes(framing, members_.size(),
               [&](const SearchProblem& problem) { framing = optimizeFraming(problem, pool_, {}); });
  return {framing, stamp_};
}

void Group::withMeshes(const Framing& start, size_t most,
                       const std::function<void(const SearchProblem&)>& search) {
  const BakeSettings& first = settings();
  SearchProblem problem{
      {}, start, first.optimize, first.quality, first.samples, first.maps.listed, first.framing.has_value()};
  problem.maps = problem.drawnMaps();
  std::deque<Model> models;
  std::deque<ShadedScene> meshes;
  const size_t count = std::min(most, members_.size());
  for (size_t index = 0; index < count; ++index) {
    // From the end, since a clip that grows from nothing is empty at its start.
    Model& model =
        models.emplace_back(import(members_.size() - 1 - (count - 1 - index) * members_.size() / count));
    if (model.scene.instances.empty()) continue;
    settleMaps({problem.maps}, model.scene);
    problem.meshes.push_back(
        &meshes.emplace_back(model.scene, model.bounds, resolveRenderer(first.renderer), pool_));
    model.scene.images.clear();
  }
  if (problem.meshes.empty()) return withMeshes(start, members_.size(), search);
  aboutFile(members_.front().model, [&] { search(problem); });
}

}  // namespace impostor
