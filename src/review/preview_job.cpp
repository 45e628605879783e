#include "review/preview_job.h"

#include "base/limits.h"
#include "export/preview_page.h"
#include "jobs/baked_model.h"
#include "jobs/batch_inputs.h"
#include "options/job_list.h"
#include "output/output_set.h"

namespace impostor {
namespace {

class Previewer {
 public:
  Previewer(const PreviewJob& job, ThreadPool& pool, Warnings& warnings)
      : job_(job), pool_(pool), warnings_(warnings), models_(pool) {}

  HashedFile ofOne(const AssetChoice& choice) {
    ShippedAtlas opened = openAsShipped(job_.source.path, choice, pool_);
    OverwriteRule rule = ruleForReaderOf(opened, opened.atlas.manifest);
    checkOutputs({job_.page}, rule);
    // An export's record is of its bake's default export, and only a pack's is its own.
    const bool hasOwnScore = opened.isOfPack || shipsAsDefault(opened.atlas);
    PreviewAsset asset{.atlas = std::move(opened.atlas)};
    const Manifest& manifest = asset.atlas.manifest;
    asset.name = choice.name.value_or(manifest.sources.empty() ? textOf(job_.source.path.stem())
                                                               : manifest.sources.front().name);
    if (hasOwnScore) asset.score = manifest.measured;
    if (const std::optional<Path>& path = job_.model) {
      Model model =
          importToMeasure(*path, settingsAsBaked(manifest, job_.source.path, job_.root), models_, warnings_);
      rule.protectModel(model.ownFiles);
      checkOutputs({job_.page}, rule);
      warnOfOtherModel(model, asset.atlas.manifest);
      QualitySettings quality;
      if (manifest.measured)
        quality.screenSize = std::clamp(manifest.measured->screenSize, 8, limit::kScreenSize);
      quality.screenSize = job_.screenSize.value_or(quality.screenSize);
      quality.elevations = job_.elevations;
      asset.score =
          asset.measurement.emplace(measureAgainst(model, decodeAtlas(asset.atlas, pool_), quality, pool_))
              .score();
      asset.mesh = aboutFile(
          *path, [&] { return previewMesh(std::move(model.scene), manifest.framing.frame, pool_); });
    }
    PreviewPage page(asset.name, std::nullopt);
    page.add(std::move(asset), pool_);
    return write(page, rule);
  }

  HashedFile ofPack(size_t count) {
    PreviewPage page(textOf(job_.source.path.stem()), count);
    page.setPackBytes(job_.source.bytes);
    OverwriteRule rule;
    if (job_.source.isLevel) rule.protect(addFlight(job_.source.path, page, pool_));
    forEachAsset(job_.source.path, [&](const std::string& name, ShippedAtlas& opened) {
      checkOutputs({job_.page}, ruleForReaderOf(opened, opened.atlas.manifest));
      const std::optional<Score> score = opened.atlas.manifest.measured;
      page.add({name, std::move(opened.atlas), score}, pool_);
    });
    return write(page, rule);
  }

  HashedFile ofList() {
    const JobList list = readJobList(job_.source.path);
    if (list.jobs.empty())
      throw Error(code::kNothingVisible, "has no jobs, so there is nothing to show", "add some",
                  job_.source.path);
    const BatchInputs inputs = surveyBatch(list, models_, pool_);
    OverwriteRule rule(&inputs.rule);
    for (const Path& output : inputs.outputs) rule.protect(output);
    checkOutputs({job_.page}, rule);
    PreviewPage page(textOf(job_.source.path.stem()), list.jobs.size());
    std::map<std::string, int> uses;
    for (const ListedJob& each : list.jobs) {
      if (!os::isTaken(each.manifest))
        throw Error(code::kFileUnreadable, "has not been baked", "run `impostor batch` on the list first",
                    each.manifest);
      EncodedAtlas atlas = openAsShipped(each.manifest, {}, pool_).atlas;
      const int use = ++uses[assetNameOf(each)];
      const std::optional<Score> score =
          atlas.manifest.measured ? atlas.manifest.measured : scoreOf(each, atlas);
      page.add({assetNameOf(each) + (use > 1 ? fmt::format("/{}", use) : ""), std::move(atlas), score},
               pool_);
    }
    return write(page, rule);
  }

 private:
  static bool shipsAsDefault(const AtlasDescription& atlas) {
    const std::optional<Score>& score = atlas.manifest.measured;
    return score && atlas.settings.codec == Codec::Bc && atlas.settings.alpha == RuntimeSettings().alpha &&
           atlas.mode == score->mode && atlas.bytes() == score->bytes && !atlas.settings.packsDepth;
  }

  // The page is read by people who never saw the command's messages, so it says so too.
  void warnOfOtherModel(const Model& model, Manifest& manifest) {
    if (checkSameModel(manifest, model, warnings_)) return;
    const Diagnostic& warning = warnings_.back();
    manifest.warnings.push_back({std::string(warning.code.name),
                                 inQuotes(textOf(Path(warning.file).filename())) + " " + warning.cause,
                                 warning.remedy});
  }

  std::optional<Score> scoreOf(const ListedJob& each, EncodedAtlas& atlas) {
    Warnings ofTheBake;
    if (each.fault) throw Error(*each.fault);
    const Model model =
        importToMeasure(each.model, settingsAsBaked(atlas.manifest, each.manifest, each.settings.import.root),
                        models_, ofTheBake);
    warnOfOtherModel(model, atlas.manifest);
    return measureAgainst(model, decodeAtlas(atlas, pool_), each.settings.quality, pool_).score();
  }

  [[nodiscard]] HashedFile write(PreviewPage& page, const OverwriteRule& rule) const {
    std::vector<OutputFile> files;
    files.push_back({job_.page, page.finish()});
    writeOutputs(files, rule);
    return {job_.page, contentHash(files[0].bytes)};
  }

  const PreviewJob& job_;
  ThreadPool& pool_;
  Warnings& warnings_;
  ModelStore models_;
};

}  // namespace

PreviewSource examineSource(const Path& source) {
  const Bytes text = readFile(source);
  const Json json = aboutManifest(source, [&] { return parseJson(asText(text), code::kBadManifest); });
  return {source, json.contains("jobs") && !json.contains("format"),
          json.contains("assets") ? json["assets"].size() : 0, json.contains("placements"),
          json.contains("bytes") && json["bytes"].is_number_unsigned() ? json["bytes"].get<uint64_t>() : 0};
}

HashedFile runPreview(const PreviewJob& job, ThreadPool& pool, Warnings& warnings) {
  Previewer previewer(job, pool, warnings);
  if (!job.isOverview()) return previewer.ofOne(job.asset);
  return job.source.isList ? previewer.ofList() : previewer.ofPack(job.source.assets);
}

}  // namespace impostor
