// Random access to a glTF accessor's elements, whatever their storage.
#pragma once

#include <glm/glm.hpp>
#include <string>
#include <vector>

#include "base/bytes.h"

namespace impostor::gltf {

struct ElementType {
  int componentType;  // As glTF numbers them.
  int components;
  bool normalized;

  [[nodiscard]] size_t componentSize() const;
  [[nodiscard]] size_t size() const { return componentSize() * components; }
  [[nodiscard]] bool isUnsignedInteger() const;
};

class Accessor {
 public:
  // All zeros, until it is given data.
  Accessor(ElementType type, size_t count) : type_(type), count_(count) {}

  void setData(ByteSpan data, size_t stride);
  void setSparse(const Accessor& indices, ByteSpan values, const std::string& place);

  [[nodiscard]] const ElementType& type() const { return type_; }
  [[nodiscard]] size_t count() const { return count_; }

  // Components that the element lacks come from `fallback`.
  [[nodiscard]] glm::dvec4 vectorAt(size_t index, glm::dvec4 fallback = glm::dvec4(0)) const;
  [[nodiscard]] glm::dmat4 matrixAt(size_t index) const;
  [[nodiscard]] double scalarAt(size_t index) const { return component(elementAt(index), 0); }

 private:
  [[nodiscard]] const uint8_t* elementAt(size_t index) const;
  [[nodiscard]] double component(const uint8_t* element, int which) const;

  ElementType type_;
  size_t count_;
  const uint8_t* data_ = nullptr;
  size_t stride_ = 0;
  std::vector<std::pair<uint32_t, const uint8_t*>> sparse_;  // Sorted by index.
};

}  // namespace impostor::gltf
