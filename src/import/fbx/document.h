// An FBX file's objects, with their properties and the connections between them.
#pragma once

#include <deque>
#include <glm/glm.hpp>
#include <map>

#include "import/fbx/record.h"

namespace impostor::fbx {

using Properties = std::map<std::string_view, const Record*>;

// A property's name, type, label and flags come before its values.
inline constexpr size_t kFirstPropertyValue = 4;

struct Object {
  struct Input {
    const Object* object;
    std::string_view property;  // Of the object that it is connected to. Empty for the object as a whole.
  };

  const Record* record = nullptr;
  std::string_view type;  // Such as "Model" or "Geometry".
  std::string subtype;    // Such as "Mesh" or "LodGroup".
  std::string name;
  Properties properties;
  const Properties* defaults = nullptr;  // For all objects of its type.
  std::vector<Input> inputs;             // In the file's order.

  [[nodiscard]] const Record& property(std::string_view key) const;
  [[nodiscard]] double number(std::string_view key, double fallback) const;
  [[nodiscard]] glm::dvec3 vector(std::string_view key, double fallback) const;

  // With an empty subtype, of any.
  [[nodiscard]] std::vector<const Object*> inputsOf(std::string_view inputType,
                                                    std::string_view inputSubtype = {}) const;
};

enum class Exporter : uint8_t { Other, Blender, OldBlender, Max, SketchUp };  // Old is before 2.80.

class Document {
 public:
  explicit Document(Record file);
  Document(Document&&) = default;  // Its objects point at each other, and stay where they are.

  [[nodiscard]] const Object& root() const { return objects_[0]; }
  [[nodiscard]] const Object& settings() const { return objects_[1]; }
  [[nodiscard]] std::vector<const Object*> objectsOf(std::string_view type) const;
  [[nodiscard]] Exporter exporter() const { return exporter_; }
  [[nodiscard]] bool isFromBlender() const {
    return exporter_ == Exporter::Blender || exporter_ == Exporter::OldBlender;
  }

 private:
  Record file_;
  std::map<std::string, Properties, std::less<>> defaults_;
  std::deque<Object> objects_;
  Exporter exporter_ = Exporter::Other;
};

}  // namespace impostor::fbx
