#include "options/settings_json.h"

#include "atlas/manifest.h"
#include "base/json.h"
#include "base/text.h"
#include "options/settings.h"

namespace impostor {
namespace {

using Type = ValueType;

std::optional<std::string> scalarText(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  if (value.is_number()) return fmt::to_string(value.get<double>());
  return std::nullopt;
}

// A list is spelled as on the command line, with commas.
std::optional<std::string> listText(const Json& list) {
  std::vector<std::string> items;
  for (const Json& item : list) {
    const std::optional<std::string> text = scalarText(item);
    if (!text) return std::nullopt;
    items.push_back(*text);
  }
  return fmt::format("{}", fmt::join(items, ","));
}

std::optional<std::string> optionText(const Json& value, Type type, const Path& folder) {
  if (type == Type::Flag) return value.is_boolean() ? std::optional(value.dump()) : std::nullopt;
  if (type == Type::Text) return value.is_array() ? listText(value) : scalarText(value);
  if (type != Type::File) return value.is_number() ? scalarText(value) : std::nullopt;
  std::string path = value.is_string() ? value.get<std::string>() : "";
  if (path.empty() || path.find('\0') != std::string::npos) return std::nullopt;
  std::ranges::replace(path, '\\', '/');  // As written on Windows.
  return path.starts_with(kModelFolder) ? path : textOf(os::joined(folder, path));
}

// Of an option that repeats, one item may stand alone.
std::optional<std::vector<std::string>> itemsOf(const Json& value, const Option& option, const Path& folder) {
  std::vector<std::string> items;
  for (const Json& item : value.is_array() && option.value.repeats ? value : Json::array({value})) {
    const std::optional<std::string> text =
        item.is_array() && option.value.repeats ? std::nullopt : optionText(item, option.value.type, folder);
    if (!text || text->find('\0') != std::string::npos) return std::nullopt;
    items.push_back(option.key == "material" ? materialFrom(folder, *text) : *text);
  }
  return items;
}

Error unknownKey(const std::string& key, const OptionGroups& known, const std::string& place) {
  std::vector<std::string> keys;
  for (const Option& option : rowsOf(known)) keys.push_back(option.key);
  return usageError(fmt::format("unknown key {}", inQuotes(place + key)), suggestNearest(key, keys));
}

}  // namespace

void readOptions(const Json& object, const OptionGroups& known, const Path& folder, const std::string& place,
                 OptionValues& values) {
  if (!object.is_object()) {
    throw usageError(fmt::format("{} is not a JSON object",
                                 place.empty() ? "the file" : place.substr(0, place.size() - 1)),
                     R"(write it like {"option": value}, with the flags' names as keys)");
  }
  for (const auto& [key, value] : object.items()) {
    if (key == "$schema") continue;
    const Option* option = findOption(known, key);
    if (option == nullptr) throw unknownKey(key, known, place);
    values.erase(key);
    if (value.is_null()) continue;
    const std::optional<std::vector<std::string>> items = itemsOf(value, *option, folder);
    constexpr Names<Type, 5> kExpected{
        {"true or false", "a whole number, without quotes", "a number, without quotes", "text", "a path"}};
    if (!items)
      throw usageError(fmt::format("{}{} cannot be {}", place, key, describeJson(value)),
                       fmt::format("give {}", kExpected(option->value.type)));
    if (!items->empty()) values[key] = *items;
  }
}

HashedFile readSettingsFile(const Path& path, OptionValues& values) {
  return aboutFile(path, [&] {
    const Bytes file = readFile(path);
    Json object = parseJson(asText(file), code::kUsage);
    if (object.contains("format") && object.contains("version"))
      object = Json::parse(parseManifest(asText(file)).settings);
    for (const char* key : {"output", "settings", "depfile", "keep-unchanged", "jobs", "json", "quiet"}) {
      if (object.contains(key))
        throw usageError(
            fmt::format("{} is not a setting, since it does not change the atlas", inQuotes(key)),
            fmt::format("give --{} on the command line", key));
    }
    readOptions(object, settingsKeys(), path.parent_path(), "", values);
    return HashedFile{path, contentHash(file)};
  });
}

std::string formatSettings(const OptionValues& values) {
  OrderedJson object = OrderedJson::object();
  for (const OptionGroup& group : settingsKeys()) {
    for (const Option& option : group.options) {
      if (!values.contains(option.key)) continue;
      const std::vector<std::string>& texts = values.at(option.key);
      const bool isText = option.value.type == Type::Text || option.value.type == Type::File;
      object[option.key] = option.value.repeats ? OrderedJson(texts)
                           : isText             ? OrderedJson(texts[0])
                                                : OrderedJson::parse(texts[0]);
    }
  }
  return formatJson(object);
}

}  // namespace impostor
