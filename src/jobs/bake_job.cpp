#include "jobs/bake_job.h"

#include <cassert>

#include "atlas/manifest_json.h"
#include "image/containers.h"
#include "import/model_assets.h"
#include "output/output_set.h"

namespace impostor {
namespace {

void recordSources(const Model& model, Manifest& manifest) {
  const auto nameOf = [&](const Path& path) { return nameFromModel(path, model.files.front().path); };
  std::set<std::string> named;
  for (const HashedFile& file : model.files) {
    manifest.sources.push_back({nameOf(file.path), file.hash});
    named.insert(manifest.sources.back().name);
  }
  for (const Path& path : model.ownFiles) {
    if (named.insert(nameOf(path)).second) manifest.unreadSources.push_back({nameOf(path), {}});
  }
}

// A manifest holds no path of this machine, and a repaired path is spelled as the machine has it.
void recordWarnings(std::span<const Diagnostic> warnings, Manifest& manifest) {
  for (const Diagnostic& warning : warnings) {
    if (warning.code.isNote()) continue;
    const bool namesPaths = warning.code.name == code::kPathRepaired.name;
    manifest.warnings.push_back(
        {std::string(warning.code.name),
         namesPaths ? "a file is not where the model says, and was found elsewhere" : warning.cause,
         warning.remedy});
  }
}

std::string recordOf(const BakeJob& job) {
  BakeSettings settings = job.settings;
  settings.renderer = resolveRenderer(settings.renderer);
  return recordSettings(settings, job.model, textOf(job.manifest.filename()));
}

std::string recipeOf(const BakeJob& job) {
  const std::optional<Framing>& framing = job.settings.framing;
  return contentHash(asBytes(fmt::format("{} {} {} {}", recordOf(job), textOf(job.manifest.filename()),
                                         framing ? describeFraming(*framing) : "",
                                         job.frameStamp ? toJson(*job.frameStamp).dump() : "")));
}

// Also names the images in the manifest.
std::vector<OutputFile> encodeBake(const Maps& maps, const BakeJob& job, Manifest& manifest,
                                   ThreadPool& pool) {
  std::vector<Map> wanted;
  std::ranges::copy_if(kAllMaps, std::back_inserter(wanted), [&](Map map) { return hasMap(maps, map); });
  std::vector<OutputFile> files(wanted.size());
  pool.forEach(wanted.size(), [&](size_t index) {
    const Map map = wanted[index];
    assert(withMap(maps, map, [](const auto& image) { return image.size; }) ==
           manifest.framing.tiling.atlasSize());
    files[index] = {mapPath(job.manifest, map),
                    withMap(maps, map, [&](const auto& image) { return encodePng(image, PngUse::Baked); })};
    manifest.maps[map] =
        MapFile{textOf(files[index].path.filename()), pixelHash(maps, map), contentHash(files[index].bytes)};
  });
  files.push_back({job.manifest, toBytes(formatManifest(manifest))});
  return files;
}

}  // namespace

std::vector<Path> BakeJob::outputs(const MapSet& maps) const {
  std::vector<Path> paths;
  for (const Map map : kAllMaps) {
    if (maps[map]) paths.push_back(mapPath(manifest, map));
  }
  paths.push_back(manifest);
  return paths;
}

std::optional<Manifest> upToDateManifest(const BakeJob& job, ModelStore& models) {
  const std::optional<Json> json = readIfIntact(job.manifest);
  if (!json ||
      !models.filesIfCurrent(readStamp({*json, ""}), recipeOf(job), {{job.model, job.settings.import}}))
    return std::nullopt;
  return readManifest({*json, ""});
}

BakeResult runBake(const BakeJob& job, ModelStore& models, ThreadPool& pool, Warnings& warnings,
                   const Progress& progress) {
  return aboutFile(job.model, [&] {
    BakeResult result;
    BakeSettings settings = job.settings;
    result.renderer = settings.renderer = resolveRenderer(settings.renderer);
    const size_t earlierWarnings = warnings.size();
    Model model = models.import({job.model, settings.import}, warnings);
    enforceStrict(settings.strict, warnings);
    if (const auto note = job.mayHoldSeveralAssets ? noteOnSeveralAssets(model, pool) : std::nullopt)
      warnings.push_back(*note);
    result.triangles = model.scene.triangleCount;
    result.leftOut = model.contents.leftOut;
    result.inputs = model.files;
    result.inputs.insert(result.inputs.end(), settings.files.begin(), settings.files.end());
    const ChosenMaps chosen = settleMaps(settings.maps, model.scene);
    std::vector<Path> outputs = job.outputs(chosen.maps);
    if (job.depfile) outputs.push_back(*job.depfile);
    OverwriteRule rule(job.batchRule);
    rule.protectModel(model.ownFiles);
    rule.protect(settings.files);
    checkOutputs(outputs, rule);
    if (job.depfile) formatDepfile(job.manifest, result.inputs);  // Only to fail now, if it will.
    result.stopwatch.finished("import");

    const Model origin{.files = model.files, .ownFiles = model.ownFiles};
    BakedModel baked = bakeModel(std::move(model), settings, chosen, pool, progress, result.stopwatch);
    result.measurement = std::move(baked.measurement);
    Manifest& manifest = result.manifest = std::move(baked.manifest);
    recordSources(origin, manifest);
    recordWarnings(std::span(warnings).subspan(earlierWarnings), manifest);
    manifest.settings = recordOf(job);
    manifest.stamp = {recipeOf(job)};
    noteFiles(origin, manifest.stamp.models.emplace_back());
    manifest.frameStamp = job.frameStamp;
    std::vector<OutputFile> files = encodeBake(baked.maps, job, manifest, pool);
    for (const OutputFile& file : files) result.outputs.push_back({file.path, contentHash(file.bytes)});
    if (job.depfile)
      files.insert(files.begin(), {*job.depfile, toBytes(formatDepfile(job.manifest, result.inputs))});
    result.stopwatch.finished("encode");
    writeOutputs(files, rule, job.keepUnchanged);
    result.stopwatch.finished("write");
    return result;
  });
}

}  // namespace impostor
