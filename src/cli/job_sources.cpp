#include "cli/job_sources.h"

#include "options/settings_json.h"

namespace impostor {

OptionGroups withJobKeys(OptionGroups own) {
  ListedJob any;
  const OptionGroups ofJobs = unbound(jobOptions(any));
  OptionGroups keys{{"Every job",
                     {{"settings",
                       {ValueType::File, "FILE"},
                       "Options from a JSON file or a manifest; flags override them"},
                      *findOption(ofJobs, "weight"),
                      *findOption(ofJobs, "frames")}}};
  std::ranges::copy(settingsKeys(), std::back_inserter(keys));
  for (OptionGroup& group : keys)
    std::erase_if(group.options,
                  [&](const Option& option) { return findOption(own, option.key) != nullptr; });
  std::ranges::move(keys, std::back_inserter(own));
  return own;
}

JobRules jobRulesOf(const Invocation& call, const OptionGroups& own, SettingsUse use) {
  JobRules rules{use, call.given};
  std::erase_if(rules.flags, [&](const auto& entry) { return findOption(own, entry.first) != nullptr; });
  // A wrong value is the command's fault, and not that of each job in turn.
  ListedJob any;
  assignOptions(jobOptions(any), rules.flags);
  assignOptions(settingsOptions(any.settings), rules.flags);
  if (const auto file = rules.flags.extract("settings")) {
    OptionValues values;
    rules.files.push_back(readSettingsFile(file.mapped()[0], values));
    rules.flags = aboutFile(file.mapped()[0], [&] { return overridden(values, rules.flags); });
  }
  return rules;
}

bool namesJobList(const Invocation& call) {
  for (const std::string& word : call.arguments) {
    if (extensionOf(word) == ".csv")
      throw Error(code::kUsage, "does not say which model it places",
                  "put it beside a model of the same name and name only that model, or give a job list",
                  word);
    if (call.arguments.size() > 1 && (word == kStandardInput || extensionOf(word) == ".json"))
      throw usageError(inQuotes(word) + " is a job list, and there are other arguments",
                       "give either one list, or models and folders");
  }
  const Path only = sourceOf(call);
  if (only == kStandardInput || extensionOf(only) == ".json") return true;
  constexpr size_t kStart = 256;
  return !hasModelExtension(only) && os::kindOf(only) == os::Kind::File &&
         trimmed(withoutByteOrderMark(asText(readFileStart(only, kStart)))).starts_with('{');
}

std::vector<FoundModel> modelsOf(const Invocation& call) {
  return findModels({call.arguments.begin(), call.arguments.end()}, call.warnings);
}

Path sourceOf(const Invocation& call) {
  return call.arguments.size() == 1 ? call.arguments[0] : "";
}

}  // namespace impostor
