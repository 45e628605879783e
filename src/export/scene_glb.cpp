#include <map>
#include <set>

#include "export/near_mesh.h"
#include "image/color.h"
#include "image/containers.h"
#include "scene/glb_builder.h"

namespace impostor {
namespace {

// A node's matrix may not shear or flatten.
bool suitsNode(const glm::dmat3& matrix) {
  for (int axis = 0; axis < 3; ++axis) {
    const glm::dvec3 next = matrix[(axis + 1) % 3];
    if (!(std::abs(glm::dot(matrix[axis], next)) < 1e-6 * glm::length(matrix[axis]) * glm::length(next)))
      return false;
  }
  return true;
}

// glTF wants both in one image, and roughness rather than glossiness.
void mergeRoughnessAndMetalness(Material& material, std::vector<Image<Rgba8>>& images,
                                std::map<std::tuple<int, int, float>, int>& merged) {
  Texture& rough = material.textures[Slot::Roughness];
  const Texture metal = material.textures[Slot::Metalness];
  const float gloss = material.isGlossiness ? material.roughness : -1;
  if (material.isGlossiness) material.roughness = rough ? 1 : 1 - gloss;
  if (rough.image == metal.image && !(rough && material.isGlossiness)) return;
  const auto [entry, isNew] =
      merged.try_emplace({rough.image, metal.image, rough ? gloss : -1}, images.size());
  if (isNew) {
    Image<Rgba8> image = images[rough ? rough.image : metal.image];
    const Image<Rgba8> metals = metal ? resized(images[metal.image], image.size) : Image<Rgba8>();
    for (size_t index = 0; Rgba8 & texel : image.pixels) {
      const uint8_t roughness = gloss < 0 ? texel.g : toByte(1 - gloss * static_cast<float>(texel.g) / 255);
      texel = {255, rough ? roughness : 255, metal ? metals.pixels[index++].b : 255, 255};
    }
    images.push_back(std::move(image));
  }
  rough = {entry->second, (rough ? rough : metal).sampler};
}

class SceneWriter {
 public:
  explicit SceneWriter(const Scene& scene) : scene_(scene) {}

  Bytes write(const Sphere& frame, const std::string& soleNode) {
    if (soleNode.empty()) {
      addNodes();
    } else {
      OrderedJson primitives;
      for (const Mesh& mesh : scene_.meshes) primitives.push_back(primitiveOf(mesh));
      glb_.add("nodes", {{"name", soleNode}, {"mesh", glb_.add("meshes", {{"primitives", primitives}})}});
    }
    for (const std::string& name : extensions_) glb_.add("extensionsUsed", name);
    return glb_.finish({{"impostorFrame", toJson(glm::dvec4(frame.center, frame.radius))}});
  }

 private:
  void addNodes() {
    std::vector<int> uses(scene_.meshes.size());
    for (const Instance& instance : scene_.instances) ++uses[instance.mesh];
    std::map<int, size_t> shared;
    for (const Instance& instance : scene_.instances) {
      const Mesh& mesh = scene_.meshOf(instance);
      if (uses[instance.mesh] == 1 || !suitsNode(instance.transform)) {
        glb_.add("nodes", {{"mesh", addMesh(transformedMesh(mesh, instance.transform))}});
        continue;
      }
      if (!shared.contains(instance.mesh))
        shared[instance.mesh] = addMesh(transformedMesh(mesh, glm::dmat4(1)));
      OrderedJson node{{"mesh", shared[instance.mesh]}};
      if (instance.transform != glm::dmat4(1)) node["matrix"] = columnByColumn(instance.transform);
      glb_.add("nodes", node);
    }
  }

  // Equal items are written once.
  size_t addOnce(const char* list, const OrderedJson& item) {
    const auto [entry, isNew] =
        written_.try_emplace({list, item.dump(-1, ' ', false, OrderedJson::error_handler_t::replace)});
    if (isNew) entry->second = glb_.add(list, item);
    return entry->second;
  }

  size_t addTexture(const Texture& texture) {
    constexpr EnumArray<Wrap, int, 3> kWraps{{10497, 33071, 33648}};
    constexpr int kNearest = 9728;
    constexpr int kLinear = 9729;
    constexpr int kTrilinear = 9987;
    if (!images_.contains(texture.image))
      images_[texture.image] = glb_.addPng(encodePng(scene_.images[texture.image]));
    const Sampler& sampler = texture.sampler;
    return addOnce("textures",
                   {{"source", images_[texture.image]},
                    {"sampler", addOnce("samplers", {{"magFilter", sampler.nearest ? kNearest : kLinear},
                                                     {"minFilter", kTrilinear},
                                                     {"wrapS", kWraps[sampler.wrapU]},
                                                     {"wrapT", kWraps[sampler.wrapV]}})}});
  }

