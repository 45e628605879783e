// The bakes that share one frame: the jobs of a group, and the frames of each.
#pragma once

#include "jobs/model_store.h"
#include "options/job_list.h"

namespace impostor {

// The jobs' places in the list. A job that names no group is one by itself.
std::vector<std::vector<size_t>> groupsOf(const JobList& list);

// A job for each of its poses. Throws the job's fault, if it has one.
std::vector<ListedJob> framesOf(const ListedJob& job, ModelStore& models);

struct SharedFrame {
  Framing framing;
  std::optional<Stamp> stamp;  // If it was optimised.
};

class Group {
 public:
  // Throws unless the jobs agree on their tiling, their pivot and how they are optimised.
  Group(const JobList& list, const std::vector<size_t>& jobs, ModelStore& models, ThreadPool& pool);

  // Each has one frame.
  [[nodiscard]] const std::vector<ListedJob>& members() const { return members_; }
  [[nodiscard]] const BakeSettings& settings() const { return members_.front().settings; }

  // Of the members' settings, and of what this has imported so far.
  [[nodiscard]] const Stamp& stamp() const { return stamp_; }
  bool isCurrent(const Stamp& stamp);

  // Ready for the member's maps.
  Model import(size_t member);

  // The tiling round them all. `base` is the foot of the first. It holds one model at a time.
  Framing frameGeometry(const Tiling& tiling);

  // An optimised framing is taken from a member's earlier manifest if its stamp still holds, unless `force`.
  SharedFrame frameTogether(bool force);

  // Loads up to `most` of the members at once, evenly chosen, and passes them to `search`.
  void withMeshes(const Framing& start, size_t most, const std::function<void(const SearchProblem&)>& search);

 private:
  Model import(size_t member, const MapChoice& maps);

  ModelStore& models_;
  ThreadPool& pool_;
  std::vector<ListedJob> members_;
  std::vector<ModelSource> sources_;  // Of each job.
  std::vector<size_t> jobOfMember_;
  Stamp stamp_;
};

}  // namespace impostor
