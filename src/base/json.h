// JSON in and out.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "base/codes.h"

namespace impostor {

using Json = nlohmann::json;                 // For reading: look-ups stay quick in huge objects.
using OrderedJson = nlohmann::ordered_json;  // For writing: keys stay in the order given.

// Throws `onFailure` with the line and column, or `over-limit` if nested too deeply.
Json parseJson(std::string_view text, Code onFailure = code::kBadJson);

// A document with one line for each top-level member, and for each record in a top-level list.
std::string formatJson(const OrderedJson& document);

// Whether JSON can hold the text unchanged.
bool isUtf8(const std::string& text);

// A value on one line, shortened for a message.
std::string describeJson(const Json& value);

}  // namespace impostor
