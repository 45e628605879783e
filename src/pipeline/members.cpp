#include "pipeline/members.h"

#include "import/scene_builder.h"
#include "options/settings_json.h"
#include "pipeline/baked_model.h"
#include "scene/extent.h"

namespace impostor {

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

Members framesOf(const ListedJob& job, ThreadPool& pool) {
  if (job.frames == 1) return {job};
  const double seconds = aboutFile(job.model, [&] {
    ImportOptions options = parseImportOptions(job.values);
    options.textures = {};
    options.measuresAnimations = true;
    Warnings repeatedByTheBake;
    const Contents contents = importModel(job.model, options, pool, repeatedByTheBake).contents;
    return contents.animationSeconds[choose(options.animation.value_or(""), contents.animations, "animation")]
        .value_or(0);
  });
  Members frames;
  for (int frame = 0; frame < job.frames; ++frame) frames.push_back(frameOf(job, frame, seconds));
  return frames;
}

Members membersOf(const JobList& list, const std::vector<size_t>& group, ThreadPool& pool) {
  Members members;
  for (const size_t index : group)
    std::ranges::move(framesOf(list.jobs[index], pool), std::back_inserter(members));
  return members;
}

BakeSettings settingsOfMember(const ListedJob& member) {
  return aboutFile(member.model, [&] {
    if (!member.group.empty()) member.values.refuse({"frame-from"}, "jobs that are in no group");
    return settingsOf(member);
  });
}

Model importMember(const ListedJob& member, const MapChoice& maps, ThreadPool& pool) {
  ImportOptions options = settingsOfMember(member).import;
  maps.chooseTextures(options);
  Warnings repeatedByTheBake;
  return importModel(member.model, options, pool, repeatedByTheBake);
}

void checkMembersAgree(const Members& members, const BakeSettings& first) {
  for (const ListedJob& member : members) {
    const BakeSettings other = settingsOfMember(member);
    const char* difference =
        other.tiling != first.tiling || other.pivot != first.pivot
            ? "its layout, tile, padding, fit or pivot differs"
        : other.optimize != first.optimize ||
                (first.optimize && (other.quality != first.quality ||
                                    other.maps.listed[Map::Normal] != first.maps.listed[Map::Normal] ||
                                    other.maps.listed[Map::Depth] != first.maps.listed[Map::Depth]))
            ? "how it is optimised or gated, or whether it has normals and depth, differs"
            : nullptr;
    if (difference != nullptr)
      throw Error(code::kUsage, fmt::format("{} from the rest of its group", difference),
                  "make them the same", member.model);
  }
}

Framing frameGeometry(const Members& members, const BakeSettings& first, ThreadPool& pool) {
  if (first.framing) return *first.framing;
  Box box;
  std::optional<glm::dvec3> pivot;
  for (const ListedJob& member : members) {
    const Model model = importMember(member, {}, pool);
    box.add({model.bounds.min, model.bounds.max});
    if (!pivot) pivot = pivotOf(model.scene, model.bounds, first.pivot);
  }

  Sphere frame{box.center(), 0};
  std::vector<Box> extents(first.tiling.layout.viewCount());
  for (const ListedJob& member : members) {
    const Model model = importMember(member, {}, pool);
    frame.radius = std::max(frame.radius, reachFrom(model.scene, frame.center));
    if (first.tiling.fit == FrameFit::Tight)
      addExtentsInViews(model.scene, first.tiling.layout, frame.center, extents, pool);
  }
  if (first.pivot.kind == PivotKind::Center) pivot = frame.center;
  return {first.tiling, frame, pivot.value_or(frame.center), frameViews(first.tiling, frame, extents)};
}

std::string hashOfGroup(const Members& members) {
  std::string text;
  for (const ListedJob& member : members) {
    const BakeSettings settings = settingsOfMember(member);
    text += formatSettings(recordSettings(settings, member.model, "")) +
            hashOfModel(member.model, settings.import);
  }
  return contentHash(asBytes(text));
}

LoadedMembers::LoadedMembers(const Members& members, const BakeSettings& first,
                             const OptimizeSettings& optimize, Framing start, ThreadPool& pool)
    : problem{{}, std::move(start), optimize, first.quality, first.samples, first.maps.listed} {
  problem.maps = problem.drawnMaps();
  for (const ListedJob& member : members) {
    Model& model = models_.emplace_back(importMember(member, {problem.maps}, pool));
    problem.meshes.push_back(
        &meshes_.emplace_back(model.scene, model.bounds, resolveRenderer(first.renderer), pool));
    model.scene.images.clear();
  }
}

}  // namespace impostor
