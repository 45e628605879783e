#include "import/gltf/rules.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/limits.h"
#include "base/text.h"
#include "import/gltf/rules.h"
#include "import/model_warnings.h"

namespace impostor::gltf {
namespace {

class Sanitizer {
 public:
  explicit Sanitizer(const Json& document) : document_(document) {}

  Json copy(const Json& value, const Rule& rule, const std::string& place) const {
    switch (rule.kind) {
      case Rule::Kind::Object:
        return copyObject(value, rule, place);
      case Rule::Kind::Dictionary:
        return copyDictionary(value, rule, place);
      case Rule::Kind::List:
        return copyList(value, rule, place);
      case Rule::Kind::Index:
        return copyIndex(value, rule, place);
      case Rule::Kind::Whole:
        return copyWhole(value, rule, place);
      case Rule::Kind::ByteCount:
        return copyByteCount(value, place);
      case Rule::Kind::Number:
        expect(value.is_number() && std::abs(value.get<double>()) < 1e30, value, "a finite number", place);
        return value.get<double>();
      case Rule::Kind::Boolean:
        expect(value.is_boolean(), value, "true or false", place);
        return value;
      case Rule::Kind::Text:
        expect(value.is_string(), value, "text", place);
        return checkChoice(value, rule, place);
      case Rule::Kind::Name:
        break;
    }
    return value.is_string() ? value : Json(describeJson(value));
  }

 private:
  static void expect(bool holds, const Json& value, std::string_view expected, const std::string& place) {
    if (!holds) throw badModel(fmt::format("{} is {}, but must be {}", place, describeJson(value), expected));
  }

  static Json checkChoice(const Json& value, const Rule& rule, const std::string& place) {
    if (!rule.choices.empty() && std::ranges::find(rule.choices, value) == rule.choices.end()) {
      expect(false, value, "one of " + Json(rule.choices).dump(), place);
    }
    return value;
  }

  // 3.0 is as good as 3.
  static double wholeNumber(const Json& value, const std::string& place) {
    const double number = value.is_number() ? value.get<double>() : -1;
    expect(number >= 0 && number == std::floor(number), value, "a whole number, 0 or more", place);
    return number;
  }

  static Json copyByteCount(const Json& value, const std::string& place) {
    const auto bytes = static_cast<uint64_t>(std::min(wholeNumber(value, place), 1e19));
    limit::kDecodedBytes.check(bytes, place);
    return bytes;
  }

  // tinygltf holds these in ints.
  static Json copyWhole(const Json& value, const Rule& rule, const std::string& place) {
    const double number = wholeNumber(value, place);
    if (number > INT32_MAX) {
      throw Error(
          code::kOverLimit,
          fmt::format("{} is {}, which is over the limit of {}", place, describeJson(value), INT32_MAX),
          "split the model, or export it again");
    }
    return checkChoice(static_cast<int>(number), rule, place);
  }

  [[nodiscard]] Json copyIndex(const Json& value, const Rule& rule, const std::string& place) const {
    expect(value.is_number(), value, "an index", place);
    const auto target = document_.find(rule.target);
    const size_t count = target != document_.end() && target->is_array() ? target->size() : 0;
    if (value.get<double>() < 0 || value.get<double>() >= static_cast<double>(count)) {
      throw badModel(fmt::format("{} refers to {}[{}], but there are {}", place, rule.target,
                                 describeJson(value), count),
                     code::kDanglingReference);
    }
    return copyWhole(value, rule, place);
  }

  // A fixed-size list may have one item to spare, as in the four-element emissiveFactor of some exporters.
  [[nodiscard]] Json copyList(const Json& value, const Rule& rule, const std::string& place) const {
    expect(value.is_array(), value, "a list", place);
    const size_t count = rule.length == 0 ? value.size() : rule.length;
    if (value.size() != count && !(rule.mayHaveSpare && value.size() == count + 1)) {
      expect(false, value, fmt::format("a list of {} numbers", count), place);
    }
    Json list = Json::array();
    for (size_t index = 0; index < count; ++index) {
      list.push_back(copy(value[index], rule.members[0], fmt::format("{}[{}]", place, index)));
    }
    return list;
  }

  [[nodiscard]] Json copyDictionary(const Json& value, const Rule& rule, const std::string& place) const {
    expect(value.is_object(), value, "an object", place);
    Json object = Json::object();
    for (const auto& [key, item] : value.items()) {
      if (!item.is_null()) object[key] = copy(item, rule.members[0], fmt::format("{}.{:.64}", place, key));
    }
    return object;
  }

  // Scripts write null for what is absent, and programs built on tinygltf an index of -1.
  static bool meansAbsent(const Json& value, const Rule& rule) {
    if (rule.kind == Rule::Kind::Object && value.contains("index")) return value["index"] == -1;
    return value.is_null() || (rule.kind == Rule::Kind::Index && rule.target == "samplers" && value == -1);
  }

  [[nodiscard]] Json copyObject(const Json& value, const Rule& rule, const std::string& place) const {
    expect(value.is_object(), value, "an object", place);
    Json object = Json::object();
    for (const Rule& member : rule.members) {
      const auto item = value.find(member.key);
      const bool isAbsent = item == value.end() || meansAbsent(*item, member);
      if (isAbsent && !member.required) continue;
      const std::string memberPlace = place.empty() ? member.key : place + "." + member.key;
      if (isAbsent) throw badModel(memberPlace + " is missing");
      object[member.key] = copy(*item, member, memberPlace);
    }
    return object;
  }

  const Json& document_;
};

void checkVersion(const Json& document) {
  if (!document.contains("asset") || !document["asset"].contains("version")) {
    throw Error(code::kUnsupportedFormat, "is JSON but not glTF: it has no asset.version",
                "name a .gltf, .glb or .obj file");
  }
  const Json& version = document["asset"]["version"];
  if (!(version.is_string() ? version.get<std::string>() : version.dump()).starts_with('2')) {
    throw Error(code::kUnsupportedFormat, "is glTF " + describeJson(version), "convert it to glTF 2.0");
  }
}

void checkRequiredExtensions(const Json& document) {
  for (const Json& name : document.value("extensionsRequired", Json::array())) {
    if (isKnownExtension(name.get<std::string>())) continue;
    throw Error(code::kUnsupportedExtension,
                fmt::format("requires the extension {}, which is not supported", describeJson(name)),
                name == "KHR_meshopt_compression"
                    ? "decompress it with `gltfpack -noq -i MODEL -o plain.glb`, from version 1.0 on"
                    : "export the model without it");
  }
}

}  // namespace

Json sanitize(const Json& document) {
  checkVersion(document);
  if (document.contains("nodes")) limit::kNodes.check(document["nodes"].size());
  const Sanitizer sanitizer(document);
  // An unknown extension may change what is valid, so it is reported first.
  checkRequiredExtensions(sanitizer.copy(document, extensionListRule(), ""));
  Json copy = sanitizer.copy(document, documentRule(), "");
  copy["asset"] = {{"version", "2.0"}};
  return copy;
}

Json sanitizeTextureUse(const Json& document, const Json& use, const std::string& place) {
  return Sanitizer(document).copy(use, textureUseRule(), place);
}

}  // namespace impostor::gltf
