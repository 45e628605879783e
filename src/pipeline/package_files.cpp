#include "pipeline/package_files.h"

namespace impostor {
namespace {

// Also lists them in the manifest.
std::vector<OutputFile> placeFiles(std::vector<PackedFile> packed, const Path& folder,
                                   OrderedJson& manifest) {
  std::vector<OutputFile> files;
  for (PackedFile& file : packed) {
    manifest["files"].push_back({{"name", file.name}, {"hash", contentHash(file.bytes)}});
    files.push_back({folder / file.name, std::move(file.bytes)});
  }
  return files;
}

ExportedNames namesOf(const ExportTask& job, const Package& package) {
  ExportedNames names{job.manifest(), job.card(), {}};
  for (const PackedFile& file : package.files) {
    if (file.isScene) names.scenes.push_back({job.folder / file.name, asText(file.bytes)});
  }
  return names;
}

// The last of `own` is the manifest.
std::vector<HashedFile> writeSets(const std::vector<OutputFile>& shared, std::vector<OutputFile> own,
                                  const Destination& destination) {
  std::vector<HashedFile> written;
  std::vector<Path> paths;
  for (const std::vector<OutputFile>* files : {&shared, &std::as_const(own)}) {
    for (const OutputFile& file : *files)
      written.push_back({paths.emplace_back(file.path), contentHash(file.bytes)});
  }
  if (destination.depfile)
    own.insert(own.begin(), {paths.emplace_back(*destination.depfile),
                             toBytes(formatDepfile(destination.task.manifest(), destination.inputs))});
  destination.rule.check(paths);
  // Other exports to this folder write the shared files too, so those are a set of their own.
  if (!shared.empty()) writeOutputs(shared, destination.rule, true);
  writeOutputs(own, destination.rule, destination.keepUnchanged);
  return written;
}

}  // namespace

OrderedJson describeOptions(const ExportSettings& settings) {
  const RuntimeSettings& runtime = settings.runtime;
  return {{"for", kTargetNames(settings.target)},
          {"container", kContainerNames(settings.container)},
          {"codec", kCodecNames(runtime.codec)},
          {"levels", valueOrNull(runtime.levels)},
          {"alpha", runtime.alpha == AlphaDrawing::AsBaked ? OrderedJson()
                                                           : OrderedJson(kAlphaDrawingNames(runtime.alpha))},
          {"alphaCutoff", runtime.testsAlpha() ? OrderedJson(runtime.alphaCutoff) : OrderedJson()},
          {"mode", runtime.mode ? OrderedJson(kDrawModeNames(*runtime.mode)) : OrderedJson()},
          {"packDepth", runtime.packsDepth},
          {"cardVertices", runtime.cardVertices.value_or(0)}};
}

std::vector<HashedFile> writePackage(Package& package, const Destination& destination) {
  const ExportTask& task = destination.task;
  if (!task.overwrites) checkNamesAreFree(namesOf(task, package));
  const std::vector<OutputFile> shared =
      placeFiles(std::move(package.sharedFiles), task.folder, package.manifest);
  std::vector<OutputFile> own = placeFiles(std::move(package.files), task.folder, package.manifest);
  own.push_back({task.manifest(), toBytes(formatSealed(package.manifest))});
  return writeSets(shared, std::move(own), destination);
}

bool isWholeExport(const ExportTask& task, const OrderedJson& origin) {
  try {
    const Bytes file = readFile(task.manifest());
    if (!isUneditedFromThisVersion(asText(file))) return false;
    const Json manifest = parseJson(asText(file));
    if (manifest.value("export", Json()) != Json(origin)) return false;
    const Json& files = manifest.at("files");
    return std::all_of(files.begin(), files.end(), [&](const Json& entry) {
      return entry.at("hash") == contentHash(readFile(task.folder / entry.at("name").get<std::string>()));
    });
  } catch (const Error&) {
    return false;
  }
}

std::vector<HashedFile> touchPackage(const Destination& destination) {
  const OutputFile manifest{destination.task.manifest(), readFile(destination.task.manifest())};
  std::vector<HashedFile> files;
  for (const Json json = parseJson(asText(manifest.bytes)); const Json& entry : json.at("files"))
    files.push_back({destination.task.folder / entry.at("name").get<std::string>(), entry.at("hash")});
  files.push_back(writeSets({}, {manifest}, destination).back());
  return files;
}

}  // namespace impostor
