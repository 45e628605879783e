#include "pipeline/pack_assembly.h"

#include "base/limits.h"
#include "export/near_files.h"
#include "export/pack_builder.h"
#include "pipeline/baked_model.h"
#include "pipeline/package_files.h"

namespace impostor {
namespace {

// What each asset's figures follow from: its bakes, how it is seen, and the bakes whose maps it shares.
std::vector<std::string> hashAssets(const JobList& list, const std::vector<PackSlot>& slots,
                                    const OrderedJson& options, std::vector<HashedFile>& inputs) {
  std::vector<std::string> hashes;
  PerMap<std::map<std::string, std::string>> firstWithKey;
  std::set<Path> listed;
  auto slot = slots.begin();
  for (const ListedJob& job : list.jobs) {
    std::string text = fmt::format("{} {} {}", options.dump(), job.values.text("screen-size").value_or(""),
                                   job.values.text("elevations").value_or(""));
    std::vector<HashedFile> files = settingsOf(job).files;
    for (int frame = 0; frame < job.frames; ++frame, ++slot) {
      const Bytes bake = readFile(frameOf(job, frame, 0).manifest);
      const std::string own = contentHash(bake);
      text += own;
      for (const Map map : kAllMaps) {
        if (!slot->keys[map].empty())
          text += firstWithKey[map].try_emplace(slot->keys[map], own).first->second;
      }
      for (const NamedFile& source : parseManifest(asText(bake)).sources)
        files.push_back({job.model.parent_path() / source.name, source.hash});
    }
    std::ranges::copy_if(files, std::back_inserter(inputs),
                         [&](const HashedFile& file) { return listed.insert(file.path).second; });
    hashes.push_back(contentHash(asBytes(text)));
  }
  return hashes;
}

OrderedJson earlierPack(const PackJob& job) {
  try {
    const Bytes file = readFile(job.manifest());
    if (!job.force && isUneditedFromThisVersion(asText(file))) return OrderedJson::parse(asText(file));
  } catch (const Error&) {
    return OrderedJson::object();
  }
  return OrderedJson::object();
}

class Assembler {
 public:
  Assembler(const PackJob& job, PackLayout layout, const OrderedJson& earlier, ThreadPool& pool)
      : job_(job), layout_(layout), builder_(std::move(layout), job.settings), pool_(pool) {
    for (const OrderedJson& asset : earlier.value("assets", OrderedJson()))
      scores_[asset["hash"]] = asset["screen"];
  }

  void add(const ListedJob& job, std::span<const PackSlot> slots, const std::string& hash) {
    OrderedJson asset{
        {"name", assetNameOf(job)}, {"slot", slots_}, {"bytes", 0}, {"screen", {}}, {"hash", hash}};
    for (int frame = 0; frame < job.frames; ++frame, ++slots_) {
      const Path path = frameOf(job, frame, 0).manifest;
      const Atlas bake = readAtlas(path, pool_);
      bake.throwIfMismatched();
      RuntimeAtlas atlas = aboutFile(
          path, [&] { return makeRuntimeAtlas(bake.manifest, bake.maps, job_.settings.runtime, pool_); });
      asset["frames"].push_back(
          aboutFile(path, [&] { return builder_.add(assetNameOf(job), slots[frame], atlas, pool_); }));
      asset["bytes"] = asset["bytes"].get<size_t>() + layout_.bytesOf(slots[frame]);
      const OrderedJson screen = scores_.contains(hash) ? scores_[hash] : measureOnScreen(job, path, atlas);
      if (frame == 0 || screen["psnr"] < asset["screen"]["psnr"]) asset["screen"] = screen;
      if (frame > 0 || !job_.writesNearMeshes) continue;
      Warnings repeated;
      Model near =
          importAsBaked(bake.manifest, path, {job.model, job.values.text("root"), true}, pool_, repeated);
      const NearSubject subject{fmt::format("{}.{}", job_.settings.name, assetNameOf(job)), slots_,
                                atlas.manifest.framing.frame, atlas.inputs.switchPixels};
      std::vector<PackedFile> files = nearFiles(std::move(near.scene), subject, job_.settings, pool_);
      asset["nearMesh"] = {{"file", files[0].name}};
      std::ranges::move(files, std::back_inserter(nearMeshes_));
    }
    assets_.push_back(std::move(asset));
  }

  Package finish() {
    Package package = builder_.finish(pool_);
    package.manifest["assets"] = std::move(assets_);
    std::ranges::move(nearMeshes_, std::back_inserter(package.files));
    return package;
  }

 private:
  [[nodiscard]] OrderedJson measureOnScreen(const ListedJob& job, const Path& bake,
                                            const RuntimeAtlas& atlas) const {
    Warnings repeated;
    const Model model =
        importAsBaked(atlas.manifest, bake, {job.model, job.values.text("root")}, pool_, repeated);
    const Measurement found = measureAgainst(model, atlas, settingsOf(job).quality, pool_);
    OrderedJson screen = toJson(found.score().value_or(Score()))["screen"];
    screen["size"] = found.size;
    return screen;
  }

  const PackJob& job_;
  PackLayout layout_;
  PackBuilder builder_;
  ThreadPool& pool_;
  std::map<std::string, OrderedJson> scores_;  // Of the earlier pack's assets, by hash.
  size_t slots_ = 0;
  OrderedJson assets_;
  std::vector<PackedFile> nearMeshes_;
};

void checkFitsOneTexture(const PackLayout& layout, const JobList& list) {
  if (layout.longestSide() <= limit::kAtlasSide) return;
  throw Error(code::kOverLimit,
              fmt::format("its atlases need a texture {} texels long, and the limit is {}",
                          layout.longestSide(), limit::kAtlasSide),
              "give the pack a budget, or split the list", list.files.front().path);
}

}  // namespace

void assemblePack(const JobList& list, const std::vector<PackSlot>& slots, const PackJob& job,
                  const OverwriteRule& rule, ThreadPool& pool, const Progress& progress, PackResult& result) {
  PackLayout layout = layOutPack(slots, job.settings.runtime);
  checkFitsOneTexture(layout, list);
  OrderedJson origin = describeOptions(job.settings);
  result.inputs = list.files;
  const std::vector<std::string> hashes = hashAssets(list, slots, origin, result.inputs);
  std::string all;
  for (size_t index = 0; index < hashes.size(); ++index)
    all += assetNameOf(list.jobs[index]) + "/" + hashes[index];
  origin.update({{"budget", valueOrNull(job.budget)},
                 {"nearMeshes", job.writesNearMeshes},
                 {"bakeHash", contentHash(asBytes(all))}});
  const Destination destination{job, job.depfile, job.keepUnchanged, rule, result.inputs};

  OrderedJson earlier = earlierPack(job);
  if (isWholeExport(job, origin) && !job.force) {
    result.outputs = touchPackage(destination);
    result.manifest = std::move(earlier);
    return;
  }
  Assembler assembler(job, std::move(layout), std::exchange(earlier, {}), pool);
  for (size_t index = 0, slot = 0; index < list.jobs.size(); slot += list.jobs[index++].frames) {
    assembler.add(list.jobs[index], std::span(slots).subspan(slot, list.jobs[index].frames), hashes[index]);
    progress("packing", index + 1, list.jobs.size());
  }
  Package package = assembler.finish();
  package.manifest["export"] = origin;
  result.outputs = writePackage(package, destination);
  result.manifest = std::move(package.manifest);
}

}  // namespace impostor
