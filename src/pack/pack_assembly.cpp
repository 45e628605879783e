#include "pack/pack_assembly.h"

#include "export/near_files.h"
#include "export/shared_near_files.h"
#include "image/color.h"
#include "jobs/baked_model.h"
#include "jobs/group.h"
#include "level/cells.h"
#include "pack/pack_builder.h"

namespace impostor {
namespace {

// See PackAsset::mean.
glm::dvec4 meanOfViews(const DrawableAtlas& atlas) {
  const Framing& framing = atlas.manifest.framing;
  const int last = atlas.levelCount - 1;
  glm::dvec4 sums(0);
  for (int view = 0; view < std::ssize(framing.views); ++view) {
    const Rect tile{framing.tiling.rectOf(view).origin >> last, framing.tiling.tile >> last};
    const glm::dvec2 texel = framing.views[view].size / glm::dvec2(tile.size) / (2 * framing.frame.radius);
    for (glm::ivec2 at = tile.origin; at.y < tile.end().y; ++at.y) {
      for (at.x = tile.origin.x; at.x < tile.end().x; ++at.x) {
        const Rgba8 color = atlas.levels[last].diffuse[at];
        sums += glm::dvec4(SrgbTables::get().decode(color), 1) * (texel.x * texel.y * color.a / 255);
      }
    }
  }
  return {glm::dvec3(sums) / std::max(sums.a, 1e-30), sums.a / static_cast<double>(framing.views.size())};
}

class Assembler {
 public:
  Assembler(const JobList& list, const std::vector<PackSlot>& slots, const PackJob& job, ModelStore& models,
            ThreadPool& pool, std::vector<HashedFile>& inputs)
      : list_(list),
        slots_(slots),
        job_(job),
        models_(models),
        pool_(pool),
        inputs_(inputs),
        pack_{{{}, job.settings}} {
    addInputs(list.files);
    const std::optional<Json> json = job.force ? std::nullopt : readIfIntact(job.manifest());
    if (json && json->at("format") == kPackFormat) earlier_ = readPack({*json, ""});
    for (const PackAsset& asset : earlier_.assets) earlierAssets_[asset.name] = &asset;
    std::string all = fmt::format("{} {}", job.budget.value_or(0), job.writesNearMeshes);
    for (size_t slot = 0; const ListedJob& each : list.jobs) {
      PackAsset& asset = pack_.assets.emplace_back(PackAsset{assetNameOf(each), slot});
      asset.hash = hashOf(each, slot);
      if (job.writesNearMeshes) asset.nearMesh = keptNearMesh(each, asset);
      all += fmt::format(" {}/{}", asset.name, asset.hash);
      slot += each.frames;
    }
    if (job.placements != nullptr) all += hashOfPlacements(*job.placements);
    pack_.budget = job.budget;
    pack_.bakeHash = contentHash(asBytes(all));
    pack_.stamp = {recipeOfExport(job.settings, pack_.bakeHash)};
  }

  [[nodiscard]] const PackManifest& earlier() const { return earlier_; }

  [[nodiscard]] bool isUpToDate() const {
    return earlier_.stamp.recipe == pack_.stamp.recipe &&
           std::ranges::all_of(pack_.assets, [&](const PackAsset& asset) {
             return asset.nearMesh || !job_.writesNearMeshes;
           });
  }

  PackManifest assemble(const PackLayout& layout, Package& package, const Progress& progress) {
    PackBuilder builder(layout);
    SharedNearFiles near(job_.settings);
    for (size_t index = 0; index < list_.jobs.size(); ++index) {
      PackAsset& asset = pack_.assets[index];
      addFrames(list_.jobs[index], builder, asset);
      asset.score.bytes = 0;
      for (const PackSlot& slot : std::span(slots_).subspan(asset.slot, asset.frames.size()))
        asset.score.bytes += layout.bytesOf(slot);
      if (job_.writesNearMeshes) near.add(nearFilesOf(list_.jobs[index], asset));
      progress("packing", index + 1, list_.jobs.size());
    }
    earlierTextures_.reset();
    if (job_.placements != nullptr) addPlacements(*job_.placements, package);
    builder.finish(pack_, package, pool_);
    for (size_t index = 0; std::vector<std::string> & names : near.finish(package.files)) {
      if (std::optional<NearMesh>& mesh = pack_.assets[index++].nearMesh) mesh->files = std::move(names);
    }
    addEntryModule(job_.settings, job_.placements != nullptr, package);
    pack_.files = listFiles(package);
    return std::move(pack_);
  }

