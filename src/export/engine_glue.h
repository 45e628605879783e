// The shaders, scenes and materials that make an export work in an engine. Their templates are in runtimes/.
#pragma once

#include "export/card_mesh.h"
#include "export/package.h"
#include "runtime/runtime_settings.h"
#include "runtime/shader_inputs.h"

namespace impostor {

struct BoundTexture {
  std::string uniform;
  std::string file;
  bool srgb;
  bool isStandIn;  // The bake lacks this map. The shader ignores what it reads, but some APIs want a texture.
};

struct GlueSource {
  std::string name;
  const Framing& framing;
  const Card& card;
  const ShaderInputs& inputs;
  std::vector<BoundTexture> textures;
  const PackTable* table;  // Of a pack. The rest is then of the asset that stands for it.

  [[nodiscard]] AlphaDrawing alpha() const {
    return static_cast<AlphaDrawing>(inputs.vectors[ShaderVector::Style].w);
  }
  [[nodiscard]] bool isLevel() const { return table != nullptr && table->level; }
  [[nodiscard]] PackTable::Level level() const { return table->level.value_or(PackTable::Level()); }
  [[nodiscard]] bool blends() const { return alpha() == AlphaDrawing::Blend; }
  [[nodiscard]] glm::dvec4 frame() const { return inputs.vectors[ShaderVector::Frame]; }
};

// The vectors that are uniforms where impostorStyle, the last, is a constant.
inline constexpr std::span kUniformNames = std::span(kVectorNames).first<kVectorNames.size() - 1>();
static_assert(kVectorNames.back() == "impostorStyle");

// The names of the shader's textures, with commas, for declaring them.
std::string textureList(const GlueSource& source);

// For a shader with a preprocessor: MODE, FOUR_TAPS and ALPHA_STYLE, a HAS_ for each finish map, PACK and
// LEVEL.
std::string constantDefines(const GlueSource& source);

// The same inputs in the leanest mode, for a level's small cards.
ShaderInputs leanInputsOf(const GlueSource& source);

// A macro for each column of a pack's table but impostorStyle, which calls `reader`, and FIRST_CORNER.
std::string columnDefines(std::string_view reader);

// Adds a file that the exports of a folder share, and returns its name. That holds a hash of its text, so
// that an export by another version never replaces what an earlier one needs.
std::string addSharedFile(std::string_view stem, std::string_view suffix, Bytes text, Package& package);

// Adds a pack's table as a DDS file, and binds it as impostorTable.
void addTableTexture(GlueSource& source, Package& package);

// Without the places of the maps, which a pack's shader takes from its table.
std::string withoutPlaces(std::string_view core);

void addThreeJsGlue(Package& package);
void addGodot3Glue(const GlueSource& source, Package& package);
void addGodot4Glue(GlueSource source, Package& package);
void addBevyGlue(const GlueSource& source, Package& package);
void addUnityGlue(GlueSource source, Package& package);
void addEngineGlue(Target target, const GlueSource& source, Package& package);

}  // namespace impostor
