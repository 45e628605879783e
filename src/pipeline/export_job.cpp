#include "pipeline/export_job.h"

#include "export/near_files.h"
#include "pipeline/baked_model.h"
#include "pipeline/package_files.h"

namespace impostor {
namespace {

OrderedJson describeOrigin(const ExportJob& job, const std::string& bakeHash) {
  OrderedJson origin = describeOptions(job.settings);
  origin.update({{"nearMeshHash", job.nearModel ? OrderedJson(hashOfModel(*job.nearModel, job.nearOptions()))
                                                : OrderedJson()},
                 {"bakeHash", bakeHash}});
  return origin;
}

}  // namespace

ExportResult runExport(const ExportJob& job, ThreadPool& pool, Warnings& warnings) {
  return aboutFile(job.bake, [&] {
    Atlas atlas = readManifestOf(job.bake);
    OverwriteRule rule = ruleForReaderOf(atlas, atlas.manifest, job.batchRule);
    std::optional<Model> near;
    if (job.nearModel) {
      near = importAsBaked(atlas.manifest, job.bake, {*job.nearModel, job.root, true}, pool, warnings);
      checkSameModel(atlas.manifest, *near, warnings);
      rule.protectModel(near->ownFiles);
    }
    checkOutputs(job.depfile ? std::vector{job.manifest(), *job.depfile} : std::vector{job.manifest()}, rule);

    Package package = exportBake(atlas, job.settings, pool);
    for (Diagnostic& warning : package.warnings) {
      warning.file = textOf(job.bake);
      warnings.push_back(warning);
    }
    OrderedJson& manifest = package.manifest;
    std::vector<HashedFile> inputs = atlas.files;
    if (near) {
      inputs.insert(inputs.end(), near->files.begin(), near->files.end());
      const NearSubject subject{job.settings.name, 0, atlas.manifest.framing.frame,
                                manifest["runtime"]["switchPixels"]};
      std::ranges::move(nearFiles(std::move(near->scene), subject, job.settings, pool),
                        std::back_inserter(package.files));
      manifest["nearMesh"] = {{"file", job.nearMeshName()}};
    }
    manifest["export"] = describeOrigin(job, atlas.files.front().hash);
    ExportResult result{inputs,
                        writePackage(package, {job, job.depfile, job.keepUnchanged, rule, inputs}),
                        {manifest["atlas"]["tile"][0].get<int>(), manifest["atlas"]["tile"][1].get<int>()},
                        manifest["atlas"]["levels"],
                        manifest["bytes"],
                        {}};
    if (manifest.contains("card")) result.cardSaving = manifest["card"]["saving"].get<double>();
    return result;
  });
}

bool isUpToDate(const ExportJob& job) {
  try {
    return isWholeExport(job, describeOrigin(job, contentHash(readFile(job.bake))));
  } catch (const Error&) {
    return false;
  }
}

}  // namespace impostor
