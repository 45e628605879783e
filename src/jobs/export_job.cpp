#include "jobs/export_job.h"

#include "export/near_files.h"
#include "jobs/baked_model.h"

namespace impostor {
namespace {

std::vector<ModelSource> modelsOf(const ExportJob& job, const Atlas& bake) {
  if (!job.nearModel) return {};
  return {nearMeshSource(*job.nearModel, settingsAsBaked(bake.manifest, job.bake, job.root),
                         readsGlass(job.settings.target))};
}

}  // namespace

ExportResult runExport(const ExportJob& job, ModelStore& models, ThreadPool& pool, Warnings& warnings) {
  return aboutFile(job.bake, [&] {
    Atlas bake = readManifestOf(job.bake);
    OverwriteRule rule = ruleForReaderOf(bake, bake.manifest, job.batchRule);
    std::optional<Model> near;
    for (const ModelSource& source : modelsOf(job, bake)) {
      checkSameModel(bake.manifest, near.emplace(models.import(source, warnings)), warnings);
      rule.protectModel(near->ownFiles);
    }
    std::vector<HashedFile> inputs;
    const Destination destination{job, job.run, rule, inputs};
    destination.check();

    Package package;
    ExportManifest manifest = exportBake(bake, job.settings, pool, package, warnings);
    const AtlasDescription& atlas = manifest.atlas;
    inputs = bake.files;
    manifest.bakeHash = bake.files.front().hash;
    manifest.stamp = {recipeOfExport(job.settings, manifest.bakeHash)};
    if (near) {
      inputs.insert(inputs.end(), near->files.begin(), near->files.end());
      noteFiles(*near, manifest.stamp.models.emplace_back());
      const NearSubject subject{job.settings.name, 0, bake.manifest.framing.frame, atlas.inputs.switchPixels};
      std::ranges::move(nearFiles(std::move(near->scene), subject, job.settings, pool),
                        std::back_inserter(package.files));
      manifest.nearMesh = job.nearMeshName();
    }
    addEntryModule(job.settings, false, package);
    manifest.files = listFiles(package);
    return ExportResult{
        inputs,
        writePackage(std::move(package), formatSealed(describeExport(manifest)), manifest.files, destination),
        atlas.manifest.framing.tiling.tile,
        atlas.levelCount,
        manifest.bytes,
        manifest.frames ? std::optional(atlas.card.saving) : std::nullopt};
  });
}

bool isUpToDate(const ExportJob& job, ModelStore& models) {
  const std::optional<Json> json = readIfIntact(job.manifest());
  if (!json || !missingHookFiles(job).empty()) return false;
  const Atlas bake = readManifestOf(job.bake);
  return models
      .filesIfCurrent(readStamp({*json, ""}), recipeOfExport(job.settings, bake.files.front().hash),
                      modelsOf(job, bake))
      .has_value();
}

}  // namespace impostor
