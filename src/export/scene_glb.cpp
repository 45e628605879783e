#include <map>
#include <set>

#include "base/limits.h"
#include "export/vertex_writer.h"
#include "image/containers.h"
#include "image/image_files.h"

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

// Null if it changes nothing.
OrderedJson describeTransform(const UvSource& source) {
  OrderedJson json;
  if (source.offset != glm::dvec2(0)) json["offset"] = toJson(source.offset);
  if (source.rotation != 0) json["rotation"] = source.rotation;
  if (source.scale != glm::dvec2(1)) json["scale"] = toJson(source.scale);
  return json;
}

class SceneWriter {
 public:
  SceneWriter(const Scene& scene, const GlbFeatures& features) : scene_(scene), features_(features) {}

  Bytes write(const Sphere& frame, const std::string& soleNode) {
    soleNode.empty() ? addNodes() : addSoleNode(soleNode);
    used_.insert(required_.begin(), required_.end());
    for (const std::string& name : used_) glb_.add("extensionsUsed", name);
    for (const std::string& name : required_) glb_.add("extensionsRequired", name);
    const KeptScene& kept = scene_.kept;
    handOn(kept.copyright, glb_.document()["asset"], "copyright");
    handOn(kept.assetExtras, glb_.document()["asset"]);
    handOn(kept.fileExtras, glb_.document());
    OrderedJson extras = kept.extras && kept.extras->is_object() ? OrderedJson(*kept.extras) : OrderedJson();
    extras["impostorFrame"] = toJson(glm::dvec4(frame.center, frame.radius));
    return glb_.finish(extras);
  }

 private:
  // Each part of a mesh repeats the mesh's extras, so a small file could make an enormous one.
  void handOn(const KeptJson& json, OrderedJson& owner, const char* key = "extras") {
    if (!json) return;
    limit::kNearMeshExtras.check(keptBytes_ += textOfKept(json).size());
    owner[key] = *json;
  }

  void addSoleNode(const std::string& name) {
    OrderedJson mesh;
    std::vector<KeptJson> extras;
    for (const Mesh& part : scene_.meshes) {
      mesh["primitives"].push_back(primitiveOf(part));
      extras.push_back(part.kept.extras);
    }
    handOn(mergedExtras(extras), mesh);
    OrderedJson node{{"name", name}, {"mesh", glb_.add("meshes", mesh)}};
    if (!scene_.kept.nodes.empty()) handOn(scene_.kept.nodes[0].extras, node);
    glb_.add("nodes", node);
  }

  OrderedJson nodeOf(const Instance& instance, int usesOfMesh) {
    const Mesh& mesh = scene_.meshOf(instance);
    if (usesOfMesh == 1 || !suitsNode(instance.transform))
      return {{"mesh", addMesh(transformedMesh(mesh, instance.transform))}};
    if (!sharedMeshes_.contains(instance.mesh))
      sharedMeshes_[instance.mesh] = addMesh(transformedMesh(mesh, glm::dmat4(1)));
    OrderedJson node{{"mesh", sharedMeshes_[instance.mesh]}};
    if (instance.transform != glm::dmat4(1)) node["matrix"] = columnByColumn(instance.transform);
    return node;
  }

  // A node of the file that has extras, and is more than one instance, becomes a parent with no transform.
  void addNodes() {
    const KeptScene& kept = scene_.kept;
    std::vector<int> usesOfMesh(scene_.meshes.size());
    for (const Instance& instance : scene_.instances) ++usesOfMesh[instance.mesh];
    std::vector<int> usesOfNode(kept.nodes.size());
    for (const int node : kept.nodeOfInstance) ++usesOfNode[node];
    std::vector<std::vector<size_t>> children(kept.nodes.size());
    const auto addAs = [&](const KeptNode& source, OrderedJson node) {
      if (!source.name.empty()) node["name"] = source.name;
      handOn(source.extras, node);
      const size_t index = glb_.add("nodes", std::move(node));
      if (source.parent >= 0) children[source.parent].push_back(index);
    };
    for (size_t index = 0; const Instance& instance : scene_.instances) {
      const int own = kept.nodes.empty() ? -1 : kept.nodeOfInstance[index++];
      const bool standsForIt = own >= 0 && (usesOfNode[own] == 1 || !kept.nodes[own].extras);
      addAs(standsForIt ? kept.nodes[own] : KeptNode{{}, {}, own},
            nodeOf(instance, usesOfMesh[instance.mesh]));
    }
    for (size_t node = children.size(); node-- > 0;) {
      if (!children[node].empty()) addAs(kept.nodes[node], {{"children", children[node]}});
    }
  }

  // Equal items are written once.
  size_t addOnce(const char* list, const OrderedJson& item) {
    const auto [entry, isNew] =
        written_.try_emplace({list, item.dump(-1, ' ', false, OrderedJson::error_handler_t::replace)});
    if (isNew) entry->second = glb_.add(list, item);
    return entry->second;
  }

  // The members of a texture that name it.
  const OrderedJson& addImage(int image) {
    if (images_.contains(image)) return images_[image];
    const auto kept = scene_.kept.images.find(image);
    Bytes file = kept != scene_.kept.images.end() && kept->second.file ? *kept->second.file
                                                                       : encodePng(scene_.images[image]);
    const ImageType type = portableTypeOf(file).value_or(ImageType::Png);
    const OrderedJson source{{"source", glb_.addImage(std::move(file), kMediaTypes(type))}};
    if (type != ImageType::Webp) return images_[image] = source;
    required_.insert("EXT_texture_webp");
    return images_[image] = {{"extensions", {{"EXT_texture_webp", source}}}};
  }

