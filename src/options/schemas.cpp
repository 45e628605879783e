#include "options/schemas.h"

#include "base/json.h"
#include "options/job_list.h"

namespace impostor {
namespace {

// null takes back an inherited value. Text may be a number, or a list of what commas would join.
OrderedJson ruleFor(const Option& option) {
  constexpr Names<ValueType, 5> kTypes{{"boolean", "integer", "number", "string", "string"}};
  const Binding& value = option.value;
  OrderedJson rule{{"description", option.help}, {"type", {kTypes(value.type), "null"}}};
  if (value.type == ValueType::Text) rule["type"].push_back("number");
  if (value.type == ValueType::Text || value.repeats) rule["type"].push_back("array");
  if (value.least > -kNoBound) rule["minimum"] = value.least;
  if (value.most < kNoBound) rule["maximum"] = value.most;
  if (value.valueName.find('|') == std::string::npos || lowerCase(value.valueName) != value.valueName)
    return rule;
  OrderedJson choices;
  for (const std::string_view word : split(value.valueName, '|'))
    choices.push_back(value.type == ValueType::Integer ? OrderedJson::parse(word) : OrderedJson(word));
  choices.push_back(nullptr);
  return {{"description", option.help}, {"enum", choices}};
}

OrderedJson objectOf(const std::vector<Option>& options, const OrderedJson& more = OrderedJson::object()) {
  OrderedJson properties{{"$schema", {{"type", "string"}}}};
  for (const Option& option : options) properties[option.key] = ruleFor(option);
  properties.update(more);
  return {{"type", "object"}, {"additionalProperties", false}, {"properties", properties}};
}

std::string formatSchema(const char* title, const char* description, const OrderedJson& rule) {
  OrderedJson schema{
      {"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", title}, {"description", description}};
  schema.update(rule);
  return schema.dump(1) + "\n";
}

}  // namespace

std::string settingsSchema() {
  return formatSchema(
      "impostor bake settings",
      "Keys are the flags of `impostor bake` without their dashes. Paths are relative to the file.",
      objectOf(rowsOf(settingsKeys())));
}

std::string jobsSchema() {
  ExportTask task;
  OrderedJson anExport = objectOf(exportOptions(task).options,
                                  {{"output", {{"description", "The folder"}, {"type", "string"}}}});
  anExport["required"] = {"output"};
  OrderedJson inherited{{"exports", {{"$ref", "#/definitions/exports"}}}};
  for (const Option& option : rowsOf(settingsKeys()))
    inherited[option.key] = {{"$ref", "settings.schema.json#/properties/" + option.key}};
  ListedJob job;
  OrderedJson aJob = objectOf(rowsOf(jobOptions(job)), inherited);
  aJob["required"] = {"model", "output"};
  OrderedJson list = objectOf({}, {{"defaults", objectOf(jobOptions(job)[0].options, inherited)},
                                   {"jobs", {{"type", "array"}, {"items", aJob}}}});
  list.update({{"required", {"jobs"}},
               {"definitions", {{"exports", {{"type", {"array", "null"}}, {"items", anExport}}}}}});
  return formatSchema("impostor batch job list",
                      "Paths are relative to the list. A job's keys override the defaults.", list);
}

}  // namespace impostor
