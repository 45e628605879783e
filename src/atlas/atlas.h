// A bake read back from disk.
#pragma once

#include "atlas/manifest.h"
#include "base/error.h"
#include "base/thread_pool.h"

namespace impostor {

// The files that a bake or an export was read from.
struct FilesRead {
  std::vector<HashedFile> files;       // The manifest, then its images.
  std::optional<Diagnostic> mismatch;  // Set if an image is not the one that the manifest was written with.

  void throwIfMismatched() const {
    if (mismatch) throw Error(*mismatch);
  }
};

struct Atlas : FilesRead {
  Manifest manifest;
  Maps maps;

  [[nodiscard]] MapSet mapsOnDisk() const {
    MapSet found;
    for (const Map map : kAllMaps) found[map] = manifest.maps[map].has_value();
    return found;
  }
};

// Decodes a PNG file into one map. Throws `atlas-mismatch` unless it has this size.
void decodeMap(ByteSpan file, Map map, glm::ivec2 size, Maps& maps);

Atlas readAtlas(const Path& manifest, ThreadPool& pool);

// The same in steps. A map's file has no hash until it is read.
Atlas readManifestOf(const Path& manifest);
void readMaps(Atlas& atlas, const MapSet& wanted, Maps& into, ThreadPool& pool);

// As aboutFile(), with the remedy for a model that was given in the manifest's place.
template <class Work>
auto aboutManifest(const Path& manifest, Work work) {
  try {
    return aboutFile(manifest, work);
  } catch (Error& error) {
    if (manifest.extension() != ".json")
      error.diagnostic.remedy = "name first the .json file that `impostor bake` wrote";
    throw;
  }
}

// Where a bake writes that map.
Path mapPath(Path manifest, Map map);

}  // namespace impostor
