#include "cli/job_sources.h"
#include "cli/pack.h"
#include "cli/report.h"
#include "pack/level_job.h"

namespace impostor {
namespace {

JobList jobsOfPlacedModels(const std::vector<FoundModel>& models, const PackOptions& own,
                           const JobRules& rules, const Invocation& call) {
  std::vector<FoundModel> placed;
  std::vector<Path> others;
  for (const FoundModel& model : models) {
    if (model.instances) {
      placed.push_back(model);
    } else {
      others.push_back(model.path);
    }
  }
  if (others.empty()) return jobsForModels(sourceOf(call), placed, own.bakes(), rules);
  const std::string remedy = fmt::format("list a model's places in a file such as {}, under the header x,y,z",
                                         inQuotes(textOf(Path(others[0]).replace_extension(".csv"))));
  if (placed.empty())
    throw Error(code::kNothingVisible, "no model has a CSV file of placements beside it",
                remedy + ", or run `impostor pack` and place them yourself", sourceOf(call));
  call.warnings.push_back({code::kModelsLeftOut, "left out for want of placements: " + someOf(others), remedy,
                           textOf(sourceOf(call))});
  return jobsForModels(sourceOf(call), placed, own.bakes(), rules);
}

LevelSource readLevel(const PackOptions& own, const JobRules& rules, const Invocation& call,
                      ThreadPool& pool) {
  if (namesJobList(call)) return levelOfJobs(own.jobsOfList(call.arguments[0], rules), call.warnings);
  const std::vector<FoundModel> models = modelsOf(call);
  if (models[0].path == sourceOf(call) && !models[0].instances)
    return levelOfScene(models[0].path, rules, own.bakes(), pool, call.warnings);
  return levelOfJobs(jobsOfPlacedModels(models, own, rules, call), call.warnings);
}

void runLevelCommand(PackOptions& own, const OptionGroups& rows, const Invocation& call) {
  settlePack(own, "level", call);
  ThreadPool pool = call.startThreads();
  const LevelSource level = readLevel(own, jobRulesOf(call, rows, SettingsUse::JobWithinBudget), call, pool);
  if (!own.budget) {
    own.budget = usualBudgetOf(level.list);
    call.warnings.push_back({code::kBudgetChosen,
                             fmt::format("its textures get a budget of {}MB", *own.budget / 1'000'000),
                             "to choose another, give --budget", textOf(level.list.source)});
  }
  call.report.update(
      {{"instances", level.placements.size()}, {"budget", *own.budget}, {"leftOut", toJson(level.leftOut)}});
  packAndReport(level.list, {own, call.run.shard, call.run, call.run.force, &level.placements}, pool, call);
}

}  // namespace

Command levelCommand(RunOptions& run) {
  const auto own = std::make_shared<PackOptions>();
  own->writesNearMeshes = own->settings.runtime.addsFarMips = true;
  OptionGroups options = own->rows(run);
  for (Option& option : options.back().options) {
    if (option.key == "budget") option.byDefault = "by the number of assets";
    if (option.key == "name") option.byDefault = "the source's, else level";
    if (option.key == "near-meshes") option.byDefault = "on";
    if (option.key == "near-size") option.byDefault = "8 times the switch, and at least 512";
  }
  options.back().options.push_back(
      {"no-near-meshes", flag(own->writesNearMeshes, false), "Draw impostors however near the camera comes"});
  return {"level",
          "Turn a scene, or models and their placements, into a level that draws itself",
          {{"SOURCE",
            "A scene in a model file; a folder, or models, each with a CSV file beside it; or a list "
            "of jobs with instances, or - to read one from standard input",
            true}},
          withJobKeys(options),
          {"impostor level town.glb -o web/world --for threejs",
           "impostor level forest -o game/world --for godot4 --budget 16MB"},
          [own, options](const Invocation& call) { runLevelCommand(*own, options, call); },
          "A bake's options apply to every asset, and override a job's own. [Levels](levels.md) describes "
          "how objects are found and drawn.",
          {"output", "for", "budget", "include", "exclude", "texture-path"}};
}

}  // namespace impostor
