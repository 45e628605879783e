#include "pipeline/bake_job.h"

#include <set>

#include <cassert>
#include "base/json.h"
#include "base/text.h"
#include "image/containers.h"
#include "measure/comparison.h"
#include "options/settings_json.h"
#include "pipeline/output_set.h"

namespace impostor {
namespace {

void recordSources(const Model& model, Manifest& manifest) {
  const Path folder = os::joined(os::workingFolder(), model.files.front().path).parent_path();
  const auto nameOf = [&](const Path& path) {
    return relativeText(os::joined(os::workingFolder(), path), folder);
  };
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
         spelled(warning.remedy)});
  }
}

Framing framingFor(const Model& model, const BakeSettings& settings, ThreadPool& pool) {
  if (!settings.framing) return frameModel(model.scene, model.bounds, settings.tiling, settings.pivot, pool);
  checkInsideFrame(model.scene, *settings.framing, pool);
  return *settings.framing;
}

Maps bakeOrOptimize(const ShadedScene& shaded, const BakeSettings& settings, const MapSet& maps,
                    ThreadPool& pool, const Progress& progress, BakeResult& result) {
  Manifest& manifest = result.manifest;
  if (!settings.optimize) return bakeMaps(shaded, manifest.framing, settings.samples, maps, pool, progress);
  Optimized found = optimizeAtlas({{&shaded},
                                   manifest.framing,
                                   *settings.optimize,
                                   settings.quality,
                                   settings.samples,
                                   maps,
                                   settings.framing.has_value()},
                                  pool, progress);
  manifest.framing = std::move(found.framing);
  manifest.optimization = found.record;
  manifest.fitted = std::move(found.fitted);
  result.measurement = std::move(found.measurement);
  return std::move(found.maps);
}

// The model lives only here, so that its memory is free again before the images are encoded.
Maps bakeModel(const BakeJob& job, OverwriteRule& rule, ThreadPool& pool, Warnings& warnings,
               const Progress& progress, BakeResult& result) {
  BakeSettings settings = job.settings;
  result.renderer = settings.renderer = resolveRenderer(settings.renderer);
  const size_t earlierWarnings = warnings.size();
  Model model = importModel(job.model, settings.import, pool, warnings);
  enforceStrict(settings.strict, warnings);
  result.triangles = model.scene.triangleCount;
  result.leftOut = model.contents.leftOut;
  result.inputs = model.files;
  result.inputs.insert(result.inputs.end(), settings.files.begin(), settings.files.end());
  const ChosenMaps chosen = settleMaps(settings.maps, model.scene);
  std::vector<Path> outputs = job.outputs(chosen.maps);
  if (job.depfile) outputs.push_back(*job.depfile);
  rule.protectModel(model.ownFiles);
  rule.protect(settings.files);
  checkOutputs(outputs, rule);
  if (job.depfile) formatDepfile(job.manifest, result.inputs);  // Only to fail now, if it will.
  result.stopwatch.finished("import");

  Manifest& manifest = result.manifest;
  manifest.framing = framingFor(model, settings, pool);
  manifest.bounds = model.bounds;
  manifest.transform = model.transform;
  manifest.emissiveStrength = emissiveStrengthOf(model.scene);
  manifest.finish = chosen.numbers;
  recordSources(model, manifest);
  recordWarnings(std::span(warnings).subspan(earlierWarnings), manifest);
  manifest.settings = formatSettings(recordSettings(settings, job.model, textOf(job.manifest.filename())));
  manifest.groupHash = job.groupHash;
  ShadedScene shaded(model.scene, model.bounds, settings.renderer, pool);
  model.scene.images
      .clear();  // The shaded scene has what it needs of them, and the atlas can use their memory.
  if (settings.computesOcclusion) {
    const glm::ivec2 tile = manifest.framing.tiling.tile;
    shaded.addOcclusion(model.bounds.sphere,
                        settings.optimize ? settings.quality.screenSize : std::max(tile.x, tile.y), pool);
  }
  result.stopwatch.finished("prepare");

  Maps maps = bakeOrOptimize(shaded, settings, chosen.maps, pool, progress, result);
  if (!manifest.finish.isUnlit) manifest.brightness = brightnessOf(shaded, manifest.framing, maps, pool);
  result.stopwatch.finished("render");
  if (settings.quality.gates.any()) {
    if (!result.measurement) result.measurement = measureBake(shaded, manifest, maps, settings.quality, pool);
    enforceGates(settings.quality.gates, *result.measurement, remedyForGates(settings));
    result.stopwatch.finished("check");
  }
  if (result.measurement) manifest.measured = result.measurement->score();
  return maps;
}

// Also names the images in the manifest.
std::vector<OutputFile> encodeAtlas(const Maps& maps, const BakeJob& job, Manifest& manifest,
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

Path mapPath(Path manifest, Map map) {
  const std::string name = textOf(manifest.filename());
  return manifest.replace_filename(fmt::format("{}.{}.png", name.substr(0, name.rfind('.')), kMapNames(map)));
}

BakeResult runBake(const BakeJob& job, ThreadPool& pool, Warnings& warnings, const Progress& progress) {
  return aboutFile(job.model, [&] {
    BakeResult result;
    OverwriteRule rule(job.batchRule);
    std::vector<OutputFile> files =
        encodeAtlas(bakeModel(job, rule, pool, warnings, progress, result), job, result.manifest, pool);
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
