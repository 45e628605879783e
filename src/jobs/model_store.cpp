#include "jobs/model_store.h"

#include "import/input_files.h"
#include "options/settings_json.h"

namespace impostor {
namespace {

size_t memoryOf(const Scene& scene) {
  size_t bytes = asBytes(scene.instances).size();
  for (const Image<Rgba8>& image : scene.images) bytes += asBytes(image.pixels).size();
  constexpr size_t kPerVertex = 64;  // A position, a normal, a tangent and a few pairs of UVs.
  for (const Mesh& mesh : scene.meshes) {
    bytes += (kPerVertex + sizeof(glm::vec4) * mesh.kept.attributes.size()) * mesh.positions.size() +
             asBytes(mesh.triangles).size();
  }
  for (const auto& [index, image] : scene.kept.images) bytes += image.file ? image.file->size() : 0;
  return bytes;
}

std::string keyOf(const ModelSource& source) {
  const ImportOptions& options = source.options;
  return fmt::format("{} {} {} {} {} {} {} {} {}", options.object ? options.object->hash : "",
                     formatSettings(recordImportOptions(options, source.path)),
                     textOf(options.root.value_or("")), fmt::join(options.textures.items, ""),
                     options.needsFinishTextures, options.measuresAnimations, options.mayShowNothing,
                     options.keepsAll, options.keepsGlass);
}

// An object of a scene follows from its own content, and not from the rest of the file or its place there.
Model importSource(const Path& path, const ImportOptions& options, ThreadPool& pool, Warnings& warnings) {
  Model model = importModel(path, options, pool, warnings);
  if (!options.object) return model;
  model.files = {{path, options.object->hash}};
  model.ownFiles.clear();
  return model;
}

// A stamp holds no path of this machine, and a name need not be UTF-8.
std::string hashOfName(const Path& file, const Path& model) {
  return contentHash(asBytes(nameFromModel(file, model)));
}

}  // namespace

ImportOptions ModelStore::withCache(const ModelSource& source) {
  ImportOptions options = source.options;
  if (!reused_.contains(source.path)) return options;
  const std::lock_guard lock(mutex_);
  Kept& kept = kept_[source.path];
  kept.lastUse = ++uses_;
  options.cache = kept.cache;
  trim(source.path);
  return options;
}

// What was read of the newest model stays whatever its size, since a file of many assets is needed for each.
void ModelStore::trim(const Path& newest) {
  constexpr size_t kMostBytes = size_t{256} << 20;
  size_t bytes = 0;
  for (const auto& [path, kept] : kept_) bytes += kept.bytes + kept.cache->bytes;
  while (bytes > kMostBytes) {
    const auto oldest =
        std::ranges::min_element(kept_, {}, [](const auto& entry) { return entry.second.lastUse; });
    bytes -= std::exchange(oldest->second.bytes, 0) + oldest->second.cache->bytes;
    if (oldest->first == newest) return oldest->second.imports.clear();
    kept_.erase(oldest);
  }
}

// An import uses the pool, so no thread may wait for another's. Two that want the same at once each make it.
Model ModelStore::import(const ModelSource& source, Warnings& warnings) {
  const ImportOptions options = withCache(source);
  if (!options.cache) return importSource(source.path, options, pool_, warnings);
  const std::string key = keyOf(source);
  std::unique_lock lock(mutex_);
  std::shared_ptr<const Imported> known = kept_[source.path].imports[key];
  lock.unlock();
  if (known) {
    warnings.insert(warnings.end(), known->warnings.begin(), known->warnings.end());
    return known->model;
  }
  const ptrdiff_t earlier = std::ssize(warnings);
  Model model = importSource(source.path, options, pool_, warnings);
  known = std::make_shared<Imported>(Imported{model, {warnings.begin() + earlier, warnings.end()}});
  lock.lock();
  kept_[source.path].imports[key] = known;
  kept_[source.path].bytes += memoryOf(model.scene);
  return model;
}

const std::vector<Path>& ModelStore::filesOf(const ModelSource& source) {
  ModelSource finding{source.path, {}};
  finding.options.root = source.options.root;
  finding.options.materials = source.options.materials;
  finding.options.texturePaths = source.options.texturePaths;
  return facts_.once("files " + textOf(source.path) + keyOf(finding),
                     [&] { return filesOfModel(source.path, withCache(finding)); });
}

// A reference may lead elsewhere now, or to a file that was missing, so the model is asked what it refers to.
bool ModelStore::isAsRead(const FilesAsRead& files, const ModelSource& source,
                          std::vector<HashedFile>& read) {
  if (const auto& object = source.options.object)
    return files == FilesAsRead{{hashOfName(source.path, source.path), object->hash}};
  std::set<std::string> seen;
  for (const Path& path : filesOf(source)) {
    if (os::kindOf(path) != os::Kind::File) continue;
    const auto recorded = files.find(hashOfName(path, source.path));
    if (recorded == files.end()) return false;
    if (recorded->second.empty() || !seen.insert(recorded->first).second) continue;
    read.push_back(
        {path, facts_.once("hash " + textOf(path) + " in " + textOf(source.options.root.value_or("")), [&] {
           Warnings none;
           ModelWarnings warnings(source.path, none);
           return contentHash(InputFiles(source.path, withCache(source), warnings).read(path));
         })});
    if (read.back().hash != recorded->second) return false;
  }
  return std::ranges::all_of(
      files, [&](const auto& file) { return file.second.empty() || seen.contains(file.first); });
}

std::optional<std::vector<HashedFile>> ModelStore::filesIfCurrent(const Stamp& stamp,
                                                                  const std::string& recipe,
                                                                  const std::vector<ModelSource>& models) {
  if (stamp.recipe != recipe || stamp.models.size() != models.size()) return std::nullopt;
  std::vector<HashedFile> read;
  try {
    for (size_t index = 0; index < models.size(); ++index) {
      if (!isAsRead(stamp.models[index], models[index], read)) return std::nullopt;
    }
  } catch (const Error&) {
    return std::nullopt;
  }
  return read;
}

std::string nameFromModel(const Path& file, const Path& model) {
  return relativeText(os::joined(os::workingFolder(), file),
                      os::joined(os::workingFolder(), model).parent_path());
}

void noteFiles(const Model& model, FilesAsRead& files) {
  const Path& own = model.files.front().path;
  for (const HashedFile& file : model.files) files[hashOfName(file.path, own)] = file.hash;
  for (const Path& path : model.ownFiles) {
    if (os::kindOf(path) == os::Kind::File) files.try_emplace(hashOfName(path, own));
  }
}

std::optional<Json> readIfIntact(const Path& manifest) {
  try {
    const Bytes text = readFile(manifest);
    if (!isUneditedFromThisVersion(asText(text))) return std::nullopt;
    Json json = parseJson(asText(text));
    std::vector<NamedFile> files = readFiles(Field(json, ""), "files");
    for (const Json& map : json.value("maps", Json())) {
      if (map.contains("fileHash")) files.push_back({map["file"], map["fileHash"]});
    }
    const auto isWhole = [&](const NamedFile& file) {
      return contentHash(readFile(manifest.parent_path() / file.name)) == file.hash;
    };
    return std::ranges::all_of(files, isWhole) ? std::optional(std::move(json)) : std::nullopt;
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace impostor