 private:
  void addInputs(const std::vector<HashedFile>& files) {
    std::ranges::copy_if(files, std::back_inserter(inputs_), [&](const HashedFile& file) {
      return listed_.insert(os::canonical(file.path)).second;
    });
  }

  // Of its bakes, of how it is seen and exported, and of the bakes whose maps it shares.
  std::string hashOf(const ListedJob& job, size_t slot) {
    const QualitySettings& quality = job.settings.quality;
    const Elevations elevations = quality.elevationsFor(job.settings.tiling.layout);
    std::string text = fmt::format("{} {} {}", quality.screenSize, elevations.x, elevations.y);
    addInputs(job.settings.files);
    for (int frame = 0; frame < job.frames; ++frame, ++slot) {
      const Atlas bake = readManifestOf(frameOf(job, frame).manifest);
      checkUnchanged(bake, slots_[slot].tiling == bake.manifest.framing.tiling);
      text += bakeHashes_.emplace_back(bake.files[0].hash);
      for (const Map map : kAllMaps) {
        const std::string& key = slots_[slot].keys[map];
        if (!key.empty()) text += firstWithKey_[map].try_emplace(key, bake.files[0].hash).first->second;
      }
      for (const NamedFile& source : bake.manifest.sources)
        addInputs({{job.model.parent_path() / source.name, source.hash}});
    }
    return recipeOfExport(job_.settings, text);
  }

  static void checkUnchanged(const Atlas& bake, bool holds) {
    if (!holds)
      throw Error(code::kAtlasMismatch, "was baked again while it was being packed",
                  "run one pack or batch of it at a time", bake.files[0].path);
  }

  // An engine's files for it name its slot.
  [[nodiscard]] std::string recipeOfNearMesh(const ListedJob& job, const PackAsset& asset) const {
    const auto& object = job.settings.import.object;
    return fmt::format("{} {} {}{}", asset.hash, asset.slot, job_.placements != nullptr,
                       object ? " " + object->keptHash : "");
  }

  [[nodiscard]] ModelSource sourceOfNearMesh(const ListedJob& job) const {
    return nearMeshSource(job.model, job.settings, readsGlass(job_.settings.target));
  }

  std::optional<NearMesh> keptNearMesh(const ListedJob& job, const PackAsset& asset) {
    const PackAsset* before = earlierAssets_[asset.name];
    if (before == nullptr || !before->nearMesh) return std::nullopt;
    const auto files = models_.filesIfCurrent(before->nearMesh->stamp, recipeOfNearMesh(job, asset),
                                              {sourceOfNearMesh(job)});
    if (files) addInputs(*files);
    return files ? before->nearMesh : std::nullopt;
  }

