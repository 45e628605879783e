#include "jobs/package_files.h"

#include "base/system/files.h"
#include "embedded/runtime.h"

namespace impostor {

std::string recipeOfExport(const ExportSettings& settings, const std::string& rest) {
  static const std::string glue =
      contentHash(asBytes(fmt::format("{}", fmt::join(embedded::all_runtime, ""))));
  return contentHash(asBytes(fmt::format("{} {} {}", glue, spellExportSettings(settings), rest)));
}

void Destination::check() const {
  checkOutputs(run.depfile ? std::vector{task.manifest(), *run.depfile} : std::vector{task.manifest()}, rule);
}

std::vector<NamedFile> listFiles(const Package& package) {
  std::vector<NamedFile> listed;
  for (const std::vector<PackedFile>* files : {&package.sharedFiles, &package.files}) {
    for (const PackedFile& file : *files) listed.push_back({file.name, contentHash(file.bytes)});
  }
  return listed;
}

std::vector<PackedFile> missingHookFiles(const ExportTask& task) {
  std::vector<PackedFile> files = hookFilesOf(task.settings.target);
  std::erase_if(files, [&](const PackedFile& file) { return os::isTaken(task.folder / file.name); });
  return files;
}

std::vector<HashedFile> writePackage(Package package, const std::string& manifest,
                                     const std::vector<NamedFile>& listed, const Destination& destination) {
  const ExportTask& task = destination.task;
  ExportedNames names{task.manifest(), task.card(), {}};
  for (const std::vector<PackedFile>* files : {&package.sharedFiles, &package.files}) {
    for (const PackedFile& file : *files) {
      if (file.isScene) names.scenes.push_back({task.folder / file.name, asText(file.bytes)});
    }
  }
  if (!task.overwrites) checkNamesAreFree(names);

  std::vector<OutputFile> shared;
  std::vector<OutputFile> own;
  std::vector<Path> paths{task.manifest()};
  if (const std::optional<Path>& depfile = destination.run.depfile)
    own.push_back(
        {paths.emplace_back(*depfile), toBytes(formatDepfile(task.manifest(), destination.inputs))});
  for (PackedFile& file : package.sharedFiles)
    shared.push_back({paths.emplace_back(task.folder / file.name), std::move(file.bytes)});
  std::vector<OutputFile> hooks;
  for (PackedFile& file : missingHookFiles(task))
    hooks.push_back({paths.emplace_back(task.folder / file.name), std::move(file.bytes)});
  for (PackedFile& file : package.files)
    own.push_back({paths.emplace_back(task.folder / file.name), std::move(file.bytes)});
  own.push_back({task.manifest(), toBytes(manifest)});
  destination.rule.check(paths);
  // Other exports to this folder write the shared files too, so those are a set of their own.
  if (!hooks.empty()) writeOutputs(hooks, destination.rule, true);
  if (!shared.empty()) writeOutputs(shared, destination.rule, true);
  writeOutputs(own, destination.rule, destination.run.keepUnchanged);

  std::vector<HashedFile> written;
  written.reserve(listed.size() + 1);
  for (const NamedFile& file : listed) written.push_back({task.folder / file.name, file.hash});
  written.push_back({task.manifest(), contentHash(asBytes(manifest))});
  return written;
}

}  // namespace impostor
