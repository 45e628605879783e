// A scene's materials, as glTF arranges them.
#include <map>

#include "base/json.h"
#include "export/near_mesh.h"
#include "image/color.h"

namespace impostor {
namespace {

Image<Rgba8> roughnessWithMetalness(const Scene& scene, int rough, int metal, float gloss) {
  Image<Rgba8> image = scene.images[rough >= 0 ? rough : metal];
  const Image<Rgba8> metals = metal >= 0 ? resized(scene.images[metal], image.size) : Image<Rgba8>();
  for (size_t index = 0; Rgba8 & texel : image.pixels) {
    const uint8_t roughness = gloss < 0 ? texel.g : toByte(1 - gloss * static_cast<float>(texel.g) / 255);
    texel = {255, rough >= 0 ? roughness : 255, metal >= 0 ? metals.pixels[index++].b : 255, 255};
  }
  return image;
}

// A mesh that lacks the set shows one texel, as it does for a slot.
std::vector<glm::vec2> uvsFrom(const UvSource& source, const Mesh& mesh) {
  std::vector<glm::vec2> uvs(mesh.positions.size());
  const auto set = mesh.kept.attributes.find("TEXCOORD_" + std::to_string(source.set));
  if (set == mesh.kept.attributes.end()) return uvs;
  const glm::dmat3x2 transform = source.transform();
  std::ranges::transform(set->second.values, uvs.begin(),
                         [&](glm::vec4 uv) { return transform * glm::dvec3(uv.x, uv.y, 1); });
  return uvs;
}

}  // namespace

void mergeRoughnessAndMetalness(Scene& scene) {
  std::map<std::tuple<int, int, float>, int> merged;
  for (Material& material : scene.materials) {
    Texture& rough = material.textures[Slot::Roughness];
    Texture& metal = material.textures[Slot::Metalness];
    const float gloss = std::exchange(material.isGlossiness, false) ? material.roughness : -1;
    if (gloss >= 0) material.roughness = rough ? 1 : 1 - gloss;
    const bool blueServes = rough.image == metal.image || (!metal && material.metalness == 0);
    if (blueServes && !(rough && gloss >= 0)) continue;
    const auto [entry, isNew] =
        merged.try_emplace({rough.image, metal.image, rough ? gloss : -1}, scene.images.size());
    if (isNew) {
      scene.images.push_back(roughnessWithMetalness(scene, rough.image, metal.image, gloss));
      scene.kept.images[entry->second].isLossy = scene.kept.images[(rough ? rough : metal).image].isLossy;
    }
    rough = metal = {entry->second, (rough ? rough : metal).sampler};
  }
}

void dropGlassExtensions(Material& material) {
  KeptMaterial& kept = material.kept;
  if (!kept.extensions) return;
  Json others = Json::object();
  for (const auto& [name, extension] : kept.extensions->items()) {
    if (!isGlassExtension(name)) others[name] = extension;
  }
  std::erase_if(kept.textures, [&](const KeptTexture& texture) {
    return !others.contains(Json::json_pointer(texture.place));
  });
  kept.extensions = std::make_shared<const Json>(std::move(others));
}

std::vector<UsedTexture> texturesOf(const Mesh& mesh, const Material& material) {
  std::vector<UsedTexture> used;
  for (const auto& [slot, place] : {std::pair(Slot::BaseColor, "/pbrMetallicRoughness/baseColorTexture"),
                                    {Slot::Normal, "/normalTexture"},
                                    {Slot::Occlusion, "/occlusionTexture"},
                                    {Slot::Roughness, "/pbrMetallicRoughness/metallicRoughnessTexture"},
                                    {Slot::Emissive, "/emissiveTexture"}}) {
    if (!material.textures[slot]) continue;
    const Slot laidOutAs = mesh.uvs[slot].empty() ? Slot::Metalness : slot;
    used.push_back({{place, material.textures[slot], mesh.kept.uvSources[laidOutAs],
                     slot == Slot::BaseColor || slot == Slot::Emissive},
                    mesh.uvs[laidOutAs]});
  }
  for (const KeptTexture& kept : material.kept.textures) {
    used.push_back({kept, uvsFrom(kept.source, mesh)});
    used.back().place.insert(0, "/extensions");
  }
  return used;
}

}  // namespace impostor
