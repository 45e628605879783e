#include "base/json.h"

#include <set>
#include <span>

#include "base/error.h"
#include "base/limits.h"

namespace impostor {
namespace {

// Finds syntax errors, repeated keys and excess nesting without building anything. The library's parser
// callback could count depth too, but takes quadratic time on long lists of objects.
class Checker final : public nlohmann::json_sax<Json> {
 public:
  explicit Checker(Code onFailure) : onFailure_(onFailure) {}

  bool null() override { return item(); }
  bool boolean(bool) override { return item(); }
  bool number_integer(number_integer_t) override { return item(); }
  bool number_unsigned(number_unsigned_t) override { return item(); }
  bool number_float(number_float_t, const string_t&) override { return item(); }
  bool string(string_t&) override { return item(); }
  bool binary(binary_t&) override { return item(); }
  bool start_object(size_t) override { return enter(); }
  bool end_object() override { return leave(); }
  bool start_array(size_t) override { return enter(); }
  bool end_array() override { return leave(); }

  // In a settings file, the library would silently keep the last. Models are taken as viewers take them.
  bool key(string_t& key) override {
    if (onFailure_.exit != Exit::Usage) return true;
    levels_.back().key = key;
    if (levels_.back().keys.insert(key).second) return true;
    throw Error(onFailure_, fmt::format("the key {} is given twice{}", describeJson(key), place()),
                "keep one of them");
  }

  bool parse_error(size_t, const std::string&, const Json::exception& error) override {
    const std::string_view message =
        error.what();  // "[json.exception.parse_error.101] parse error at line..."
    throw Error(onFailure_, fmt::format("not valid JSON: {:.200}", message.substr(message.find(' ') + 1)),
                "save it again as whole, plain JSON in UTF-8");
  }

 private:
  struct Level {
    size_t items = 0;
    std::string key;
    std::set<std::string> keys;
  };

  bool item() {
    if (!levels_.empty()) ++levels_.back().items;
    return true;
  }

  bool enter() {
    levels_.emplace_back();
    limit::kJsonDepth.check(levels_.size());
    return true;
  }

  bool leave() {
    levels_.pop_back();
    return item();
  }

  // Of the innermost object, as in " in jobs[3]".
  [[nodiscard]] std::string place() const {
    std::string text;
    for (const Level& level : std::span(levels_).first(levels_.size() - 1))
      text += level.keys.empty() ? fmt::format("[{}]", level.items) : (text.empty() ? "" : ".") + level.key;
    return text.empty() ? "" : " in " + text;
  }

  Code onFailure_;
  std::vector<Level> levels_;
};

// File names need not be UTF-8, but JSON must be.
std::string oneLine(const OrderedJson& value) {
  return value.dump(-1, ' ', false, OrderedJson::error_handler_t::replace);
}

std::string formatMember(const OrderedJson& value) {
  if (!value.is_array() || value.empty() || !value.front().is_object()) return oneLine(value);
  std::string text;
  for (const OrderedJson& record : value) text += (text.empty() ? "[\n    " : ",\n    ") + oneLine(record);
  return text + "\n  ]";
}

}  // namespace

Json parseJson(std::string_view text, Code onFailure) {
  Checker checker(onFailure);
  Json::sax_parse(text, &checker);
  return Json::parse(text);
}

std::string formatJson(const OrderedJson& document) {
  std::string text;
  for (const auto& [key, value] : document.items()) {
    text += fmt::format("{}\n  {}: {}", text.empty() ? "" : ",", oneLine(key), formatMember(value));
  }
  return "{" + text + "\n}\n";
}

bool isUtf8(const std::string& text) {
  return Json::parse(oneLine(text)) == text;
}

std::string describeJson(const Json& value) {
  constexpr size_t kLongest = 80;
  const std::string text = value.dump(-1, ' ', false, Json::error_handler_t::replace);
  return text.size() > kLongest ? text.substr(0, kLongest) + "..." : text;
}

}  // namespace impostor
