// The modules for three.js: the glue that a folder shares, and each export's own entry.
#include "base/text.h"
#include "embedded/runtime.h"
#include "export/engine_glue.h"
#include "export/text_template.h"

namespace impostor {
namespace {

// Bundlers look for a file under the very letters of its address, so only those that must be are escaped.
std::string addressOf(std::string_view file) {
  std::string address = "./";
  for (const char letter : file) {
    const bool isSyntax = std::string_view("#?%\\").find(letter) != std::string_view::npos;
    address += isSyntax ? fmt::format("%{:02X}", letter) : std::string(1, letter);
  }
  return address;
}

bool isFetched(const PackedFile& file) {
  return !file.name.ends_with(".card.glb");
}

}  // namespace

void addThreeJsGlue(Package& package) {
  package.sharedFiles = {{kThreeJsGlue, toBytes(embedded::impostor_js)},
                         {kThreeJsNodesGlue, toBytes(embedded::impostor_nodes_js)},
                         {kThreeJsTypes, toBytes(embedded::impostor_d_ts), true}};
}

void addEntryModule(const ExportSettings& settings, bool isLevel, Package& package) {
  if (settings.target != Target::ThreeJs) return;
  std::string files;
  const auto add = [&](const std::string& file) {
    files += fmt::format("  {}: new URL({}, import.meta.url),\n", stringLiteral(file),
                         stringLiteral(addressOf(file)));
  };
  add(settings.name + ".json");
  for (const PackedFile& file : package.files) {
    if (isFetched(file)) add(file.name);
  }
  const bool isTaken = std::ranges::count(kSharedEntryPoints, lowerCase(settings.name) + ".js") > 0;
  const std::string stem = settings.name + (isTaken ? ".entry" : "");
  const std::map<std::string_view, std::string> values{{"load", isLevel ? "loadLevel" : "loadImpostor"},
                                                       {"manifest", stringLiteral(settings.name + ".json")},
                                                       {"files", files}};
  package.files.push_back({stem + ".js", filled(embedded::entry_js_in, values), true});
  package.files.push_back({stem + ".d.ts", filled(embedded::entry_d_ts_in, values), true});
}

}  // namespace impostor
