#include "options/find_models.h"

#include <map>

#include "atlas/atlas.h"
#include "atlas/manifest.h"
#include "base/text.h"

namespace impostor {
namespace {

// Those that say most about their materials first.
constexpr std::array<std::string_view, 7> kModelExtensions{".glb", ".gltf", ".fbx", ".dae",
                                                           ".obj", ".ply",  ".stl"};

ptrdiff_t rankOfFormat(const Path& path) {
  return std::ranges::find(kModelExtensions, extensionOf(path)) - kModelExtensions.begin();
}

bool startsAsManifest(const Path& path, std::string_view format) {
  constexpr size_t kStart = 256;
  return os::kindOf(path) == os::Kind::File &&
         asText(os::readStart(path, kStart)).find(format) != std::string_view::npos;
}

// A card, a near mesh, or crossed cards.
bool isPartOfExport(const Path& path) {
  if (extensionOf(path) != ".glb") return false;
  return extensionOf(path.stem()) == ".card" || extensionOf(path.stem()) == ".near" ||
         startsAsManifest(Path(path).replace_extension(".json"), kExportFormat);
}

// Asset packs have folders such as "glTF", "glTF-Binary", "FBX (Unity)" and "OBJ format".
bool isNamedForFormat(const Path& folder) {
  constexpr std::array kEndings{"", "format", "files", "binary", "embedded", "ascii", "draco"};
  const std::string name = lowerCase(textOf(folder));
  const size_t end = std::min(name.find_first_of(" -_("), name.size());
  const std::string rest = name.substr(std::min(name.find_first_not_of(" -_", end), name.size()));
  return (name.substr(0, end) == "collada" || hasModelExtension("a." + name.substr(0, end))) &&
         (rest.starts_with('(') || std::ranges::count(kEndings, rest) > 0);
}

Path withoutFormatFolders(const Path& folder) {
  Path kept;
  for (const Path& part : folder) {
    if (!isNamedForFormat(part)) kept /= part;
  }
  return kept;
}

// `seen` holds the canonical paths of folders not to enter, so that links cannot lead in a circle.
void searchFolder(const Path& folder, std::set<Path>& seen, std::vector<Path>& models) {
  std::vector<Path> names = os::namesIn(folder);
  std::ranges::sort(names, {}, textOf);
  for (const Path& name : names) {
    if (textOf(name).starts_with('.')) continue;
    const Path path = folder == "." ? name : folder / name;
    if (os::kindOf(path) == os::Kind::Folder) {
      if (seen.insert(os::canonical(path)).second) searchFolder(path, seen, models);
    } else if (hasModelExtension(name) && !isPartOfExport(path)) {
      models.push_back(path);
    }
  }
}

// Files of one format are never taken for copies, since "oak.glb" and "glTF/oak.glb" may well differ.
std::vector<Path> inBestFormats(const std::vector<Path>& models, std::vector<Path>& copies) {
  const auto keyOf = [](const Path& path) {
    return lowerCase(textOf(withoutFormatFolders(path.parent_path()) / path.stem()));
  };
  std::map<std::string, ptrdiff_t> bestRank;
  for (const Path& path : models) {
    ptrdiff_t& best = bestRank.try_emplace(keyOf(path), rankOfFormat(path)).first->second;
    best = std::min(best, rankOfFormat(path));
  }
  std::vector<Path> kept;
  for (const Path& path : models)
    (rankOfFormat(path) == bestRank[keyOf(path)] ? kept : copies).push_back(path);
  return kept;
}

std::vector<Path> modelsInFolder(const Path& folder, Warnings& notes) {
  std::set<Path> seen{os::canonical(folder)};
  std::vector<Path> models;
  searchFolder(folder, seen, models);
  if (models.empty())
    throw Error(code::kNothingVisible, "holds no glTF, FBX, OBJ, COLLADA, PLY or STL file",
                "name another folder, or export the models in one of those formats", folder);
  std::vector<Path> copies;
  models = inBestFormats(models, copies);
  if (!copies.empty())
    notes.push_back({code::kModelsLeftOut,
                     "left out as copies of a model in another format: " + someOf(copies),
                     "to take one too, name it on the command line", textOf(folder)});
  return models;
}

// Its own name, and then those of its folders, outwards. Downloads are often all called "scene.gltf", each in
// a folder of its own.
std::vector<std::string> namesOutwardsFrom(const Path& model) {
  std::vector<std::string> names;
  for (const Path& folder : withoutFormatFolders(os::absolute(model).parent_path().relative_path()))
    names.push_back(textOf(folder));
  const std::string stem = textOf(model.stem());
  if (names.empty() || (lowerCase(stem) != "scene" && lowerCase(stem) != "model")) names.push_back(stem);
  std::ranges::reverse(names);
  return names;
}

// Models that share a name get their folders' names in front until they differ. Numbers would pass from one
// model to another when a third is added.
void nameModels(std::vector<FoundModel>& models) {
  std::vector<std::vector<std::string>> ladders;
  std::vector<size_t> unsettled;
  for (FoundModel& model : models) {
    unsettled.push_back(ladders.size());
    model.name = ladders.emplace_back(namesOutwardsFrom(model.path))[0];
  }
  for (size_t step = 1; !unsettled.empty(); ++step) {
    std::map<std::string, int> uses;
    for (const FoundModel& model : models) ++uses[lowerCase(model.name)];
    std::erase_if(unsettled, [&](size_t index) {
      return uses[lowerCase(models[index].name)] == 1 || step >= ladders[index].size();
    });
    // One folder may hold two formats of a model, and its name cannot tell those apart.
    std::map<std::string, std::set<Path>> folders;
    for (const size_t index : unsettled)
      folders[lowerCase(models[index].name)].insert(
          withoutFormatFolders(os::absolute(models[index].path).parent_path()));
    std::erase_if(unsettled,
                  [&](size_t index) { return folders[lowerCase(models[index].name)].size() == 1; });
    for (const size_t index : unsettled) models[index].name = ladders[index][step] + "-" + models[index].name;
  }
  std::set<std::string> taken;
  for (FoundModel& model : models) model.name = uniqueFileName(model.name, taken);
}

std::optional<Path> tableBeside(Path model) {
  for (const char* extension : {".csv", ".CSV"}) {
    if (os::isTaken(model.replace_extension(extension))) return model;
  }
  return std::nullopt;
}

}  // namespace

bool hasModelExtension(const Path& path) {
  return rankOfFormat(path) < std::ssize(kModelExtensions);
}

std::vector<FoundModel> findModels(const std::vector<Path>& sources, Warnings& notes) {
  std::vector<FoundModel> found;
  std::set<Path> seen;
  for (const Path& source : sources) {
    const bool isFolder = os::kindOf(source) == os::Kind::Folder;
    for (const Path& path : isFolder ? modelsInFolder(source, notes) : std::vector{source}) {
      // Two links to one file are two assets, each with its own name and placements.
      if (seen.insert(os::absolute(path)).second) found.push_back({path, "", tableBeside(path)});
    }
  }
  nameModels(found);
  return found;
}

std::optional<Path> fileInTheWayOfBake(const Path& manifest) {
  if (os::kindOf(manifest) == os::Kind::File && os::sizeOfFile(manifest) != 0)
    return startsAsManifest(manifest, kManifestFormat) ? std::nullopt : std::optional(manifest);
  // A run that was killed may leave maps with no manifest. Nobody else makes a map of spread.
  if (os::isTaken(mapPath(manifest, Map::Spread))) return std::nullopt;
  for (const Map map : kAllMaps) {
    if (os::isTaken(mapPath(manifest, map))) return mapPath(manifest, map);
  }
  return std::nullopt;
}

std::string someOf(const std::vector<Path>& paths) {
  constexpr size_t kMostNamed = 3;
  std::vector<std::string> names;
  for (const Path& path : std::span(paths).first(std::min(paths.size(), kMostNamed)))
    names.push_back(inQuotes(textOf(path)));
  return fmt::format("{}{}", fmt::join(names, ", "),
                     paths.size() > kMostNamed ? fmt::format(" and {} more", paths.size() - kMostNamed) : "");
}

}  // namespace impostor
