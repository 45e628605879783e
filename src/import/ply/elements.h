// A PLY file's header, and the numbers that follow it.
#pragma once

#include <string>
#include <vector>

#include "base/bytes.h"

namespace impostor::ply {

enum class Type : uint8_t { Int8, Uint8, Int16, Uint16, Int32, Uint32, Float, Double };

struct Property {
  std::string name;
  Type type;
  bool isList = false;
  Type countType = Type::Uint8;
};

struct Element {
  std::string name;
  size_t count = 0;
  std::vector<Property> properties = {};
};

class File {
 public:
  // Throws if the elements could not fit in the file.
  explicit File(std::string_view text);

  [[nodiscard]] const std::vector<Element>& elements() const { return elements_; }
  [[nodiscard]] const std::vector<std::string>& textures() const { return textures_; }

  // Reads the next item, which must be of this element: the numbers of each of its properties.
  void readItem(const Element& element, std::vector<std::vector<double>>& numbers);

 private:
  enum class Encoding : uint8_t { Text, LittleEndian, BigEndian };

  void readHeaderLine(std::string_view line);
  double readNumber(Type type);

  Encoding encoding_ = Encoding::Text;
  std::vector<Element> elements_;
  std::vector<std::string> textures_;
  std::string_view rest_;
};

}  // namespace impostor::ply
