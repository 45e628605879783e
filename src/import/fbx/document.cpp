#include "import/fbx/document.h"

#include <unordered_map>

#include "base/text.h"
#include "import/source/plain_text.h"

namespace impostor::fbx {
namespace {

void addProperties(const Record& owner, Properties& properties) {
  for (const Record& entry : owner["Properties70"].children) {
    if (!entry.values.empty()) properties[entry.values[0].data] = &entry;
  }
}

// Binary files have "name\0\1Class", and text files "Class::name".
std::string nameOf(const Record& record) {
  const std::string both = record.text(1);
  if (const size_t end = both.find(std::string_view("\0\1", 2)); end != std::string::npos)
    return both.substr(0, end);
  const size_t start = both.find("::");
  return start == std::string::npos ? both : both.substr(start + 2);
}

Exporter exporterOf(const Record& file) {
  const Record& header = file["FBXHeaderExtension"];
  Object info;
  addProperties(header["SceneInfo"], info.properties);
  const std::string names = lowerCase(file["Creator"].text() + header["Creator"].text() +
                                      info.property("Original|ApplicationName").text(kFirstPropertyValue));
  for (const auto& [name, exporter] : {std::pair{"blender (stable fbx io) - 2.7", Exporter::OldBlender},
                                       {"blender", Exporter::Blender},
                                       {"3ds max", Exporter::Max},
                                       {"sketchup", Exporter::SketchUp}}) {
    if (names.find(name) != std::string::npos) return exporter;
  }
  return Exporter::Other;
}

}  // namespace

const Record& Object::property(std::string_view key) const {
  static const Record none;
  for (const Properties* list : {&properties, defaults}) {
    if (list == nullptr) continue;
    if (const auto found = list->find(key); found != list->end()) return *found->second;
  }
  return none;
}

double Object::number(std::string_view key, double fallback) const {
  return property(key).number(kFirstPropertyValue, fallback);
}

glm::dvec3 Object::vector(std::string_view key, double fallback) const {
  const Record& entry = property(key);
  const double first = entry.number(kFirstPropertyValue, fallback);
  return {first, entry.number(kFirstPropertyValue + 1, first), entry.number(kFirstPropertyValue + 2, first)};
}

std::vector<const Object*> Object::inputsOf(std::string_view inputType, std::string_view inputSubtype) const {
  std::vector<const Object*> found;
  for (const auto& [object, key] : inputs) {
    if (object->type == inputType && key.empty() && (inputSubtype.empty() || object->subtype == inputSubtype))
      found.push_back(object);
  }
  return found;
}

Document::Document(Record file) : file_(std::move(file)), objects_(2), exporter_(exporterOf(file_)) {
  if (!file_["Objects"] || !file_["Connections"]) throw cutOffModel();
  addProperties(file_["GlobalSettings"], objects_[1].properties);
  for (const Record& type : file_["Definitions"].children)
    addProperties(type["PropertyTemplate"], defaults_[type.text()]);

  std::unordered_map<int64_t, Object*> byId{{0, &objects_[0]}};
  for (const Record& record : file_["Objects"].children) {
    const auto defaults = defaults_.find(record.name);
    Object& object = objects_.emplace_back(Object{&record,
                                                  record.name,
                                                  record.text(2),
                                                  nameOf(record),
                                                  {},
                                                  defaults == defaults_.end() ? nullptr : &defaults->second,
                                                  {}});
    addProperties(record, object.properties);
    byId.try_emplace(record.whole(0), &object);
  }
  for (const Record& connection : file_["Connections"].children) {
    const std::string kind = connection.text(0);
    const auto from = byId.find(connection.whole(1));
    const auto to = byId.find(connection.whole(2));
    if ((kind != "OO" && kind != "OP") || from == byId.end() || to == byId.end() || from->first == 0)
      continue;
    const bool hasProperty = kind == "OP" && connection.values.size() > 3;
    to->second->inputs.push_back(
        {from->second, hasProperty ? connection.values[3].data : std::string_view()});
  }
}

std::vector<const Object*> Document::objectsOf(std::string_view type) const {
  std::vector<const Object*> found;
  for (const Object& object : objects_) {
    if (object.type == type) found.push_back(&object);
  }
  return found;
}

}  // namespace impostor::fbx