  size_t addTexture(const Texture& texture) {
    constexpr EnumArray<Wrap, int, 3> kWraps{{10497, 33071, 33648}};
    constexpr int kNearest = 9728;
    constexpr int kLinear = 9729;
    constexpr int kTrilinear = 9987;
    const Sampler& sampler = texture.sampler;
    OrderedJson json = addImage(texture.image);
    json["sampler"] = addOnce("samplers", {{"magFilter", sampler.nearest ? kNearest : kLinear},
                                           {"minFilter", kTrilinear},
                                           {"wrapS", kWraps[sampler.wrapU]},
                                           {"wrapT", kWraps[sampler.wrapV]}});
    return addOnce("textures", json);
  }

  // All of it that is the same for each of its meshes, however they number their coordinates.
  OrderedJson describeMaterial(const Material& material) {
    const float strength = std::max({material.emission.r, material.emission.g, material.emission.b, 1.0F});
    OrderedJson json{{"name", material.name},
                     {"pbrMetallicRoughness",
                      {{"baseColorFactor", toJson(material.baseColor)},
                       {"metallicFactor", material.metalness},
                       {"roughnessFactor", material.roughness}}},
                     {"emissiveFactor", toJson(material.emission / strength)},
                     {"alphaMode", kAlphaModeNames(material.alphaMode)},
                     {"doubleSided", material.doubleSided}};
    if (material.alphaMode == AlphaMode::Mask) json["alphaCutoff"] = std::max(material.alphaCutoff, 0.0F);
    if (material.textures[Slot::Normal]) json["normalTexture"]["scale"] = material.normalScale;
    if (material.textures[Slot::Occlusion]) json["occlusionTexture"]["strength"] = material.occlusionStrength;
    if (material.kept.extensions && !material.kept.extensions->empty())
      handOn(material.kept.extensions, json, "extensions");
    if (strength > 1) json["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"] = strength;
    if (material.isUnlit) json["extensions"]["KHR_materials_unlit"] = OrderedJson::object();
    for (const OrderedJson own = json.value("extensions", OrderedJson::object());
         const auto& item : own.items())
      used_.insert(item.key());
    handOn(material.kept.extras, json);
    return json;
  }

  size_t addMaterial(const Mesh& mesh, const std::vector<UsedTexture>& textures) {
    const Material& material = scene_.materialOf(mesh);
    const bool hasVolume =
        material.kept.extensions && material.kept.extensions->contains("KHR_materials_volume");
    const double scale = hasVolume ? mesh.kept.appliedScale : 1;
    OrderedJson uses = OrderedJson::array();
    for (const UsedTexture& used : textures) {
      uses.push_back({{"index", addTexture(used.texture)}, {"texCoord", used.source.set}});
      const OrderedJson transform = describeTransform(used.source);
      if (transform.is_null()) continue;
      uses.back()["extensions"]["KHR_texture_transform"] = transform;
      used_.insert("KHR_texture_transform");
    }
    const auto [entry, isNew] = materials_.try_emplace({mesh.material, uses.dump() + fmt::to_string(scale)});
    if (!isNew) return entry->second;
    OrderedJson json = describeMaterial(material);
    const OrderedJson::json_pointer thickness("/extensions/KHR_materials_volume/thicknessFactor");
    if (json.contains(thickness) && json[thickness].is_number())
      json[thickness] = json[thickness].get<double>() * scale;
    for (size_t index = 0; index < textures.size(); ++index)
      json[OrderedJson::json_pointer(textures[index].place)].update(uses[index]);
    return entry->second = addOnce("materials", json);
  }

  size_t addMesh(const Mesh& mesh) {
    OrderedJson json{{"primitives", OrderedJson::array({primitiveOf(mesh)})}};
    handOn(mesh.kept.extras, json);
    return glb_.add("meshes", std::move(json));
  }

  OrderedJson primitiveOf(const Mesh& mesh) {
    std::vector<UsedTexture> textures = texturesOf(mesh, scene_.materialOf(mesh));
    OrderedJson primitive = writeVertices(mesh, textures, features_, glb_, required_);
    primitive["material"] = addMaterial(mesh, textures);
    handOn(mesh.kept.primitiveExtras, primitive);
    return primitive;
  }

  const Scene& scene_;
  const GlbFeatures& features_;
  GlbBuilder glb_;
  std::map<int, OrderedJson> images_;
  std::map<int, size_t> sharedMeshes_;
  std::map<std::pair<int, std::string>, size_t> materials_;  // By the scene's, and how it uses its textures.
  std::map<std::pair<std::string, std::string>, size_t> written_;
  std::set<std::string> used_;  // Extensions.
  std::set<std::string> required_;
  uint64_t keptBytes_ = 0;
};

}  // namespace

Bytes encodeSceneGlb(Scene scene, const Sphere& frame, const std::string& soleNode,
                     const GlbFeatures& features) {
  mergeRoughnessAndMetalness(scene);
  return SceneWriter(scene, features).write(frame, soleNode);
}

}  // namespace impostor
