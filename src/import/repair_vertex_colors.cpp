// Vertex colours that are not paint: wind weights, a scan's second copy of its texture, or a viewer's
// default.
#include <set>

#include "base/text.h"
#include "image/color.h"
#include "import/material_hints.h"
#include "import/surface_survey.h"
#include "scene/opacity.h"

namespace impostor {
namespace {

float saturationOf(glm::vec3 color) {
  return 1 -
         (std::min({color.r, color.g, color.b}) + 1e-3F) / (std::max({color.r, color.g, color.b}) + 1e-3F);
}

// Paint shades a coloured surface, or colours a grey one. Wind weights leave whole channels empty, and fade
// to nothing.
bool looksLikeWeights(const Scene& scene, const Mesh& mesh) {
  const Material& material = scene.materialOf(mesh);
  const glm::vec4 base = meanOverSurface(scene, mesh, [](Rgba8 texel, glm::vec4 /*color*/) {
    return glm::vec4(glm::vec3(texel) / 255.0F, 1) * static_cast<float>(texel.a + 1);
  });
  const glm::vec2 saturationAndValue = meanOverSurface(scene, mesh, [](Rgba8 /*texel*/, glm::vec4 color) {
    return glm::vec2(saturationOf(color), std::max({color.r, color.g, color.b}));
  });
  const bool isColored = saturationOf(glm::vec3(base) / base.a * glm::vec3(material.baseColor)) > 0.2F;
  const bool isTextured = static_cast<bool>(material.textures[Slot::BaseColor]);
  // Faces of one colour each are painted.
  const bool fades = std::ranges::any_of(
      mesh.triangles, [&](glm::ivec3 corners) { return mesh.colors[corners.x] != mesh.colors[corners.y]; });
  return (isColored && (isTextured || fades) && saturationAndValue.x > 0.8F) ||
         ((isColored || isTextured) && saturationAndValue.y < 0.05F);
}

bool isOneGrey(const Mesh& mesh) {
  const glm::vec4 first = mesh.colors[0];
  return first.r == first.g && first.r == first.b && first.r < 0.95F &&
         std::ranges::all_of(mesh.colors, [&](glm::vec4 color) { return color == first; });
}

// They then stray from the texture far less than from white, and have its colour or its pattern.
bool repeatsTexture(const Scene& scene, const Mesh& mesh) {
  const SrgbTables& srgb = SrgbTables::get();
  const glm::vec3 distances = meanOverSurface(scene, mesh, [&](Rgba8 texel, glm::vec4 color) {
    const glm::vec3 encoded = srgb.encode(glm::vec3(color));
    return glm::vec3(glm::distance(encoded, glm::vec3(texel) / 255.0F), glm::distance(encoded, glm::vec3(1)),
                     saturationOf(encoded));
  });
  return distances.x < 0.2F * distances.y && distances.z > 0.03F;
}

// How they spoil the material, if they do.
const char* faultOfColors(const Scene& scene, const Mesh& mesh, const MaterialHints& hints) {
  const bool isTextured = static_cast<bool>(scene.materialOf(mesh).textures[Slot::BaseColor]);
  if (isTextured && hints.mayBeRepaired() && isOneGrey(mesh)) return "darkened by one grey on every vertex";
  if (isTextured && repeatsTexture(scene, mesh)) return "darkened by vertex colours that repeat its texture";
  return looksLikeWeights(scene, mesh)
             ? "discoloured by vertex colours that look like wind weights or other data"
             : nullptr;
}

bool isErasedByAlpha(const Scene& scene, const Mesh& mesh, const Opacity& opacity) {
  return opacity.usesVertexAlpha && opacity.texture &&
         meanOverSurface(scene, mesh, [](Rgba8 /*texel*/, glm::vec4 color) {
           return color.a < 0.5F ? 1.0F : 0.0F;
         }) > 0.2F;
}

}  // namespace

void repairVertexColors(Scene& scene, const std::vector<MaterialHints>& hints, bool keepsAll,
                        ModelWarnings& warnings) {
  if (std::ranges::all_of(scene.meshes, [](const Mesh& mesh) { return mesh.colors.empty(); })) return;
  const std::vector<Opacity> opacities = opacityOfMeshes(scene);
  std::set<int> reported;
  for (size_t index = 0; Mesh & mesh : scene.meshes) {
    const Opacity& opacity = opacities[index++];
    if (mesh.colors.empty()) continue;
    const char* fault = faultOfColors(scene, mesh, hints[mesh.material]);
    if (fault == nullptr && isErasedByAlpha(scene, mesh, opacity))
      fault = "partly erased by vertex alpha that looks like a wind weight";
    if (fault == nullptr) continue;
    const bool drops = hints[mesh.material].mayBeRepaired();
    if (drops && keepsAll) setColorsAside(mesh);
    if (drops) mesh.colors.clear();
    if (!reported.insert(mesh.material).second) continue;
    const std::string name = inQuotes(scene.materialOf(mesh).name);
    warnings.add(
        code::kDataInVertexColors,
        drops ? fmt::format("material {} would be {}, so it is baked without vertex colours", name, fault)
              : fmt::format("material {} is {}", name, fault),
        drops ? "to keep them, use --vertex-colors multiply" : "use --vertex-colors ignore");
  }
}

}  // namespace impostor
