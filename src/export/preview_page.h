// One HTML file that draws atlases with the GLSL core, and needs nothing else.
#pragma once

#include "export/export_manifest.h"
#include "export/package.h"
#include "measure/measure.h"

namespace impostor {

// Data for the page's script, as a JSON object.
struct PageElement {
  std::string id;
  OrderedJson data;
  std::vector<PackedFile> files;  // They become its member `files`, in base 64.
};

struct PreviewAsset {
  std::string name = {};
  EncodedAtlas atlas;  // As it ships.
  std::optional<Score> score = {};
  std::optional<Measurement> measurement = {};  // It comes with the mesh.
  Bytes mesh = {};                              // From previewMesh().
};

// The model as the page draws it: plain glTF, with smaller textures whose alpha is coverage.
Bytes previewMesh(Scene scene, const Sphere& frame, ThreadPool& pool);

class PreviewPage {
 public:
  // `overviewOf` is how many assets a page with an overview will have.
  PreviewPage(std::string title, std::optional<size_t> overviewOf)
      : title_(std::move(title)), overviewOf_(overviewOf) {}

  void add(PreviewAsset asset, ThreadPool& pool);

  // Of a pack, whose textures hold more than its assets' shares.
  void setPackBytes(uint64_t bytes) { packBytes_ = bytes; }

  // Adds a flight over a level. `runtime` is that member of its manifest, which the textures replace.
  void addLevel(ExportManifest pack, PerMap<GpuTexture> maps, const Image<Rgba8>& frames, const Json& runtime,
                ByteSpan placements, ThreadPool& pool);
  Bytes finish();  // Only once.

 private:
  [[nodiscard]] int omittedLevelsOf(const EncodedAtlas& atlas) const;

  std::string title_;
  std::optional<size_t> overviewOf_;
  OrderedJson rows_;
  std::vector<PageElement> elements_;
  bool hasLevel_ = false;
  uint64_t packBytes_ = 0;
};

}  // namespace impostor