  size_t addMaterial(const Material& material, const PerSlot<size_t>& uvSets) {
    const auto use = [&](OrderedJson& owner, const char* key, Slot slot) {
      if (material.textures[slot])
        owner[key] = {{"index", addTexture(material.textures[slot])}, {"texCoord", uvSets[slot]}};
      return static_cast<bool>(material.textures[slot]);
    };
    OrderedJson surface{{"baseColorFactor", toJson(material.baseColor)},
                        {"metallicFactor", material.metalness},
                        {"roughnessFactor", material.roughness}};
    use(surface, "baseColorTexture", Slot::BaseColor);
    use(surface, "metallicRoughnessTexture", Slot::Roughness);
    const float strength = std::max({material.emission.r, material.emission.g, material.emission.b, 1.0F});
    OrderedJson json{{"name", material.name},
                     {"pbrMetallicRoughness", surface},
                     {"emissiveFactor", toJson(material.emission / strength)},
                     {"alphaMode", kAlphaModeNames(material.alphaMode)},
                     {"doubleSided", material.doubleSided}};
    if (material.alphaMode == AlphaMode::Mask) json["alphaCutoff"] = std::max(material.alphaCutoff, 0.0F);
    if (use(json, "normalTexture", Slot::Normal)) json["normalTexture"]["scale"] = material.normalScale;
    if (use(json, "occlusionTexture", Slot::Occlusion))
      json["occlusionTexture"]["strength"] = material.occlusionStrength;
    use(json, "emissiveTexture", Slot::Emissive);
    if (strength > 1) json["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"] = strength;
    if (material.isUnlit) json["extensions"]["KHR_materials_unlit"] = OrderedJson::object();
    for (const OrderedJson own = json.value("extensions", OrderedJson::object());
         const auto& item : own.items())
      extensions_.insert(item.key());
    return addOnce("materials", json);
  }

  size_t addMesh(const Mesh& mesh) {
    return glb_.add("meshes", {{"primitives", OrderedJson::array({primitiveOf(mesh)})}});
  }

  OrderedJson primitiveOf(const Mesh& mesh) {
    const Material& material = scene_.materialOf(mesh);
    OrderedJson attributes{{"POSITION", glb_.addPositions(mesh.positions)}};
    if (!mesh.normals.empty()) attributes["NORMAL"] = glb_.addAttribute(mesh.normals);
    if (!mesh.normals.empty() && !mesh.tangents.empty() && material.textures[Slot::Normal])
      attributes["TANGENT"] = glb_.addAttribute(mesh.tangents);
    if (!mesh.colors.empty()) attributes["COLOR_0"] = glb_.addAttribute(mesh.colors);
    std::vector<const std::vector<glm::vec2>*> sets;
    PerSlot<size_t> uvSets;
    for (const Slot slot :
         {Slot::BaseColor, Slot::Normal, Slot::Occlusion, Slot::Roughness, Slot::Emissive}) {
      if (!material.textures[slot]) continue;
      const std::vector<glm::vec2>& uvs = mesh.uvs[mesh.uvs[slot].empty() ? Slot::Metalness : slot];
      uvSets[slot] = std::ranges::find_if(sets, [&](const auto* set) { return *set == uvs; }) - sets.begin();
      if (uvSets[slot] < sets.size()) continue;
      attributes[fmt::format("TEXCOORD_{}", sets.size())] = glb_.addAttribute(uvs);
      sets.push_back(&uvs);
    }
    return {{"attributes", attributes},
            {"indices", glb_.addIndices(std::span(&mesh.triangles[0].x, 3 * mesh.triangles.size()))},
            {"material", addMaterial(material, uvSets)}};
  }

  const Scene& scene_;
  GlbBuilder glb_;
  std::map<int, size_t> images_;
  std::map<std::pair<std::string, std::string>, size_t> written_;
  std::set<std::string> extensions_;
};

}  // namespace

Bytes encodeSceneGlb(Scene scene, const Sphere& frame, const std::string& soleNode) {
  std::map<std::tuple<int, int, float>, int> merged;
  for (Material& material : scene.materials) mergeRoughnessAndMetalness(material, scene.images, merged);
  return SceneWriter(scene).write(frame, soleNode);
}

}  // namespace impostor
