#include "pack/pack_plan.h"

#include "base/limits.h"
#include "base/text.h"
#include "pack/share_budget.h"

namespace impostor {
namespace {

// `hashes` tell which maps are alike, and `place` is the job's in the list.
PackSlot slotOf(const Tiling& tiling, PerMap<std::string> hashes, size_t place,
                const RuntimeSettings& settings) {
  hashes[Map::Normal] += std::exchange(hashes[Map::Spread], "");
  if (settings.packsDepth) hashes[Map::Normal] += std::exchange(hashes[Map::Depth], "");
  return {tiling, std::move(hashes), fmt::to_string(place)};
}

// Groups of one shape take one tiling, from the curve of the first.
using Shape = std::vector<size_t>;

class Planner {
 public:
  Planner(const JobList& list, const std::vector<GroupCurve>& curves, const RuntimeSettings& settings)
      : list_(list), curves_(curves), settings_(settings), groups_(groupsOf(list)) {
    std::map<std::string, size_t> byShape;
    for (size_t group = 0; group < curves.size(); ++group) {
      const auto [entry, isNew] = byShape.try_emplace(curves[group].shape, shapes_.size());
      if (isNew) shapes_.emplace_back();
      shapes_[entry->second].push_back(group);
    }
  }

  [[nodiscard]] std::vector<BudgetedAsset> assets() const {
    std::vector<BudgetedAsset> assets;
    for (const Shape& shape : shapes_) {
      BudgetedAsset& asset = assets.emplace_back(BudgetedAsset{{}, 0});
      for (const size_t group : shape) {
        for (const size_t job : groups_[group]) asset.weight += list_.jobs[job].weight;
      }
      for (const Draft& point : pointsOf(shape)) {
        std::vector<PackSlot> slots;
        forEachSlot(shape, point.tiling,
                    [&](size_t /*job*/, PackSlot slot) { slots.push_back(std::move(slot)); });
        const PackLayout layout = layOutPack(slots, settings_);
        BudgetedAsset::Point& sized = asset.points.emplace_back(BudgetedAsset::Point{0, point.psnr});
        for (const PackSlot& slot : slots) sized.bytes += static_cast<double>(layout.bytesOf(slot));
      }
    }
    return assets;
  }

  [[nodiscard]] PackPlan planOf(const Shares& shares) const {
    std::vector<std::vector<PackSlot>> byJob(list_.jobs.size());
    for (size_t index = 0; const Shape& shape : shapes_) {
      forEachSlot(shape, pointsOf(shape)[shares[index++]].tiling,
                  [&](size_t job, PackSlot slot) { byJob[job].push_back(std::move(slot)); });
    }
    PackPlan plan;
    for (std::vector<PackSlot>& slots : byJob) {
      plan.tilings.push_back(slots[0].tiling);
      std::ranges::move(slots, std::back_inserter(plan.slots));
    }
    return plan;
  }

 private:
  [[nodiscard]] const std::vector<Draft>& pointsOf(const Shape& shape) const {
    return curves_[shape[0]].points;
  }

  template <class Visit>
  void forEachSlot(const Shape& shape, const Tiling& tiling, Visit visit) const {
    for (const size_t group : shape) {
      for (size_t member = 0; const size_t job : groups_[group]) {
        for (int frame = 0; frame < list_.jobs[job].frames; ++frame) {
          PerMap<std::string> hashes = curves_[group].mapHashes[member++];
          for (std::string& hash : hashes.items) hash += hash.empty() ? "" : fmt::format(" {}", shape[0]);
          hashes[Map::Diffuse] = fmt::format("{} {}", job, frame);  // A small bake could miss a small decal.
          visit(job, slotOf(tiling, std::move(hashes), job, settings_));
        }
      }
    }
  }

  const JobList& list_;
  const std::vector<GroupCurve>& curves_;
  const RuntimeSettings& settings_;
  std::vector<std::vector<size_t>> groups_;
  std::vector<Shape> shapes_;
};

}  // namespace

PackPlan planPack(const JobList& list, const std::vector<GroupCurve>& curves, uint64_t budget,
                  const RuntimeSettings& settings) {
  const Planner planner(list, curves, settings);
  const std::vector<BudgetedAsset> assets = planner.assets();
  const auto layoutOf = [&](const Shares& shares) {
    return layOutPack(planner.planOf(shares).slots, settings);
  };
  if (const size_t least = layoutOf(Shares(assets.size())).bytes(); least > budget) {
    throw Error(
        code::kGateFailed,
        fmt::format("a budget of {} bytes is too small: the assets' gates, pinned tilings and mips take {}",
                    budget, least),
        fmt::format(
            "give --budget {}, or ask less of those{}", least,
            budget < 1000 ? fmt::format("; if you meant megabytes, give --budget {}MB", budget) : ""));
  }
  return planner.planOf(shareBudget(assets, static_cast<double>(budget), [&](const Shares& shares) {
    const PackLayout layout = layoutOf(shares);
    return layout.bytes() <= budget && layout.longestSide() <= limit::kAtlasSide;
  }));
}

std::vector<PackSlot> slotsAtLeast(const JobList& list) {
  std::vector<PackSlot> slots;
  for (const ListedJob& job : list.jobs) {
    if (job.fault || job.settings.optimizes) continue;
    BakeSettings settings = job.settings;
    settings.import.scale = 1;
    slots.push_back({settings.tiling, {{textOf(job.model) + recordSettings(settings, job.model, "")}}, ""});
  }
  return slots;
}

std::vector<PackSlot> slotsAsBaked(const JobList& list, const RuntimeSettings& settings) {
  std::vector<PackSlot> slots;
  for (size_t place = 0; const ListedJob& job : list.jobs) {
    for (int frame = 0; frame < job.frames; ++frame) {
      const Path path = frameOf(job, frame).manifest;
      const Manifest bake = readManifestOf(path).manifest;
      PerMap<std::string> hashes;
      for (const Map map : kAllMaps) {
        if (const std::optional<MapFile>& file = bake.maps[map])
          hashes[map] = file->pixelHash + describeTiling(bake.framing.tiling);
      }
      slots.push_back(slotOf(bake.framing.tiling, hashes, place, settings));
    }
    ++place;
  }
  return slots;
}

}  // namespace impostor
