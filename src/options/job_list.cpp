#include "options/job_list.h"

#include "base/json.h"
#include "base/limits.h"
#include "base/text.h"
#include "options/settings.h"
#include "options/settings_json.h"

namespace impostor {
namespace {

using Type = Option::Type;

OptionGroups keysWith(std::vector<Option> more) {
  OptionGroups groups = settingsOptions();
  more.push_back({"settings", Type::File, "", ""});
  more.push_back({"exports", Type::Text, "", ""});  // Read apart, but known for suggestions.
  more.push_back({"weight", Type::Number, "", ""});
  more.push_back({"frames", Type::Integer, "", ""});
  groups.push_back({"", std::move(more)});
  return groups;
}

class ListReader {
 public:
  ListReader(const Path& path, JobList& list) : folder_(path.parent_path()), list_(list) {}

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
    if (document.contains("defaults")) apply(document["defaults"], keysWith({}), "defaults.", defaults);
    const OptionGroups jobKeys = keysWith(
        {{"model", Type::File, "", ""}, {"output", Type::File, "", ""}, {"group", Type::Text, "", ""}});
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
    const auto needed = [&](const char* key) {
      if (const std::optional<std::string> text = values.text(key)) return *text;
      throw usageError(place + key + " is missing", "give each job a model and an output");
    };
    ListedJob listed{
        needed("model"), manifestPathFor(needed("output")), values.text("group").value_or(""), values, {}};
    listed.weight = values.number("weight", 1e-6, 1e6).value_or(1);
    listed.frames = values.integer("frames", 1, limit::kFrames).value_or(1);
    if (!values.text("animation")) values.refuse({"frames"}, "--animation");
    if (values.text("frames")) values.refuse({"time"}, "a job without frames");
    if (job.contains("exports")) {
      listed.exports = readExports(job["exports"], listed.manifest, place);
    } else if (document.contains("defaults") && document["defaults"].contains("exports")) {
      listed.exports = readExports(document["defaults"]["exports"], listed.manifest, "defaults.");
    }
    for (ExportTask& task : listed.exports) {
      if (!task.root) task.root = values.text("root");
    }
    return listed;
  }

  [[nodiscard]] std::vector<ExportTask> readExports(const Json& list, const Path& bake,
                                                    const std::string& owner) const {
    if (!list.is_array() && !list.is_null())
      throw usageError(owner + "exports is not a list",
                       R"(write it like [{"output": "web", "for": "threejs"}])");
    const OptionGroups known{exportOptions(), {"", {{"output", Type::File, "", ""}}}};
    std::vector<ExportTask> exports;
    for (const Json& object : list) {
      const std::string place = fmt::format("{}exports[{}]", owner, exports.size());
      OptionValues values;
      readOptions(object, known, folder_, place + ".", values);
      const std::optional<std::string> folder = values.text("output");
      if (!folder) throw usageError(place + ".output is missing", "give each export a folder");
      try {
        exports.push_back(parseExportTask(values, bake, *folder));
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
    if (const std::optional<std::string> path = own.text("settings"))
      list_.files.push_back(readSettingsFile(*path, values));
    readOptions(object, known, folder_, place, values);
  }

  Path folder_;
  JobList& list_;
};

}  // namespace

BakeSettings settingsOf(const ListedJob& job) {
  OptionValues values = job.values;
  for (const char* key : {"screen-size", "elevations"}) values.unset(key);
  BakeSettings settings = parseSettings(values);
  settings.quality =
      parseQualitySettings(job.values, settings.quality.mode, settings.maps.listed[Map::Depth]);
  return settings;
}

ListedJob frameOf(ListedJob job, int frame, double clipSeconds) {
  if (job.frames > 1) job.values.set("time", fmt::to_string(clipSeconds * frame / job.frames));
  job.frames = 1;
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

JobList readJobList(const Path& path) {
  return aboutFile(path, [&] {
    const Bytes file = readFile(path);
    JobList list{{}, {{path, contentHash(file)}}};
    ListReader(path, list).read(parseJson(asText(file), code::kUsage));
    return list;
  });
}

}  // namespace impostor
