#include "export/javascript.h"

#include <algorithm>
#include <map>
#include <sstream>

namespace impostor {

std::string joinedModules(std::initializer_list<std::string_view> modules) {
  constexpr std::string_view kExport = "export ";
  std::map<std::string, std::string>
      imports;  // By the names that they bring. The last module's source holds.
  std::string heading;
  std::string bodies;
  for (const std::string_view& module : modules) {
    const bool isLast = &module == modules.end() - 1;
    std::istringstream lines{std::string(module)};
    for (std::string line; isLast && std::getline(lines, line) && !line.empty();) heading += line + "\n";
    bodies += "\n";
    for (std::string line; std::getline(lines, line);) {
      const bool isImport = line.starts_with("import ") || line.starts_with("/** @import ");
      if (isImport && line.find("from './") == std::string::npos)
        imports[line.substr(0, line.find(" from "))] = line;
      if (isImport) continue;
      if (line.empty() && bodies.ends_with("\n\n")) continue;
      bodies += line.substr(!isLast && line.starts_with(kExport) ? kExport.size() : 0) + "\n";
    }
  }
  heading += "\n";
  for (const auto& [names, line] : imports) heading += line + "\n";
  return heading + bodies;
}

std::string withoutBackquotes(std::string shader) {
  std::ranges::replace(shader, '`', '\'');
  return shader;
}

}  // namespace impostor
