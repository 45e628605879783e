#include "export/crossed_cards.h"
#include "export/near_mesh.h"

namespace impostor {
namespace {

// More cards hide their flatness better, but pile up in thin foliage.
CrossedCards bestCrossedCards(const DrawableAtlas& atlas, ThreadPool& pool) {
  constexpr double kWorthAChange = 0.04;
  CrossedCards best;
  for (const int uprights : {3, 4, 2}) {
    CrossedCards cards = drawCrossedCards(atlas, uprights, pool);
    fitCutoff(cards, atlas, pool);
    if (best.faces.empty() || cards.areaError < best.areaError - kWorthAChange) best = std::move(cards);
  }
  return best;
}

Material materialOfCards(const CrossedCards& cards, const Manifest& manifest,
                         std::vector<Image<Rgba8>>& images) {
  const UniformFinish& finish = manifest.finish;
  Material material;
  material.name = "cards";
  material.alphaMode = AlphaMode::Mask;
  material.alphaCutoff = static_cast<float>(cards.cutoff);
  material.isUnlit = finish.isUnlit;
  const auto link = [&](Map map, std::initializer_list<Slot> slots) {
    if (cards.images[map].empty()) return false;
    for (const Slot slot : slots)
      material.textures[slot] = {static_cast<int>(images.size()), {Wrap::Clamp, Wrap::Clamp}};
    images.push_back(cards.images[map]);
    return true;
  };
  link(Map::Diffuse, {Slot::BaseColor});
  link(Map::Normal, {Slot::Normal});
  if (!link(Map::Orm, {Slot::Occlusion, Slot::Roughness, Slot::Metalness})) {
    material.roughness = static_cast<float>(finish.roughness);
    material.metalness = static_cast<float>(finish.metalness);
  }
  material.emission =
      link(Map::Emissive, {Slot::Emissive}) ? glm::dvec3(manifest.emissiveStrength) : finish.emission;
  return material;
}

Bytes encodeCrossedGlb(const CrossedCards& cards, const Manifest& manifest, const std::string& name) {
  const Sphere& frame = manifest.framing.frame;
  Scene scene;
  scene.materials.push_back(materialOfCards(cards, manifest, scene.images));
  Mesh& mesh = scene.meshes.emplace_back();
  for (const CardFace& face : cards.faces) {
    const auto first = static_cast<int>(mesh.positions.size());
    mesh.triangles.insert(mesh.triangles.end(), {first + glm::ivec3(0, 1, 2), first + glm::ivec3(0, 2, 3)});
    for (const glm::dvec3& corner : face.corners)
      mesh.positions.emplace_back(frame.center + corner * frame.radius);
    for (std::vector<glm::vec2>& uvs : mesh.uvs.items)
      uvs.insert(uvs.end(), face.uvs.begin(), face.uvs.end());
    mesh.normals.resize(mesh.positions.size(), face.direction);
    mesh.tangents.resize(mesh.positions.size(), {viewAlong(face.direction, {}, {}).right, 1});
  }
  return encodeSceneGlb(std::move(scene), frame, name);
}

}  // namespace

ExportManifest exportCrossedCards(const Atlas& bake, const ExportSettings& settings, ThreadPool& pool,
                                  Package& package, Warnings& warnings) {
  const CrossedCards cards = bestCrossedCards(
      draftAtlas(bake.manifest, supplyOf(bake.maps, pool), {.codec = Codec::None}, pool), pool);
  package.files.push_back(
      {settings.name + ".glb", encodeCrossedGlb(cards, bake.manifest, settings.name), true});
  ExportManifest manifest{{bake.manifest}, settings};
  for (const Map map : kAllMaps) {
    if (cards.images[map].empty()) continue;
    manifest.bytes +=
        bytesOf(GpuFormat::R8G8B8A8, cards.images[map].size) * 4 / 3;  // With the viewer's mips.
    manifest.maps[map] = {package.files.back().name,         GpuFormat::R8G8B8A8, 1, cards.images[map].size,
                          std::string(kindOf(map).channels), isSrgb(map)};
  }
  manifest.parameters = {{"faces", cards.faces.size()},
                         {"textureSize", toJson(cards.images[Map::Diffuse].size)},
                         {"alphaCutoff", cards.cutoff},
                         {"areaError", cards.areaError}};
  constexpr double kMostAreaError = 0.35;
  if (cards.areaError > kMostAreaError) {
    warnings.push_back({code::kNotBaked,
                        fmt::format("crossed cards cannot keep its area, which is off by up to {:.0f}%",
                                    100 * cards.areaError),
                        "for thin, flat or see-through models, export for the engine itself",
                        textOf(bake.files[0].path)});
  }
  return manifest;
}

}  // namespace impostor
