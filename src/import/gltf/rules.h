// The part of the glTF 2.0 schema, and of its extensions', that a bake reads.
#pragma once

#include <string>
#include <vector>

#include "base/json.h"

namespace impostor::gltf {

struct Rule {
  enum class Kind { Object, Dictionary, List, Index, Whole, ByteCount, Number, Boolean, Text, Name };

  Kind kind;
  std::vector<Rule> members = {};  // Of an Object; or the one rule for the items of a List or Dictionary.
  std::vector<Json> choices = {};  // If not empty, the only values allowed.
  std::string target = {};         // The top-level list that an Index points into.
  size_t length = 0;               // Of a List; 0 for any.
  bool mayHaveSpare = false;
  std::string key = {};  // Within its Object.
  bool required = false;
};

const Rule& documentRule();
const Rule& extensionListRule();
const Rule& textureUseRule();

// True if the extension is implemented, or changes nothing that a bake shows.
bool isKnownExtension(std::string_view name);

// Those of a material's extensions that change its look and are not baked. `material` may be any JSON.
std::vector<std::string> unbakedExtensionsOf(const Json& material);

// In the copy, every value has its type and range, every index points at something, and every required
// member is there. Throws, naming the place, if that cannot be.
Json sanitize(const Json& document);

// The same for one reference to a texture of `document`, from an extension that may not be known.
Json sanitizeTextureUse(const Json& document, const Json& use, const std::string& place);

}  // namespace impostor::gltf
