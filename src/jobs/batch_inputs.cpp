#include "jobs/batch_inputs.h"

#include <set>

#include "base/text.h"
#include "jobs/bake_job.h"

namespace impostor {
namespace {

// A job with bad settings writes nothing. Of an export, only the manifest, the near mesh and the images could
// be another's input.
std::vector<Path> outputsOf(const ListedJob& job) {
  std::vector<Path> outputs{job.manifest};
  for (const ExportTask& each : job.exports) {
    outputs.push_back(each.manifest());
    if (each.nearModel) outputs.push_back(each.folder / each.nearMeshName());
  }
  for (const Map map : kAllMaps) {
    if (job.fault || !job.settings.maps.possible()[map]) continue;
    outputs.push_back(mapPath(job.manifest, map));
    for (const ExportTask& each : job.exports) {
      if (each.settings.container == Container::Png) outputs.push_back(mapPath(each.manifest(), map));
    }
  }
  return outputs;
}

// The job that writes each file, by canonical path.
std::map<Path, size_t> writersOf(const JobList& list) {
  std::map<Path, size_t> writers;
  for (size_t index = 0; index < list.jobs.size(); ++index) {
    std::vector<Path> outputs;
    for (int frame = 0; frame < list.jobs[index].frames; ++frame)
      std::ranges::copy(outputsOf(frameOf(list.jobs[index], frame)), std::back_inserter(outputs));
    for (const Path& output : outputs) {
      const auto [other, isNew] = writers.try_emplace(os::canonical(output), index);
      if (isNew) continue;
      if (other->second == index) {
        throw usageError(fmt::format("jobs[{}] writes {} twice", index, inQuotes(textOf(output))),
                         "give each export a folder or a name of its own");
      }
      throw usageError(
          fmt::format("jobs[{}] and jobs[{}] both write {}", other->second, index, inQuotes(textOf(output))),
          "give each job and each export an output of its own");
    }
  }
  return writers;
}

BatchInputs surveyJobs(const JobList& list, ModelStore& models, ThreadPool& pool) {
  const std::map<Path, size_t> writers = writersOf(list);
  BatchInputs inputs{OverwriteRule(), {}};
  pool.forEach(list.jobs.size(), [&](size_t index) {
    models.filesOf({list.jobs[index].model, list.jobs[index].settings.import});
  });

  // A job that would overwrite a file of its own model is that job's fault alone.
  const auto protect = [&](const Path& input, const std::string& role, std::optional<size_t> owner = {},
                           const char* remedy = "choose another name for the output") {
    inputs.rule.protect(input, role);
    const auto writer = writers.find(os::canonical(input));
    if (writer == writers.end() || writer->second == owner) return;
    throw Error(code::kOutputIsInput,
                fmt::format("jobs[{}] writes {}, which the batch also reads: it is {}", writer->second,
                            inQuotes(textOf(input)), role),
                remedy);
  };
  for (const HashedFile& file : list.files) protect(file.path, "the list or its settings");
  for (size_t index = 0; const ListedJob& job : list.jobs) {
    const std::string owner = fmt::format("jobs[{}]", index);
    protect(job.model, "the model of " + owner);
    for (const Path& file : models.filesOf({job.model, job.settings.import}))
      protect(file, fmt::format("a file of {}, the model of {}", inQuotes(textOf(job.model)), owner), index);
    for (const ExportTask& each : job.exports) {
      if (!each.nearModel || each.nearModel == job.model) continue;
      ModelSource near{*each.nearModel, {}};
      near.options.root = each.root;
      for (const Path& file : models.filesOf(near)) protect(file, "a file of the near mesh of " + owner);
    }
    if (const std::optional<Path>& frame = job.settings.frameFrom)
      protect(*frame, "the frame of " + owner, {}, "give jobs that share a frame one \"group\"");
    ++index;
  }
  for (const auto& [path, writer] : writers) inputs.outputs.push_back(path);
  return inputs;
}

}  // namespace

BatchInputs surveyBatch(const JobList& list, ModelStore& models, ThreadPool& pool) {
  return aboutFile(list.source, [&] { return surveyJobs(list, models, pool); });
}

}  // namespace impostor