  void addFrames(const ListedJob& job, PackBuilder& builder, PackAsset& asset) {
    if (const PackAsset* before = earlierAssets_[asset.name];
        before != nullptr && before->hash == asset.hash) {
      FilesRead read{{{job_.manifest(), {}}}, {}};
      if (!earlierTextures_) earlierTextures_.emplace(earlier_, read);
      read.throwIfMismatched();
      for (const PackFrame& frame : before->frames) {
        EncodedAtlas atlas = earlierTextures_->atlasOf(frame);
        asset.frames.push_back(builder.add(slots_[asset.slot + asset.frames.size()], atlas));
      }
      asset.score = before->score;
      asset.mean = before->mean;
      return;
    }
    asset.score.psnr = std::numeric_limits<double>::infinity();
    for (const ListedJob& frame : framesOf(job, models_)) {
      const size_t slot = asset.slot + asset.frames.size();
      Atlas bake = readManifestOf(frame.manifest);
      checkUnchanged(bake, bake.files[0].hash == bakeHashes_[slot]);
      EncodedAtlas atlas = aboutFile(frame.manifest, [&] {
        return encodeAtlas(bake.manifest, supplyOf(bake, pool_), job_.settings.runtime, pool_);
      });
      checkUnchanged(bake, std::ranges::all_of(kAllMaps, [&](Map map) {
                       return !atlas.textures[map] || !slots_[slot].keys[map].empty();
                     }));
      asset.frames.push_back(builder.add(slots_[slot], atlas));
      const DrawableAtlas shipped = decodeAtlas(atlas, pool_);
      const std::optional<Score> score = scoreOf(frame, shipped);
      if (score && score->psnr < asset.score.psnr) asset.score = *score;
      if (asset.frames.size() == 1) asset.mean = meanOfViews(shipped);
    }
  }

  // The bake's gates have judged its default export, which this one need not be. An empty frame has no score.
  std::optional<Score> scoreOf(const ListedJob& frame, const DrawableAtlas& atlas) {
    Warnings repeated;
    const Model model = importToMeasure(frame.model, frame.settings, models_, repeated);
    if (model.scene.instances.empty()) return std::nullopt;
    const Gates& gates = frame.settings.quality.gates;
    const Measurement found = measureAgainst(model, atlas, frame.settings.quality, pool_);
    aboutFile(frame.model, [&] {
      enforceGates({{}, {}, gates.minScreenPsnr, gates.minWorstPsnr}, found,
                   "pack it with the default --alpha, --mode and --codec, or lower the gate");
    });
    return found.score();
  }

  void addPlacements(const Placements& placements, Package& package) {
    std::vector<PlacedAsset> assets;
    for (const PackAsset& asset : pack_.assets) {
      const AtlasDescription& atlas = asset.frames[0].atlas;
      assets.push_back({atlas.manifest.framing.frame, asset.slot, atlas.inputs.switchPixels, asset.mean});
    }
    for (const Placement& placement : placements) ++pack_.assets[placement.asset].instances;
    Bytes cells = encodeCells(placements, assets, pool_);
    const size_t size = cells.size();
    const size_t offset = addPlacementsFile(std::move(cells), job_.settings, package);
    pack_.placements = {package.files.back().name, offset, size};
    pack_.table.level = {package.files.back().name, job_.writesNearMeshes};
  }

  // In the first pose that shows anything.
  std::vector<PackedFile> nearFilesOf(const ListedJob& job, PackAsset& asset) {
    if (asset.nearMesh) {
      std::vector<PackedFile> files;
      for (const std::string& name : asset.nearMesh->files)
        files.push_back({name, readFile(job_.folder / name)});
      return files;
    }
    Model model;
    for (const ListedJob& frame : framesOf(job, models_)) {
      Warnings repeated;
      if (model.scene.instances.empty()) model = models_.import(sourceOfNearMesh(frame), repeated);
    }
    addInputs(model.files);
    NearMesh& near = asset.nearMesh.emplace(NearMesh{{}, {recipeOfNearMesh(job, asset)}});
    noteFiles(model, near.stamp.models.emplace_back());
    const AtlasDescription& atlas = asset.frames[0].atlas;
    const NearSubject subject{job_.settings.name + "." + asset.name, asset.slot, atlas.manifest.framing.frame,
                              atlas.inputs.switchPixels, job_.placements != nullptr};
    return aboutFile(job.model,
                     [&] { return nearFiles(std::move(model.scene), subject, job_.settings, pool_); });
  }

