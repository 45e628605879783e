#include "pipeline/export_job.h"

#include "export/export_atlas.h"
#include "pipeline/depfile.h"
#include "pipeline/output_set.h"

namespace impostor {
namespace {

template <class Value>
OrderedJson valueOrNull(const std::optional<Value>& value) {
  return value ? OrderedJson(*value) : OrderedJson();
}

OrderedJson describeOrigin(const ExportJob& job, const std::string& bakeHash) {
  const ExportSettings& settings = job.settings;
  return {{"for", kTargetNames(settings.target)},
          {"container", kContainerNames(settings.container)},
          {"codec", kCodecNames(settings.codec)},
          {"levels", valueOrNull(settings.levels)},
          {"alphaCutoff", valueOrNull(settings.alphaCutoff)},
          {"packDepth", settings.packsDepth},
          {"cardVertices", settings.cardVertices.value_or(0)},
          {"bakeHash", bakeHash}};
}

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

Bytes bytesIfAny(const Path& path) {
  try {
    return readFile(path);
  } catch (const Error&) {
    return {};  // If something is in the way, writing says so.
  }
}

// The user names only the folder, so the names in it may be taken. A damaged export is still replaced.
void checkNamesAreFree(const Path& manifest, const std::vector<Path>& outputs,
                       const std::vector<NamedFile>& sources) {
  constexpr const char* kRemedy = "export to another folder, or give another --name";
  const Bytes existing = bytesIfAny(manifest);
  if (!existing.empty() &&
      asText(existing).find(fmt::format("\"{}\"", kExportFormat)) == std::string_view::npos) {
    throw Error(code::kOutputIsInput, "would be overwritten, but is not the manifest of an export", kRemedy,
                manifest);
  }
  for (const Path& output : outputs) {
    const auto isThatFile = [&](const NamedFile& source) {
      return Path(source.name).filename() == output.filename() &&
             source.hash == contentHash(bytesIfAny(output));
    };
    if (std::ranges::any_of(sources, isThatFile))
      throw Error(code::kOutputIsInput, "would be overwritten, but is a file of the model", kRemedy, output);
  }
}

}  // namespace

ExportResult runExport(const ExportJob& job, ThreadPool& pool) {
  return aboutFile(job.bake, [&] {
    const Atlas atlas = readAtlas(job.bake, pool);
    atlas.throwIfMismatched();
    Package package = exportAtlas(atlas, job.settings, pool);
    OrderedJson& manifest = package.manifest;
    manifest["export"] = describeOrigin(job, atlas.files.front().hash);
    const std::vector<OutputFile> shared = placeFiles(std::move(package.sharedFiles), job.folder, manifest);
    std::vector<OutputFile> own = placeFiles(std::move(package.files), job.folder, manifest);
    own.push_back({job.manifest(), toBytes(formatSealed(manifest))});

    ExportResult result{atlas.files,
                        {},
                        {manifest["atlas"]["tile"][0].get<int>(), manifest["atlas"]["tile"][1].get<int>()},
                        manifest["atlas"]["levels"],
                        {}};
    if (manifest.contains("card")) result.cardSaving = manifest["card"]["saving"].get<double>();
    std::vector<Path> paths;
    for (const std::vector<OutputFile>* files : {&shared, &std::as_const(own)}) {
      for (const OutputFile& file : *files)
        result.outputs.push_back({paths.emplace_back(file.path), contentHash(file.bytes)});
    }
    if (job.depfile)
      own.insert(own.begin(),
                 {paths.emplace_back(*job.depfile), toBytes(formatDepfile(job.manifest(), atlas.files))});
    checkNamesAreFree(job.manifest(), paths, atlas.manifest.sources);
    checkDistinct(paths, atlas.files);
    // Other exports to this folder write the shared files too, so those are a set of their own.
    if (!shared.empty()) writeOutputs(shared, true);
    writeOutputs(own, job.keepUnchanged);
    return result;
  });
}

bool isUpToDate(const ExportJob& job) {
  try {
    const Bytes file = readFile(job.manifest());
    if (!isUneditedFromThisVersion(asText(file))) return false;
    const Json manifest = parseJson(asText(file));
    if (manifest.value("export", Json()) != Json(describeOrigin(job, contentHash(readFile(job.bake)))))
      return false;
    const Json& files = manifest.at("files");
    return std::all_of(files.begin(), files.end(), [&](const Json& entry) {
      return entry.at("hash") == contentHash(readFile(job.folder / entry.at("name").get<std::string>()));
    });
  } catch (const Error&) {
    return false;
  }
}

}  // namespace impostor
