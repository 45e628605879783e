#include "options/job_list.h"

#include "base/json.h"
#include "base/limits.h"
#include "base/text.h"
#include "options/settings.h"
#include "options/settings_json.h"

namespace impostor {
namespace {

OptionGroups keysWith(const OptionGroups& more) {
  OptionGroups groups = unbound(more);
  groups.insert(groups.end(), settingsKeys().begin(), settingsKeys().end());
  return groups;
}

void parseJobSettings(const OptionValues& own, const JobRules& rules, ListedJob& job) {
  const OptionValues& values = job.given;
  try {
    if (!job.group.empty() && values.contains("frame-from"))
      throw usageError("--frame-from applies only with jobs that are in no group", "leave it out");
    job.settings = parseSettings(rules.flags.empty() ? own : overridden(own, rules.flags), rules.use);
  } catch (const Error& error) {
    job.fault = error.diagnostic;
    if (job.fault->file.empty()) job.fault->file = textOf(job.model);
    // What it would read is still spared.
    if (values.contains("root")) job.settings.import.root = values.at("root")[0];
    if (values.contains("frame-from")) job.settings.frameFrom = values.at("frame-from")[0];
  }
}

ListedJob jobOf(const OptionValues& own, const JobRules& rules) {
  OptionValues values = own;
  for (const auto& [key, texts] : rules.flags) values[key] = texts;
  ListedJob listed;
  listed.given = values;
  applyOptions(jobOptions(listed), values);
  if (values.contains("frames") && !values.contains("animation"))
    throw usageError("--frames applies only with --animation", "leave it out");
  if (values.contains("frames") && values.contains("time"))
    throw usageError("--time applies only with a job without frames", "leave it out");
  listed.manifest = manifestPathFor(values["output"][0]);
  parseJobSettings(own, rules, listed);
  listed.settings.import.mayShowNothing = listed.frames > 1;
  return listed;
}

class ListReader {
 public:
  ListReader(const JobRules& rules, JobList& list)
      : folder_(list.source.parent_path()), rules_(rules), list_(list) {}

  void read(const Json& document) {
    if (!document.contains("jobs") || !document["jobs"].is_array()) {
      throw usageError("there is no list of jobs",
                       R"(write it like {"jobs": [{"model": "oak.glb", "output": "out/oak.json"}]})");
    }
    for (const auto& [key, value] : document.items()) {
      if (key == "jobs" || key == "defaults" || key == "$schema") continue;
      throw usageError("unknown key " + inQuotes(key), suggestNearest(key, {"defaults", "jobs"}));
    }
    OptionValues defaults;
    ListedJob any;
    if (document.contains("defaults"))
      apply(document["defaults"], keysWith({jobOptions(any)[0]}), "defaults.", defaults);
    const OptionGroups jobKeys = keysWith(jobOptions(any));
    for (const Json& job : document["jobs"]) {
      try {
        list_.jobs.push_back(readJob(job, jobKeys, defaults, document));
      } catch (Error& error) {
        const bool hasModel = job.contains("model") && job["model"].is_string();
        nameJob(list_.jobs.size(), hasModel ? job["model"].get<std::string>() : "", error.diagnostic);
        throw;
      }
    }
  }

 private:
  ListedJob readJob(const Json& job, const OptionGroups& keys, OptionValues values, const Json& document) {
    const std::string place = fmt::format("jobs[{}].", list_.jobs.size());
    apply(job, keys, place, values);
    for (const char* key : {"model", "output"}) {
      if (!values.contains(key))
        throw usageError(place + key + " is missing", "give each job a model and an output");
    }
    ListedJob listed = jobOf(values, rules_);
    if (job.contains("exports")) {
      listed.exports = readExports(job["exports"], listed.manifest, place);
    } else if (document.contains("defaults") && document["defaults"].contains("exports")) {
      listed.exports = readExports(document["defaults"]["exports"], listed.manifest, "defaults.");
    }
    for (ExportTask& task : listed.exports) {
      if (!task.root) task.root = listed.settings.import.root;
    }
    return listed;
  }

