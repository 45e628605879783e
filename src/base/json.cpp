#include "base/json.h"

#include <set>

#include "base/error.h"
#include "base/limits.h"

namespace impostor {
namespace {

// Finds syntax errors, repeated keys and excess nesting without building anything. The library's parser
// callback could count depth too, but takes quadratic time on long lists of objects.
class Checker final : public nlohmann::json_sax<Json> {
 public:
  explicit Checker(Code onFailure) : onFailure_(onFailure) {}

  bool null() override { return true; }
  bool boolean(bool) override { return true; }
  bool number_integer(number_integer_t) override { return true; }
  bool number_unsigned(number_unsigned_t) override { return true; }
  bool number_float(number_float_t, const string_t&) override { return true; }
  bool string(string_t&) override { return true; }
  bool binary(binary_t&) override { return true; }

  bool start_object(size_t) override { return descend(1); }
  bool end_object() override { return descend(-1); }
  bool start_array(size_t) override { return descend(1); }
  bool end_array() override { return descend(-1); }

  // In a settings file, the library would silently keep the last. Models are taken as viewers take them.
  bool key(string_t& key) override {
    if (onFailure_.exit != Exit::Usage || keys_[depth_].insert(key).second) return true;
    throw Error(onFailure_, fmt::format("the key {} is given twice", describeJson(key)), "keep one of them");
  }

  bool parse_error(size_t, const std::string&, const Json::exception& error) override {
    const std::string_view message =
        error.what();  // "[json.exception.parse_error.101] parse error at line..."
    throw Error(onFailure_, fmt::format("not valid JSON: {:.200}", message.substr(message.find(' ') + 1)),
                "save it again as whole, plain JSON in UTF-8");
  }

 private:
  bool descend(int levels) {
    limit::kJsonDepth.check(depth_ += levels);
    keys_.resize(depth_ + 1);
    return true;
  }

  Code onFailure_;
  int depth_ = 0;
  std::vector<std::set<std::string>> keys_;  // By depth.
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
