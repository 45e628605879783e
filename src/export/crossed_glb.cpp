#include "export/crossed_cards.h"
#include "image/containers.h"
#include "scene/glb_builder.h"

namespace impostor {
namespace {

// More cards hide their flatness better, but pile up in thin foliage.
CrossedCards bestCrossedCards(const RuntimeAtlas& atlas, ThreadPool& pool) {
  constexpr double kWorthAChange = 0.04;
  CrossedCards best;
  for (const int uprights : {3, 4, 2}) {
    CrossedCards cards = drawCrossedCards(atlas, uprights, pool);
    fitCutoff(cards, atlas, pool);
    if (best.faces.empty() || cards.areaError < best.areaError - kWorthAChange) best = std::move(cards);
  }
  return best;
}

size_t addCardMaterial(const CrossedCards& cards, const Manifest& manifest, GlbBuilder& glb) {
  constexpr int kClamp = 33071;
  constexpr int kLinear = 9729;
  constexpr int kTrilinear = 9987;
  const size_t sampler = glb.add(
      "samplers", {{"magFilter", kLinear}, {"minFilter", kTrilinear}, {"wrapS", kClamp}, {"wrapT", kClamp}});
  PerMap<OrderedJson> uses;
  for (const Map map : kAllMaps) {
    if (cards.images[map].empty()) continue;
    const size_t image = glb.addPng(encodePng(cards.images[map]));
    uses[map] = {{"index", glb.add("textures", {{"source", image}, {"sampler", sampler}})}};
  }
  OrderedJson material{{"name", "cards"}, {"alphaMode", "MASK"}, {"alphaCutoff", cards.cutoff}};
  const UniformFinish& finish = manifest.finish;
  const bool hasOrm = !uses[Map::Orm].is_null();
  OrderedJson surface{{"baseColorTexture", uses[Map::Diffuse]},
                      {"metallicFactor", hasOrm ? 1 : finish.metalness},
                      {"roughnessFactor", hasOrm ? 1 : finish.roughness}};
  if (!uses[Map::Normal].is_null()) material["normalTexture"] = uses[Map::Normal];
  if (hasOrm) material["occlusionTexture"] = surface["metallicRoughnessTexture"] = uses[Map::Orm];
  if (!uses[Map::Emissive].is_null()) {
    material["emissiveTexture"] = uses[Map::Emissive];
    material["emissiveFactor"] = toJson(glm::dvec3(std::min(manifest.emissiveStrength, 1.0)));
  } else if (finish.emission != glm::dvec3(0)) {
    material["emissiveFactor"] = toJson(glm::min(finish.emission, 1.0));
  }
  if (finish.isUnlit) {
    material["extensions"]["KHR_materials_unlit"] = OrderedJson::object();
    glb.add("extensionsUsed", "KHR_materials_unlit");
  }
  material["pbrMetallicRoughness"] = surface;
  return glb.add("materials", material);
}

Bytes encodeCrossedGlb(const CrossedCards& cards, const Manifest& manifest, const std::string& name) {
  const Sphere& frame = manifest.framing.frame;
  std::vector<glm::vec3> positions;
  std::vector<glm::vec3> normals;
  std::vector<glm::vec4> tangents;
  std::vector<glm::vec2> uvs;
  std::vector<uint16_t> indices;
  for (const CardFace& face : cards.faces) {
    for (const int corner : {0, 1, 2, 0, 2, 3}) indices.push_back(positions.size() + corner);
    for (const glm::dvec3& corner : face.corners)
      positions.emplace_back(frame.center + corner * frame.radius);
    uvs.insert(uvs.end(), face.uvs.begin(), face.uvs.end());
    normals.resize(positions.size(), face.direction);
    tangents.resize(positions.size(), {viewAlong(face.direction, {}, {}).right, 1});
  }
  GlbBuilder glb;
  OrderedJson primitive{{"attributes",
                         {{"POSITION", glb.addPositions(positions)},
                          {"NORMAL", glb.addAttribute(normals)},
                          {"TEXCOORD_0", glb.addAttribute(uvs)}}},
                        {"indices", glb.addIndices<uint16_t>(indices)},
                        {"material", addCardMaterial(cards, manifest, glb)}};
  if (!cards.images[Map::Normal].empty()) primitive["attributes"]["TANGENT"] = glb.addAttribute(tangents);
  const size_t mesh = glb.add("meshes", {{"name", name}, {"primitives", OrderedJson::array({primitive})}});
  glb.add("nodes", {{"name", name}, {"mesh", mesh}});
  // The key also tells a later export that this file is its own.
  return glb.finish({{"impostorFrame", toJson(glm::dvec4(frame.center, frame.radius))}});
}

}  // namespace

Package exportCrossedCards(const Atlas& bake, const ExportSettings& settings, ThreadPool& pool) {
  checkSinglePrecision(bake.manifest);
  const CrossedCards cards =
      bestCrossedCards(draftAtlas(bake.manifest, bake.maps, {.codec = Codec::None}, pool), pool);
  const std::string file = settings.name + ".glb";
  Package package{describeSpace(kExportFormat, bake.manifest), {}, {}};
  package.files.push_back({file, encodeCrossedGlb(cards, bake.manifest, settings.name), true});
  size_t bytes = 0;
  for (const Map map : kAllMaps) {
    if (cards.images[map].empty()) continue;
    bytes += bytesOf(GpuFormat::R8G8B8A8, cards.images[map].size) * 4 / 3;  // With the viewer's mips.
    package.manifest["maps"][std::string(kMapNames(map))] = {{"file", file},
                                                             {"format", "rgba8"},
                                                             {"channels", kindOf(map).channels},
                                                             {"colorSpace", isSrgb(map) ? "srgb" : "linear"},
                                                             {"levels", 1}};
  }
  package.manifest["atlas"]["levels"] = 1;
  package.manifest["bytes"] = bytes;
  package.manifest["parameters"] = {{"faces", cards.faces.size()},
                                    {"textureSize", toJson(cards.images[Map::Diffuse].size)},
                                    {"alphaCutoff", cards.cutoff},
                                    {"areaError", cards.areaError}};
  return package;
}

}  // namespace impostor
