// The files of one export, in memory.
#pragma once

#include "export/export_manifest.h"

namespace impostor {

struct PackedFile {
  std::string name;
  Bytes bytes;
  bool isScene = false;  // Or a material: the kind of file that users also make under the model's name.
};

// Shared files that users' code names, so that they cannot hold a hash of their text as the others do.
inline constexpr const char* kThreeJsGlue = "impostor.js";
inline constexpr const char* kThreeJsNodesGlue = "impostor.nodes.js";
inline constexpr const char* kThreeJsTypes = "impostor.d.ts";
inline constexpr const char* kBevyGlue = "impostor.rs";
inline constexpr std::array kSharedEntryPoints{kThreeJsGlue, kThreeJsNodesGlue, kThreeJsTypes, kBevyGlue};

// The game's own code, which starts as a file of ours. See hookFilesOf().
inline constexpr const char* kGodotHooks = "impostor_hooks.gdshaderinc";
inline constexpr const char* kUnityHooks = "ImpostorHooks.hlsl";

struct Package {
  std::vector<PackedFile> files;
  std::vector<PackedFile> sharedFiles;  // The same for every model, so a folder needs them once.
};

// What effects.glsl needs to know of an asset.
inline constexpr std::array kEffectVectors{ShaderVector::Frame, ShaderVector::Sway, ShaderVector::Foliage};

// What a pack's shader looks up for each instance: a row for each slot. See tableColumns().
struct PackTable {
  struct Asset {
    std::string name;
    size_t slot;  // Of its first frame.
    int frames;
    Sphere bounds;  // Round its frame's centre. It holds its card at any angle.
    double switchShare = 1;
  };

  struct Level {
    std::string placements;  // The file's name.
    bool hasNearMeshes;
  };

  std::optional<Level> level;
  int width = 0;
  std::vector<glm::vec4> texels;
  std::vector<Asset> assets;

  [[nodiscard]] size_t slotCount() const { return texels.size() / width; }
  [[nodiscard]] glm::vec4 vectorAt(size_t slot, ShaderVector vector) const {
    return texels[slot * width + static_cast<size_t>(vector)];
  }
  [[nodiscard]] std::vector<float> values() const { return {&texels[0].x, &texels[0].x + 4 * texels.size()}; }
};

// Adds the frames texture, the card and the glue, once the manifest has its maps. Only a pack has a table.
void addCardAndGlue(ExportManifest& manifest, const PackTable* table, Package& package);

// For three.js, adds NAME.js, which names all the files that the package has by then.
void addEntryModule(const ExportSettings& settings, bool isLevel, Package& package);

// Adds a level's placements as a file that the target's builds carry along. Returns where they start in it.
size_t addPlacementsFile(Bytes cells, const ExportSettings& settings, Package& package);

// The files in which a game writes its hooks, as they start. They are the game's own from then on, so no
// manifest lists them.
std::vector<PackedFile> hookFilesOf(Target target);

// For any target. It reads the maps of a bake from readManifestOf(), and refuses altered ones. The manifest
// does not yet list its files, or what they were made from.
ExportManifest exportBake(Atlas& bake, const ExportSettings& settings, ThreadPool& pool, Package& package,
                          Warnings& warnings);

}  // namespace impostor
