#include "cli/job_list_writer.h"

#include "base/glob.h"
#include "base/text.h"
#include "import/model_assets.h"
#include "options/import_options.h"
#include "options/settings_json.h"

namespace impostor {
namespace {

std::string fromHere(const Path& file) {
  return relativeText(os::absolute(file), os::workingFolder());
}

}  // namespace

OrderedJson& JobListWriter::addJob(const FoundModel& found, const std::string& name) {
  OptionValues values = recordImportOptions(options_, fromHere(found.path));
  if (options_.root) values["root"] = {fromHere(*options_.root)};
  const OrderedJson keys = OrderedJson::parse(formatSettings(values));
  if (list_.is_null()) list_ = {{"defaults", keys}, {"jobs", OrderedJson::array()}};
  if (!isUtf8(fromHere(found.path)))
    throw Error(code::kUsage, "has a name that is not UTF-8, so a job list cannot hold it",
                "rename it, or name it to `impostor batch` itself", found.path);
  std::string output;
  while (output.empty() || fileInTheWayOfBake(output))
    output = "out/" + uniqueFileName(name, takenNames_) + ".json";
  OrderedJson job{{"model", fromHere(found.path)}, {"output", output}};
  // Other files are spelled from the model's folder, and so differ between models.
  for (const auto& [key, value] : keys.items()) {
    if (list_["defaults"].value(key, OrderedJson()) != value) job[key] = value;
  }
  return list_["jobs"].emplace_back(std::move(job));
}

void JobListWriter::addWhole(const FoundModel& found) {
  OrderedJson& job = addJob(found, found.name);
  if (found.instances) job["instances"] = fromHere(*found.instances);
}

void JobListWriter::addEachAsset(const FoundModel& found, const Model& model, const std::string& namePrefix) {
  const std::vector<AssetNodes> assets = assetsOf(model.contents);
  if (assets.size() < 2) return addWhole(found);
  std::map<std::string, int> uses;
  for (const Contents::Node& node : model.contents.nodes) ++uses[node.name];
  for (const AssetNodes& asset : assets) {
    const Contents::Node& first = *asset[0];
    const std::string name = asset.size() > 1 ? withoutPartWords(first.name) : first.name;
    OrderedJson& job =
        addJob(found, namePrefix + (name.empty() ? fmt::format("node-{}", first.index) : name));
    if (asset.size() == 1) {
      const bool isNameEnough = !first.name.empty() && uses[first.name] == 1;
      job["node"] = isNameEnough ? OrderedJson(first.name) : OrderedJson(first.index);
    } else {
      job["include"] = OrderedJson::array();
      for (const Contents::Node* part : asset) job["include"].push_back(asGlob(part->name));
    }
    job["node-space"] = "upright";
  }
}

}  // namespace impostor
