#include "pack/pack_job.h"

#include "base/limits.h"
#include "base/text.h"
#include "level/weights.h"
#include "output/output_set.h"
#include "pack/pack_assembly.h"
#include "pack/pack_plan.h"

namespace impostor {
namespace {

void checkAssets(const JobList& list) {
  if (list.jobs.empty())
    throw Error(code::kNothingVisible, "has no jobs, so there is nothing to pack", "add some");
  std::map<std::string, size_t> places;
  size_t slots = 0;
  for (const ListedJob& job : list.jobs) {
    const size_t place = places.size();
    const std::string name = assetNameOf(job);
    if (printable(name) != name)
      throw usageError(inQuotes(name) + " cannot name an asset", "give an output with no control character");
    if (const auto [other, isNew] = places.try_emplace(lowerCase(name), place); !isNew) {
      throw usageError(fmt::format("jobs[{}] and jobs[{}] would both be the asset {}", other->second, place,
                                   inQuotes(name)),
                       "give each output a name of its own, whatever its folder or letter case");
    }
    if (lowerCase(name).ends_with(".curve"))
      throw usageError(inQuotes(name) + " cannot name an asset, since a curve is kept under such a name",
                       "give another output");
    limit::kPackSlots.check(slots += job.frames);
  }
}

std::set<Path> everyModelOf(const JobList& list) {
  std::set<Path> models = reusedModels(list);
  for (const ListedJob& job : list.jobs) models.insert(job.model);
  return models;
}

class Packer {
 public:
  Packer(const JobList& list, const PackJob& job, ThreadPool& pool, const PackListener& listener)
      : list_(list),
        job_(job),
        pool_(pool),
        listener_(listener),
        models_(pool, everyModelOf(list)),
        inputs_(surveyBatch(list_, models_, pool)),
        rule_(&inputs_.rule) {}

  PackResult run() {
    for (const Path& output : inputs_.outputs) rule_.protect(output, "an output of a job");
    for (const ListedJob& each : list_.jobs) rule_.protect(curvePathOf(each.manifest), "the curve of a job");
    if (!job_.shard) {
      Destination{job_, job_.run, rule_, {}}.check();
      if (!job_.overwrites) checkNamesAreFree({job_.manifest(), job_.card(), {}});
    }
    const std::vector<PackSlot> slots = job_.budget ? bakeWithinBudget(*job_.budget) : bakeAsListed();
    if (!job_.shard) assemblePack(list_, slots, job_, rule_, models_, pool_, listener_.progress, result_);
    return std::move(result_);
  }

 private:
  std::vector<PackSlot> bakeAsListed() {
    aboutFile(list_.source,
              [&] { layOutPack(slotsAtLeast(list_), job_.settings.runtime).checkFitsOneTexture(); });
    bake();
    throwIfAnyFailed();
    return job_.shard ? std::vector<PackSlot>() : slotsAsBaked(list_, job_.settings.runtime);
  }

  // A draft only predicts a gate. A group whose share misses one after all takes the point that was proved.
  std::vector<PackSlot> bakeWithinBudget(uint64_t budget) {
    std::vector<GroupCurve> curves = measure();
    // Shares follow from all the curves, so a shard bakes only when it is run again.
    if (job_.shard && (result_.measured > 0 || std::ranges::any_of(curves, [](const GroupCurve& curve) {
                         return curve.points.empty();
                       })))
      return {};
    if (job_.placements != nullptr) weighByUse(*job_.placements, curves);
    for (const ListedJob& each : list_.jobs) result_.weights.push_back(each.weight);
    for (;;) {
      PackPlan plan =
          aboutFile(list_.source, [&] { return planPack(list_, curves, budget, job_.settings.runtime); });
      for (size_t index = 0; index < plan.tilings.size(); ++index)
        list_.jobs[index].tiling = plan.tilings[index];
      bake();
      if (!fallBackToProvedShares(curves)) {
        throwIfAnyFailed();
        return std::move(plan.slots);
      }
    }
  }

