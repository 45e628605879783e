// `inspect --job-list`.
#pragma once

#include <set>

#include "base/json.h"
#include "import/import.h"
#include "options/find_models.h"

namespace impostor {

// The list is printed, and will most likely be saved in the working folder, so its paths start there.
class JobListWriter {
 public:
  // The options become the list's defaults.
  explicit JobListWriter(const ImportOptions& options) : options_(options) {}

  void addWhole(const FoundModel& found);
  void addEachAsset(const FoundModel& found, const Model& model, const std::string& namePrefix);

  [[nodiscard]] const OrderedJson& list() const { return list_; }

 private:
  OrderedJson& addJob(const FoundModel& found, const std::string& name);

  const ImportOptions& options_;
  OrderedJson list_;
  std::set<std::string> takenNames_;
};

}  // namespace impostor
