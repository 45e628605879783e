// A COLLADA file's elements, and the arrays of numbers in them.
#pragma once

#include <glm/glm.hpp>
#include <map>
#include <memory>
#include <pugixml.hpp>
#include <string>
#include <vector>

namespace impostor::collada {

using Element = pugi::xml_node;

class Document {
 public:
  explicit Document(std::string_view text);

  [[nodiscard]] Element root() const { return xml_->document_element(); }

  // The element of that kind with this id, with or without its "#". Exporters do give one id to several
  // kinds.
  [[nodiscard]] Element find(std::string_view kind, std::string_view id) const;

  // What an attribute of `from` names. Throws `dangling-reference`.
  [[nodiscard]] Element follow(Element from, const char* attribute, std::string_view kind) const;

  // Whether the authoring tool's name holds these words, which are in lower case.
  [[nodiscard]] bool isFrom(std::string_view tool) const { return tool_.find(tool) != std::string::npos; }

 private:
  std::unique_ptr<pugi::xml_document> xml_;
  std::map<std::pair<std::string_view, std::string_view>, Element> byKindAndId_;
  std::string tool_;
};

std::vector<double> numbersIn(Element element);
std::vector<int> indicesIn(Element element);
double numberIn(Element element, double fallback);
std::string_view nameOf(Element element);

// The file has its rows one after another.
glm::dmat4 matrixFrom(const double* numbers);

// A <source>: items of `stride` numbers each.
struct Table {
  explicit Table(Element source);

  [[nodiscard]] size_t size() const { return numbers.size() / stride; }
  [[nodiscard]] const double* item(size_t index) const { return &numbers[index * stride]; }
  [[nodiscard]] glm::dvec3 vector(size_t index) const;

  std::vector<double> numbers;
  size_t stride;
};

// The words of a <source> of names.
std::vector<std::string_view> namesIn(Element source);

// The <source> of `owner`'s input with this semantic, or none.
Element sourceOf(const Document& document, Element owner, const char* semantic);

// Calls visit(element) on all below `top`, parents first, at any depth.
template <class Visit>
void forEachDescendant(Element top, Visit visit) {
  top.find_node([&](Element element) {
    visit(element);
    return false;
  });
}

}  // namespace impostor::collada
