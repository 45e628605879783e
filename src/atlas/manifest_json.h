// The parts that the manifests of bakes and of exports share.
#pragma once

#include "atlas/manifest.h"
#include "base/json.h"

namespace impostor {

template <glm::length_t Length, class Number>
OrderedJson toJson(glm::vec<Length, Number> vector) {
  OrderedJson items = OrderedJson::array();
  for (int axis = 0; axis < Length; ++axis) items.push_back(vector[axis] + 0);  // Adding 0 turns -0 into 0.
  return items;
}

inline OrderedJson columnByColumn(const glm::dmat4& matrix) {
  OrderedJson items = OrderedJson::array();
  for (int index = 0; index < 16; ++index) items.push_back(matrix[index / 4][index % 4] + 0);
  return items;
}

// The opening members, from `format` to `revision`.
OrderedJson describeFormat(std::string_view format);

// The members from `layout` to `finish`.
OrderedJson describeSpace(const Manifest& manifest);

OrderedJson toJson(const Layout& layout);
OrderedJson toJson(const Bounds& bounds);
OrderedJson toJson(const Stamp& stamp);
OrderedJson toJson(const std::vector<NamedFile>& files);

// What a map's values stand for, beyond its colour space.
OrderedJson describeMeaning(Map map, const Manifest& manifest);

OrderedJson describeScreen(const Score& score);
OrderedJson toJson(const Score& score);

OrderedJson toJson(const std::vector<RecordedWarning>& warnings);

// The sources, the settings, the warnings and any score.
OrderedJson describeRecipe(const Manifest& manifest);

OrderedJson describeViews(const Framing& framing);

// All of it as text, for a stamp's recipe.
std::string describeFraming(const Framing& framing);

// With the checksum that isUneditedFromThisVersion() looks for.
std::string formatSealed(const OrderedJson& document);

}  // namespace impostor
