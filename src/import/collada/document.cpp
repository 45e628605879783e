#include "import/collada/document.h"

#include <glm/gtc/type_ptr.hpp>

#include "base/text.h"
#include "import/source/plain_text.h"

namespace impostor::collada {
namespace {

// Exporters that follow the user's locale write decimal commas.
double numberFrom(std::string_view word, Element element) {
  if (const std::optional<double> number = parsePrinted(word)) return *number;
  std::string withPoint(word);
  std::ranges::replace(withPoint, ',', '.');
  if (const std::optional<double> number = parsePrinted(withPoint)) return *number;
  throw badModel(fmt::format("{} in a {} element is not a number", inQuotes(word), inQuotes(element.name())));
}

}  // namespace

Document::Document(std::string_view text) : xml_(std::make_unique<pugi::xml_document>()) {
  if (text.rfind("</COLLADA") == std::string_view::npos) throw cutOffModel();
  const pugi::xml_parse_result result = xml_->load_buffer(text.data(), text.size(), pugi::parse_default);
  if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
  if (!result) {
    const auto line = 1 + std::ranges::count(text.substr(0, result.offset), '\n');
    throw badModel(fmt::format("line {}: it is not valid XML: {}", line, lowerCase(result.description())));
  }
  forEachDescendant(root(), [&](Element element) {
    if (const pugi::xml_attribute id = element.attribute("id"))
      byKindAndId_.try_emplace({element.name(), id.value()}, element);
  });
  for (const Element contributor : root().child("asset").children("contributor"))
    tool_ += lowerCase(contributor.child_value("authoring_tool"));
}

Element Document::find(std::string_view kind, std::string_view id) const {
  id = trimmed(id);
  const auto found = byKindAndId_.find({kind, id.substr(id.starts_with('#') ? 1 : 0)});
  return found == byKindAndId_.end() ? Element() : found->second;
}

Element Document::follow(Element from, const char* attribute, std::string_view kind) const {
  const std::string_view id = from.attribute(attribute).value();
  if (const Element found = find(kind, id)) return found;
  throw badModel(fmt::format("it refers to the {} {}, which is not in the file", kind, inQuotes(id)),
                 code::kDanglingReference);
}

std::vector<double> numbersIn(Element element) {
  std::vector<double> numbers;
  std::string_view text = element.child_value();
  for (std::string_view word; !(word = takeWord(text)).empty();) numbers.push_back(numberFrom(word, element));
  return numbers;
}

std::vector<int> indicesIn(Element element) {
  std::vector<int> indices;
  std::string_view text = element.child_value();
  for (std::string_view word; !(word = takeWord(text)).empty();) {
    const std::optional<int> index = parseNumber<int>(word);
    if (!index)
      throw badModel(
          fmt::format("{} in a {} element is not an index", inQuotes(word), inQuotes(element.name())));
    indices.push_back(*index);
  }
  return indices;
}

double numberIn(Element element, double fallback) {
  std::string_view text = element.child_value();
  const std::string word = lowerCase(takeWord(text));
  if (word == "true" || word == "false") return word == "true" ? 1 : 0;
  return word.empty() ? fallback : numberFrom(word, element);
}

std::string_view nameOf(Element element) {
  for (const char* attribute : {"name", "id", "sid"}) {
    if (const std::string_view name = element.attribute(attribute).value(); !name.empty()) return name;
  }
  return {};
}

glm::dmat4 matrixFrom(const double* numbers) {
  return glm::dmat4x3(glm::transpose(glm::make_mat4(numbers)));
}

Table::Table(Element source) : numbers(numbersIn(source.child("float_array"))) {
  const Element accessor = source.child("technique_common").child("accessor");
  stride = std::max(accessor.attribute("stride").as_uint(1), 1U);
  const size_t offset = std::min<size_t>(accessor.attribute("offset").as_uint(), numbers.size());
  numbers.erase(numbers.begin(), numbers.begin() + static_cast<ptrdiff_t>(offset));
}

glm::dvec3 Table::vector(size_t index) const {
  glm::dvec3 result(0);
  std::copy_n(item(index), std::min<size_t>(stride, 3), glm::value_ptr(result));
  return result;
}

std::vector<std::string_view> namesIn(Element source) {
  const Element array = source.child("Name_array");
  std::string_view text = array ? array.child_value() : source.child_value("IDREF_array");
  std::vector<std::string_view> names;
  for (std::string_view word; !(word = takeWord(text)).empty();) names.push_back(word);
  return names;
}

Element sourceOf(const Document& document, Element owner, const char* semantic) {
  const Element input = owner.find_child_by_attribute("input", "semantic", semantic);
  return input ? document.follow(input, "source", "source") : Element();
}

}  // namespace impostor::collada
