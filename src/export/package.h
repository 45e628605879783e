// The files of one export, in memory.
#pragma once

#include "atlas/atlas.h"
#include "atlas/manifest_json.h"
#include "export/export_settings.h"
#include "runtime/runtime_atlas.h"

namespace impostor {

struct PackedFile {
  std::string name;
  Bytes bytes;
  bool isScene = false;  // Or a material: the kind of file that users also make under the model's name.
};

struct Package {         // NOLINT(bugprone-exception-escape): JSON allocates as it is destroyed.
  OrderedJson manifest;  // All but its record of the files and of what they were made from.
  std::vector<PackedFile> files;
  std::vector<PackedFile> sharedFiles;  // The same for every model, so a folder needs them once.
  Warnings warnings = {};
};

// What a pack's shader looks up for each instance: a row for each slot. See tableColumns().
struct PackTable {
  struct Asset {
    std::string name;
    size_t slot;  // Of its first frame.
    int frames;
    Sphere bounds;  // Round its frame's centre. It holds its card at any angle.
    double switchShare = 1;
  };

  int width;
  std::vector<glm::vec4> texels;
  std::vector<Asset> assets;

  [[nodiscard]] std::vector<float> values() const { return {&texels[0].x, &texels[0].x + 4 * texels.size()}; }
};

OrderedJson describeCard(const Card& card, glm::dvec3 center);
OrderedJson describeVectors(const ShaderInputs& inputs);

// With the frames texture, and the manifest's `card` and `runtime`. Its `maps` must be there. Only a pack has
// a table.
void addCardAndGlue(const Framing& framing, const Card& card, const ShaderInputs& inputs,
                    const PackTable* table, const ExportSettings& settings, Package& package);

// For our own shaders. Containers other than PNG need the atlas's `textures`.
Package packageAtlas(const RuntimeAtlas& atlas, const ExportSettings& settings, ThreadPool& pool);

// For any target. It reads the maps of a bake from readManifestOf(), and refuses altered ones.
Package exportBake(Atlas& bake, const ExportSettings& settings, ThreadPool& pool);

}  // namespace impostor
