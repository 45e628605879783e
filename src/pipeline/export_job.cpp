#include "pipeline/export_job.h"

#include "export/near_mesh.h"
#include "export/package.h"
#include "pipeline/baked_model.h"
#include "pipeline/output_set.h"

namespace impostor {
namespace {

template <class Value>
OrderedJson valueOrNull(const std::optional<Value>& value) {
  return value ? OrderedJson(*value) : OrderedJson();
}

OrderedJson describeOrigin(const ExportJob& job, const std::string& bakeHash) {
  const ExportSettings& settings = job.settings;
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
          {"cardVertices", runtime.cardVertices.value_or(0)},
          {"nearMeshHash",
           job.nearModel ? OrderedJson(hashOfModel(*job.nearModel, job.nearOptions())) : OrderedJson()},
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

ExportedNames namesOf(const ExportJob& job, const Package& package) {
  ExportedNames names{job.manifest(), job.folder / (job.settings.name + ".card.glb"), {}};
  for (const PackedFile& file : package.files) {
    if (file.isScene) names.scenes.push_back({job.folder / file.name, asText(file.bytes)});
  }
  return names;
}

void addNearMesh(const ExportJob& job, Scene scene, const Sphere& frame, ThreadPool& pool, Package& package) {
  prepareCutOuts(scene, package.manifest["runtime"]["switchPixels"].get<double>() / (2 * frame.radius), pool);
  package.files.push_back({job.nearMeshName(), encodeSceneGlb(std::move(scene), frame), true});
  package.manifest["nearMesh"] = {{"file", job.nearMeshName()}};
}

}  // namespace

ExportResult runExport(const ExportJob& job, ThreadPool& pool, Warnings& warnings) {
  return aboutFile(job.bake, [&] {
    const Atlas atlas = readAtlas(job.bake, pool);
    atlas.throwIfMismatched();
    OverwriteRule rule = ruleForReaderOf(atlas, atlas.manifest, job.batchRule);
    std::vector<HashedFile> inputs = atlas.files;
    std::optional<Model> near;
    if (job.nearModel) {
      near = importAsBaked(atlas.manifest, job.bake, {*job.nearModel, job.root, true}, pool, warnings);
      checkSameModel(atlas.manifest, *near, warnings);
      rule.protectModel(near->ownFiles);
      inputs.insert(inputs.end(), near->files.begin(), near->files.end());
    }
    checkOutputs(job.depfile ? std::vector{job.manifest(), *job.depfile} : std::vector{job.manifest()}, rule);

    Package package = exportBake(atlas, job.settings, pool);
    if (near) addNearMesh(job, std::move(near->scene), atlas.manifest.framing.frame, pool, package);
    if (!job.overwrites) checkNamesAreFree(namesOf(job, package));
    OrderedJson& manifest = package.manifest;
    manifest["export"] = describeOrigin(job, atlas.files.front().hash);
    const std::vector<OutputFile> shared = placeFiles(std::move(package.sharedFiles), job.folder, manifest);
    std::vector<OutputFile> own = placeFiles(std::move(package.files), job.folder, manifest);
    own.push_back({job.manifest(), toBytes(formatSealed(manifest))});

    ExportResult result{inputs,
                        {},
                        {manifest["atlas"]["tile"][0].get<int>(), manifest["atlas"]["tile"][1].get<int>()},
                        manifest["atlas"]["levels"],
                        manifest["bytes"],
                        {}};
    if (manifest.contains("card")) result.cardSaving = manifest["card"]["saving"].get<double>();
    std::vector<Path> paths;
    for (const std::vector<OutputFile>* files : {&shared, &std::as_const(own)}) {
      for (const OutputFile& file : *files)
        result.outputs.push_back({paths.emplace_back(file.path), contentHash(file.bytes)});
    }
    if (job.depfile)
      own.insert(own.begin(),
                 {paths.emplace_back(*job.depfile), toBytes(formatDepfile(job.manifest(), inputs))});
    rule.check(paths);
    // Other exports to this folder write the shared files too, so those are a set of their own.
    if (!shared.empty()) writeOutputs(shared, rule, true);
    writeOutputs(own, rule, job.keepUnchanged);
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