  void weighByUse(const Placements& placements, const std::vector<GroupCurve>& curves) {
    std::vector<double> radii(list_.jobs.size());
    for (size_t group = 0; const std::vector<size_t>& jobs : groupsOf(list_)) {
      for (const size_t index : jobs) radii[index] = curves[group].radius;
      ++group;
    }
    const std::vector<double> weights = weightsByUse(placements, radii);
    for (size_t index = 0; index < weights.size(); ++index) {
      if (!list_.jobs[index].given.contains("weight")) list_.jobs[index].weight = weights[index];
    }
  }

  bool fallBackToProvedShares(std::vector<GroupCurve>& curves) {
    std::set<std::string> shapes;
    for (size_t group = 0; const std::vector<size_t>& jobs : groupsOf(list_)) {
      const GroupCurve& curve = curves[group++];
      for (const size_t index : jobs) {
        const auto failure = failures_.find(index);
        if (failure != failures_.end() && failure->second.code.exit == Exit::Quality &&
            list_.jobs[index].tiling != curve.points[0].tiling)
          shapes.insert(curve.shape);
      }
    }
    for (GroupCurve& curve : curves) {
      if (shapes.contains(curve.shape)) curve.points.resize(1);
    }
    if (!shapes.empty()) failures_.clear();
    return !shapes.empty();
  }

  // Another shard's curve stays empty if it is not there yet.
  std::vector<GroupCurve> measure() {
    const std::vector<std::vector<size_t>> groups = groupsOf(list_);
    std::vector<GroupCurve> curves(groups.size());
    std::mutex mutex;
    size_t done = 0;
    runFewAtATime(groups.size(), pool_, [&](size_t group) {
      const size_t first = groups[group][0];
      const bool isOurs = job_.shard.value_or(Shard()).takes(first);
      std::optional<Diagnostic> failure;
      bool isNew = false;
      try {
        Group members(list_, groups[group], models_, pool_);
        const std::optional<GroupCurve> kept = job_.force && isOurs ? std::nullopt : keptCurve(members);
        isNew = !kept && isOurs;
        curves[group] =
            isNew ? measureAndKeepCurve(members, inputs_.rule, pool_) : kept.value_or(GroupCurve());
      } catch (...) {
        failure = currentDiagnostic();
      }
      const std::lock_guard lock(mutex);
      result_.measured += isNew ? 1 : 0;
      if (failure && isOurs) failMeasuring(groups[group], *failure);
      listener_.progress("measuring", ++done, groups.size());
    });
    throwIfAnyFailed();
    return curves;
  }

  void failMeasuring(const std::vector<size_t>& group, Diagnostic failure) {
    const auto culprit =
        std::ranges::find_if(group, [&](size_t index) { return list_.jobs[index].model == failure.file; });
    const size_t index = culprit == group.end() ? group[0] : *culprit;
    if (failure.file.empty()) failure.file = textOf(list_.jobs[index].model);
    nameJob(index, list_.jobs[index].model, failure);
    failures_.emplace(index, std::move(failure));
  }

  void bake() {
    size_t done = 0;
    runBatch(list_, inputs_, job_.shard.value_or(Shard()), job_.force, models_, pool_,
             [&](const JobOutcome& outcome) {
               if (outcome.result) result_.baked.insert(outcome.index);
               if (outcome.error) failures_.emplace(outcome.index, *outcome.error);
               for (const Diagnostic& warning : outcome.warnings) listener_.warned(warning);
               listener_.progress("baking", ++done, list_.jobs.size());
             });
  }

  void throwIfAnyFailed() const {
    if (failures_.empty()) return;
    for (const auto& [index, failure] : failures_) listener_.failed(index, failure);
    throw batchFailed(fmt::format("nothing was packed, since {} failed", failures_.size()), failures_, list_);
  }

  JobList list_;
  const PackJob& job_;
  ThreadPool& pool_;
  const PackListener& listener_;
  ModelStore models_;
  BatchInputs inputs_;
  OverwriteRule rule_;  // For the pack's own files.
  std::map<size_t, Diagnostic> failures_;
  PackResult result_;
};

}  // namespace

PackResult runPack(const JobList& list, const PackJob& job, ThreadPool& pool, const PackListener& listener) {
  aboutFile(list.source, [&] { checkAssets(list); });
  return Packer(list, job, pool, listener).run();
}

}  // namespace impostor
