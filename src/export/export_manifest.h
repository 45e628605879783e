// The manifest of an export. schemas/export.schema.json describes the file.
#pragma once

#include "atlas/manifest_field.h"
#include "atlas/manifest_json.h"
#include "export/export_settings.h"
#include "runtime/runtime_atlas.h"

namespace impostor {

struct TextureFiles {
  std::string file;
  GpuFormat format = GpuFormat::R8G8B8A8;
  int levels = 1;  // Stored.
  glm::ivec2 size{0};
  std::string channels = "rgba";
  bool srgb = false;
  std::optional<std::vector<std::string>> mips =
      {};  // For our shaders, PNG has a file for each further level.
};

struct ExportManifest {    // NOLINT(bugprone-exception-escape): JSON allocates as it is destroyed.
  AtlasDescription atlas;  // Of a pack, what stands for all its assets where glue wants one atlas.
  ExportSettings settings;
  PerMap<std::optional<TextureFiles>> maps = {};
  std::optional<TextureFiles> frames = {};  // Only for our own shaders, as are the atlas's card and inputs.
  OrderedJson parameters = {};              // For another's: its material's values, under its own names.
  size_t bytes = 0;                         // Of the textures, in GPU memory.
  std::optional<std::string> nearMesh = {};
  std::string bakeHash = {};
  Stamp stamp = {};
  std::vector<NamedFile> files = {};
};

OrderedJson describeExport(const ExportManifest& manifest);

// Throws `bad-manifest` unless it is for one of our own shaders. The atlas has no frames texture yet.
ExportManifest readExport(const Field& root);

// The parts that a pack's manifest shares: for each atlas in it, and for the whole.
OrderedJson describeOptions(const ExportSettings& settings);
OrderedJson describeCardAndVectors(const AtlasDescription& atlas);
OrderedJson describeAtlas(const AtlasDescription& atlas);
void addFilesAndOrigin(const ExportManifest& manifest, OrderedJson& json);
AtlasDescription readAtlasDescription(const Field& root, const RuntimeSettings& settings);

// `sizeOf` gives a texture's size from its entry, which is that of the frames texture if there is no map.
ExportManifest readFilesAndOrigin(const Field& root,
                                  const std::function<glm::ivec2(const Field&, std::optional<Map>)>& sizeOf);

}  // namespace impostor
