// The pieces that --json reports share. schemas/report.schema.json describes them.
#pragma once

#include "atlas/manifest_json.h"
#include "jobs/bake_job.h"
#include "jobs/export_job.h"

namespace impostor {

OrderedJson toJson(const Diagnostic& diagnostic);
OrderedJson toJson(const HashedFile& file);
OrderedJson toJson(const BakeResult& result);
OrderedJson toJson(const Measurement& found);
OrderedJson toJson(const ExportResult& result);
OrderedJson toJson(const Contents::LeftOut& node);

// `warnings` and `notes`.
OrderedJson describeWarnings(const Warnings& warnings);

// For a summary.
std::string describeScore(const Score& score);

OrderedJson anglesOf(glm::dvec3 direction);

template <class Item>
OrderedJson toJson(const std::vector<Item>& items) {
  OrderedJson list = OrderedJson::array();
  for (const Item& item : items) list.push_back(toJson(item));
  return list;
}

}  // namespace impostor
