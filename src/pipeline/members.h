// The bakes that share one frame: the jobs of a group, and the frames of each.
#pragma once

#include <deque>

#include "options/job_list.h"

namespace impostor {

using Members = std::vector<ListedJob>;  // Each has one frame.

// The jobs' places in the list. A job that names no group is one by itself.
std::vector<std::vector<size_t>> groupsOf(const JobList& list);

Members framesOf(const ListedJob& job, ThreadPool& pool);
Members membersOf(const JobList& list, const std::vector<size_t>& group, ThreadPool& pool);

BakeSettings settingsOfMember(const ListedJob& member);
Model importMember(const ListedJob& member, const MapChoice& maps, ThreadPool& pool);

// On their tiling, their pivot and how they are optimised.
void checkMembersAgree(const Members& members, const BakeSettings& first);

// The first's tiling, round them all. `base` is the foot of the first. It holds one model at a time.
Framing frameGeometry(const Members& members, const BakeSettings& first, ThreadPool& pool);

// Of their settings and files.
std::string hashOfGroup(const Members& members);

// All their models at once, for the optimiser.
class LoadedMembers {
 public:
  LoadedMembers(const Members& members, const BakeSettings& first, const OptimizeSettings& optimize,
                Framing start, ThreadPool& pool);

  SearchProblem problem;

 private:
  std::deque<Model> models_;
  std::deque<ShadedScene> meshes_;
};

}  // namespace impostor
