#include "import/gltf/accessor.h"

#include <algorithm>
#include <limits>

#include "import/model_warnings.h"

namespace impostor::gltf {
namespace {

enum ComponentType { kByte = 5120, kUnsignedByte, kShort, kUnsignedShort, kUnsignedInt = 5125, kFloat };

template <class Integer>
double readInteger(const uint8_t* element, int which, bool normalized) {
  const double value = loadAt<Integer>(element + which * sizeof(Integer));
  return normalized ? std::max(value / std::numeric_limits<Integer>::max(), -1.0) : value;
}

}  // namespace

size_t ElementType::componentSize() const {
  return componentType <= kUnsignedByte ? 1 : componentType <= kUnsignedShort ? 2 : 4;
}

bool ElementType::isUnsignedInteger() const {
  return !normalized &&
         (componentType == kUnsignedByte || componentType == kUnsignedShort || componentType == kUnsignedInt);
}

void Accessor::setData(ByteSpan data, size_t stride) {
  data_ = data.data();
  stride_ = stride;
}

void Accessor::setSparse(const Accessor& indices, ByteSpan values, const std::string& place) {
  for (size_t position = 0; position < indices.count(); ++position) {
    const auto index = static_cast<uint32_t>(indices.scalarAt(position));
    if (index >= count_) {
      throw badModel(fmt::format("{} has the sparse index {}, but only {} elements", place, index, count_),
                     code::kIndexOutOfRange);
    }
    sparse_.emplace_back(index, &values[position * type_.size()]);
  }
  std::ranges::sort(sparse_);
}

const uint8_t* Accessor::elementAt(size_t index) const {
  if (!sparse_.empty()) {
    const auto found =
        std::ranges::lower_bound(sparse_, index, {}, [](const auto& entry) { return size_t{entry.first}; });
    if (found != sparse_.end() && found->first == index) return found->second;
  }
  return data_ == nullptr ? nullptr : data_ + index * stride_;
}

double Accessor::component(const uint8_t* element, int which) const {
  if (element == nullptr) return 0;
  switch (type_.componentType) {
    case kByte:
      return readInteger<int8_t>(element, which, type_.normalized);
    case kUnsignedByte:
      return readInteger<uint8_t>(element, which, type_.normalized);
    case kShort:
      return readInteger<int16_t>(element, which, type_.normalized);
    case kUnsignedShort:
      return readInteger<uint16_t>(element, which, type_.normalized);
    case kUnsignedInt:
      return readInteger<uint32_t>(element, which, type_.normalized);
    default:
      return loadAt<float>(element + which * sizeof(float));
  }
}

glm::dvec4 Accessor::vectorAt(size_t index, glm::dvec4 fallback) const {
  const uint8_t* element = elementAt(index);
  for (int which = 0; which < std::min(type_.components, 4); ++which)
    fallback[which] = component(element, which);
  return fallback;
}

glm::dmat4 Accessor::matrixAt(size_t index) const {
  const uint8_t* element = elementAt(index);
  glm::dmat4 matrix(1);
  for (int column = 0; column < 4; ++column) {
    for (int row = 0; row < 3; ++row) matrix[column][row] = component(element, 4 * column + row);
  }
  return matrix;
}

}  // namespace impostor::gltf