  const JobList& list_;
  const std::vector<PackSlot>& slots_;
  const PackJob& job_;
  ModelStore& models_;
  ThreadPool& pool_;
  std::vector<HashedFile>& inputs_;
  std::set<Path> listed_;
  PackManifest pack_;
  std::vector<std::string> bakeHashes_;  // By slot.
  PerMap<std::map<std::string, std::string>> firstWithKey_;
  PackManifest earlier_;  // Empty unless it is intact.
  std::map<std::string, const PackAsset*> earlierAssets_;
  std::optional<PackTextures> earlierTextures_;
};

// Those that the manifest at this place lists, whichever release wrote it.
std::vector<NamedFile> filesOfEarlierPack(const Path& manifest) {
  try {
    const Json json = parseAndMigrate(asText(readFile(manifest)));
    return json.contains("assets") ? readFiles({json, ""}, "files") : std::vector<NamedFile>();
  } catch (const Error&) {
    return {};
  }
}

// Without them, Godot's editor would give the images that near meshes share no mipmaps.
void addMissingImportFiles(const std::vector<NamedFile>& listed, const PackJob& job, Package& package) {
  if (job.settings.target != Target::Godot4) return;
  for (const NamedFile& file : listed) {
    std::optional<PackedFile> settings = godotImportFileFor(file.name, job.settings.name);
    if (settings && os::kindOf(job.folder / settings->name) != os::Kind::File)
      package.files.push_back(std::move(*settings));
  }
}

std::vector<NamedFile> withImportFiles(const std::vector<NamedFile>& listed, const PackJob& job) {
  std::vector<NamedFile> all = listed;
  for (const NamedFile& file : listed) {
    if (const std::optional<PackedFile> settings = godotImportFileFor(file.name, job.settings.name))
      all.push_back({settings->name, contentHash(settings->bytes)});
  }
  return all;
}

// Only what the earlier pack wrote under its own name, and nobody has changed or reads. The glue that a
// folder shares may start with that name too.
void removeLeftovers(const std::vector<NamedFile>& earlier, const std::vector<NamedFile>& current,
                     const Destination& destination) {
  std::set<Path> kept(kSharedEntryPoints.begin(), kSharedEntryPoints.end());
  for (const NamedFile& file : current) kept.insert(lowerCase(file.name));
  for (const NamedFile& file : earlier) {
    const Path path = destination.task.folder / file.name;
    if (kept.contains(lowerCase(file.name)) || path.filename() != file.name ||
        !file.name.starts_with(destination.task.settings.name + "."))
      continue;
    try {
      destination.rule.check({path});
      if (contentHash(readFile(path)) == file.hash) os::removeFile(path);
    } catch (const Error&) {
      continue;
    }
  }
}

}  // namespace

void assemblePack(const JobList& list, const std::vector<PackSlot>& slots, const PackJob& job,
                  const OverwriteRule& rule, ModelStore& models, ThreadPool& pool, const Progress& progress,
                  PackResult& result) {
  const PackLayout layout = layOutPack(slots, job.settings.runtime);
  aboutFile(list.source, [&] { layout.checkFitsOneTexture(); });
  const Destination destination{job, job.run, rule, result.inputs};
  Assembler assembler(list, slots, job, models, pool, result.inputs);
  Package package;
  const bool isUpToDate = assembler.isUpToDate();
  result.manifest = isUpToDate ? assembler.earlier() : assembler.assemble(layout, package, progress);
  std::ranges::sort(result.inputs, {}, &HashedFile::path);
  // An unchanged manifest is written again, so that a build tool sees it as new.
  const std::string text = isUpToDate ? std::string(asText(readFile(job.manifest())))
                                      : formatSealed(describePack(result.manifest));
  const std::vector<NamedFile> earlier =
      isUpToDate ? result.manifest.files : filesOfEarlierPack(job.manifest());
  addMissingImportFiles(result.manifest.files, job, package);
  result.outputs = writePackage(std::move(package), text, result.manifest.files, destination);
  removeLeftovers(withImportFiles(earlier, job), withImportFiles(result.manifest.files, job), destination);
}

}  // namespace impostor
