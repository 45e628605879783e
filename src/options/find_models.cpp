#include "options/find_models.h"

#include <map>

#include "base/text.h"

namespace impostor {
namespace {

// Those that say most about their materials first.
constexpr std::array<std::string_view, 7> kModelExtensions{".glb", ".gltf", ".fbx", ".dae",
                                                           ".obj", ".ply",  ".stl"};

ptrdiff_t rankOfFormat(const Path& path) {
  return std::ranges::find(kModelExtensions, extensionOf(path)) - kModelExtensions.begin();
}

bool isPartOfExport(const Path& path) {
  return extensionOf(path) == ".glb" &&
         (extensionOf(path.stem()) == ".card" || extensionOf(path.stem()) == ".near");
}

// Asset packs have folders such as "glTF", "FBX (Unity)" and "OBJ format".
bool isNamedForFormat(const Path& folder) {
  const std::string name = lowerCase(textOf(folder));
  const std::string word = name.substr(0, name.find_first_not_of("abcdefghijklmnopqrstuvwxyz"));
  return word == "collada" || hasModelExtension("a." + word);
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
    } else if (hasModelExtension(name) && !isPartOfExport(name)) {
      models.push_back(path);
    }
  }
}

// Files of one format are never taken for copies, since "glTF/oak.glb" and "glTF 2/oak.glb" may well differ.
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

std::vector<Path> modelsInFolder(const Path& folder, const Path& output, Warnings& notes) {
  std::set<Path> seen{os::canonical(folder), os::canonical(output)};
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

std::string folderNameOf(const Path& model) {
  return textOf(withoutFormatFolders(os::absolute(model).parent_path()).filename());
}

// Downloads are often all called "scene.gltf", each in a folder of its own.
std::string plainNameOf(const Path& model) {
  const std::string stem = textOf(model.stem());
  const bool saysNothing = lowerCase(stem) == "scene" || lowerCase(stem) == "model";
  return saysNothing && !folderNameOf(model).empty() ? folderNameOf(model) : stem;
}

}  // namespace

bool hasModelExtension(const Path& path) {
  return rankOfFormat(path) < std::ssize(kModelExtensions);
}

std::vector<FoundModel> findModels(const std::vector<Path>& sources, const Path& output, Warnings& notes) {
  std::vector<FoundModel> found;
  std::set<Path> seen;
  std::map<std::string, int> uses;
  for (const Path& source : sources) {
    const bool isFolder = os::kindOf(source) == os::Kind::Folder;
    for (const Path& path : isFolder ? modelsInFolder(source, output, notes) : std::vector{source}) {
      // Two links to one file are two assets, each with its own name and placements.
      if (!seen.insert(os::absolute(path)).second) continue;
      const Path table = Path(path).replace_extension(".csv");
      found.push_back({path, plainNameOf(path), os::isTaken(table) ? std::optional(table) : std::nullopt});
      ++uses[lowerCase(found.back().name)];
    }
  }
  std::set<std::string> taken;
  for (FoundModel& model : found) {
    const bool isShared = uses[lowerCase(model.name)] > 1;
    model.name = uniqueFileName(isShared ? folderNameOf(model.path) + "-" + model.name : model.name, taken);
  }
  return found;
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