  [[nodiscard]] std::vector<ExportTask> readExports(const Json& list, const Path& bake,
                                                    const std::string& owner) const {
    if (!list.is_array() && !list.is_null())
      throw usageError(owner + "exports is not a list",
                       R"(write it like [{"output": "web", "for": "threejs"}])");
    std::vector<ExportTask> exports;
    for (const Json& object : list) {
      const std::string place = fmt::format("{}exports[{}]", owner, exports.size());
      ExportTask& task = exports.emplace_back();
      const OptionGroups rows{exportOptions(task), {"", {{"output", path(task.folder, ""), ""}}}};
      OptionValues values;
      readOptions(object, rows, folder_, place + ".", values);
      if (!values.contains("output"))
        throw usageError(place + ".output is missing", "give each export a folder");
      try {
        applyOptions(rows, values);
        settleExport(task, values, bake, task.folder);
      } catch (const Error& error) {
        throw usageError(fmt::format("{}: {}", place, error.diagnostic.cause), error.diagnostic.remedy);
      }
    }
    return exports;
  }

  // An object's own keys override the settings file that it names.
  void apply(Json object, const OptionGroups& known, const std::string& place, OptionValues& values) {
    if (object.is_object()) object.erase("exports");
    OptionValues own;
    readOptions(object, known, folder_, place, own);
    if (own.contains("settings")) list_.files.push_back(readSettingsFile(own["settings"][0], values));
    readOptions(object, known, folder_, place, values);
  }

  Path folder_;
  const JobRules& rules_;
  JobList& list_;
};

}  // namespace

OptionGroups jobOptions(ListedJob& job) {
  return {
      {"",
       {{"settings",
         {ValueType::File, ""},
         "A settings file or a manifest, which the keys beside it override"},
        {"exports",
         {ValueType::Text, ""},
         "The options of `impostor export`. A job's list replaces the default one"},
        {"weight", number(job.weight, "W", 1e-6, 1e6),
         "How much its quality counts in a budget; in a level it follows from its use"},
        {"frames", integer(job.frames, "N", 1, limit::kFrames), "Poses, evenly through its animation"}}},
      {"",
       {{"model", path(job.model, ""), "The model"},
        {"output", path(job.manifest, ""), "The manifest"},
        {"instances", path(job.instances, ""), "For `impostor level`, a CSV file of its placements"},
        {"group", words(job.group, ""), "Jobs with the same group share one frame, fitted to them all"}}}};
}

ListedJob frameOf(ListedJob job, int frame) {
  if (frame == 0) return job;
  job.manifest.replace_extension(fmt::format(".frame{}.json", frame));
  for (ExportTask& task : job.exports) {
    task.bake = job.manifest;
    task.settings.name += fmt::format(".frame{}", frame);
  }
  return job;
}

void nameJob(size_t index, const Path& model, Diagnostic& diagnostic) {
  const bool namesModel = model.empty() || diagnostic.file == textOf(model);
  diagnostic.cause +=
      fmt::format(" (in jobs[{}]{})", index, namesModel ? "" : ", of " + inQuotes(textOf(model)));
}

JobList readJobList(const Path& path, const JobRules& rules) {
  const bool isPiped = path == kStandardInput;
  return aboutFile(isPiped ? "standard input" : path, [&] {
    const Bytes file = isPiped ? readStandardInput() : readFile(path);
    JobList list;
    if (!isPiped) list = {path, {}, {{path, contentHash(file)}}};
    std::ranges::copy(rules.files, std::back_inserter(list.files));
    ListReader(rules, list).read(parseJson(asText(file), code::kUsage));
    return list;
  });
}

JobList jobsForModels(const Path& source, const std::vector<FoundModel>& models, const Path& folder,
                      const JobRules& rules) {
  JobList list{source, {}, rules.files};
  for (const FoundModel& model : models) {
    // Its textures may have the very names of a bake's maps.
    if (os::canonical(os::absolute(model.path).parent_path()) == os::canonical(folder))
      throw Error(code::kOutputIsInput, "holds the models, so their bakes cannot go there",
                  "give the bakes a folder of their own", folder);
    ListedJob& job = list.jobs.emplace_back(jobOf(
        {{"model", {textOf(model.path)}}, {"output", {textOf(folder / (model.name + ".json"))}}}, rules));
    job.instances = model.instances;
    job.mayHoldSeveralAssets = true;
    if (const std::optional<Path> theirs = fileInTheWayOfBake(job.manifest))
      job.fault = {code::kOutputIsInput, "is not part of a bake, and a model's bake would replace it",
                   "move it away, or bake into another folder", textOf(*theirs)};
  }
  return list;
}

}  // namespace impostor
