#include "cli/command.h"
#include "cli/pack.h"
#include "cli/report.h"
#include "pack/level_job.h"

namespace impostor {
namespace {

struct LevelOptions : PackTask {
  std::optional<Path> bakeFolder;
};

// A bake's, but for those that place the model, and those whose names a pack's own options have.
OptionGroups settingsOfAssets() {
  OptionGroups groups = settingsKeys();
  for (OptionGroup& group : groups) {
    std::erase_if(group.options, [](const Option& option) {
      return std::ranges::count(std::array{"frame-from", "node-space", "mode", "alpha-cutoff"}, option.key) >
             0;
    });
  }
  return groups;
}

void runLevelCommand(LevelOptions& own, const Invocation& call) {
  settleExport(own, call.given, call.arguments[0], call.output());
  if (own.bakeFolder && extensionOf(call.arguments[0]) == ".json")
    throw usageError("--bakes applies only with a scene", "leave it out, since each job has its output");
  OptionValues flags = call.given;
  std::erase_if(flags, [rows = settingsOfAssets()](const auto& entry) {
    return findOption(rows, entry.first) == nullptr;
  });
  ThreadPool pool = call.startThreads();
  // Engines and bundlers leave a hidden folder alone.
  const Path bakeFolder = own.bakeFolder.value_or(own.folder / fmt::format(".{}.bakes", own.settings.name));
  const LevelSource level = readLevelSource(call.arguments[0], flags, bakeFolder, pool, call.warnings);
  if (!own.budget) {
    own.budget = usualBudgetOf(level.list);
    call.warnings.push_back({code::kBudgetChosen,
                             fmt::format("its textures get a budget of {}MB", *own.budget / 1'000'000),
                             "to choose another, give --budget", call.arguments[0]});
  }
  call.report.update(
      {{"instances", level.placements.size()}, {"budget", *own.budget}, {"leftOut", toJson(level.leftOut)}});
  packAndReport(level.list, {own, call.run.shard, call.run, call.run.force, &level.placements}, pool, call);
}

}  // namespace

Command levelCommand(RunOptions& run) {
  const auto own = std::make_shared<LevelOptions>();
  own->writesNearMeshes = own->settings.runtime.addsFarMips = true;
  OptionGroups options{run.rows({run.outputRow("DIR", "The folder to write to"),
                                 {"bakes",
                                  path(own->bakeFolder, "DIR"),
                                  "Where a scene's bakes are kept between runs",
                                  {},
                                  "DIR/.NAME.bakes"}},
                                {"shard", "force", "depfile", "keep-unchanged", "jobs", "json"}),
                       packOptions(*own)};
  for (Option& option : options.back().options) {
    if (option.key == "budget") option.byDefault = "by the number of assets";
    if (option.key == "name") option.byDefault = "the source's";
    if (option.key == "near-meshes") option.byDefault = "on";
    if (option.key == "near-size") option.byDefault = "8 times the switch, and at least 512";
  }
  options.back().options.push_back(
      {"no-near-meshes", flag(own->writesNearMeshes, false), "Draw impostors however near the camera comes"});
  std::ranges::copy(settingsOfAssets(), std::back_inserter(options));
  return {"level",
          "Turn a scene, or models and their placements, into a level that draws itself",
          {{"SOURCE", "A scene in a model file, or a .json list of jobs whose instances name CSV files"}},
          options,
          {"impostor level town.glb -o web/world --for threejs",
           "impostor level forest.json -o game/world --for godot4 --budget 16MB"},
          [own](const Invocation& call) { runLevelCommand(*own, call); },
          "A bake's options apply to every asset, and override a job's own. [Levels](levels.md) describes "
          "how objects are found and drawn.",
          {"output", "for", "budget", "include", "exclude", "texture-path"}};
}

}  // namespace impostor
