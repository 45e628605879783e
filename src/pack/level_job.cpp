#include "pack/level_job.h"

#include "base/limits.h"
#include "base/text.h"
#include "jobs/baked_model.h"
#include "jobs/group.h"
#include "level/read_csv.h"
#include "level/scene_assets.h"

namespace impostor {
namespace {

// The usual views hold no underside, which shows once an instance leans by more than this.
void addViewsFromBelow(LevelSource& level) {
  constexpr float kCosineOfMostLean = 0.7F;
  std::vector<ListedJob>& jobs = level.list.jobs;
  std::vector<bool> tumbles(jobs.size());
  for (const Placement& placement : level.placements) {
    if (placement.axes[1].y < kCosineOfMostLean * glm::length(placement.axes[1]))
      tumbles[placement.asset] = true;
  }
  const auto mayChooseLayout = [&](size_t asset) {
    return !jobs[asset].given.contains("layout") && !jobs[asset].settings.framing;
  };
  // The jobs of a group share their layout.
  for (const std::vector<size_t>& group : groupsOf(level.list)) {
    if (std::ranges::none_of(group, [&](size_t asset) -> bool { return tumbles[asset]; }) ||
        !std::ranges::all_of(group, mayChooseLayout))
      continue;
    for (const size_t asset : group) {
      BakeSettings& settings = jobs[asset].settings;
      settings.tiling.layout.type = LayoutType::Oct;
      if (!settings.quality.elevations) settings.quality.elevations = Elevations(-90, 90);
    }
  }
}

}  // namespace

LevelSource levelOfScene(const Path& scene, const JobRules& rules, const Path& bakeFolder, ThreadPool& pool,
                         Warnings& warnings) {
  for (const char* key : {"frame-from", "node-space", "frames"}) {
    if (rules.flags.contains(key))
      throw Error(code::kUsage,
                  fmt::format("{} applies only with a job list or a folder, and not a scene", key),
                  "leave it out of the flags and of any settings file", scene);
  }
  ListedJob job{.model = scene, .settings = parseSettings(rules.flags, rules.use), .given = rules.flags};
  applyOptions(jobOptions(job), rules.flags);
  // Objects are told apart by how they bake, so glass counts as coverage here.
  SceneAssets found =
      findSceneAssets(scene, nearMeshSource(scene, job.settings, false).options, pool, warnings);
  // The objects are chosen, so another choice of them leaves each one's bake as it is.
  for (const char* key : {"include", "exclude", "all-nodes"}) job.given.erase(key);
  job.settings = parseSettings(job.given, rules.use);
  LevelSource level{
      {scene, {}, std::move(found.files)}, std::move(found.placements), std::move(found.leftOut)};
  std::ranges::copy(rules.files, std::back_inserter(level.list.files));
  std::set<std::string> taken;
  for (const SceneAssets::Asset& asset : found.assets) {
    job.manifest = bakeFolder / (uniqueFileName(asset.name.empty() ? "asset" : asset.name, taken) + ".json");
    job.settings.import.object = asset.object;
    level.list.jobs.push_back(job);
  }
  addViewsFromBelow(level);
  return level;
}

LevelSource levelOfJobs(JobList list, Warnings& warnings) {
  LevelSource level{std::move(list), {}, {}};
  aboutFile(level.list.source, [&] {
    limit::kPackSlots.check(level.list.jobs.size());
    for (uint16_t asset = 0; const ListedJob& job : level.list.jobs) {
      if (!job.instances)
        throw usageError(fmt::format("jobs[{}].instances is missing", asset),
                         "name a CSV file of its placements, or run `impostor pack`");
      level.list.files.push_back(readPlacements(*job.instances, asset++, level.placements, warnings));
    }
    if (level.placements.empty())
      throw Error(code::kNothingVisible, "places nothing", "add rows to its CSV files");
  });
  addViewsFromBelow(level);
  return level;
}

// A quarter of a default export for each, which docs/packs.md shows to cost about 0.6 dB. The more
// assets a level has, the less of the screen each fills, so past 16 it grows with their square root.
uint64_t usualBudgetOf(const JobList& list) {
  constexpr double kMegabytesEach = 1.5;
  constexpr double kLeastMegabytes = 4;
  double slots = 0;
  for (const ListedJob& job : list.jobs) slots += job.frames;
  const double megabytes = kMegabytesEach * std::min(slots, std::sqrt(16 * slots));
  return static_cast<uint64_t>(std::ceil(std::max(megabytes, kLeastMegabytes))) * 1'000'000;
}

}  // namespace impostor
