// Unity reads no glTF by itself, so the prefab holds the near mesh in Unity's own form, with URP's Lit
// material.
#include <set>

#include "base/text.h"
#include "embedded/runtime.h"
#include "export/near_files.h"
#include "export/shared_near_files.h"
#include "export/text_template.h"
#include "export/unity_assets.h"
#include "image/color.h"
#include "image/image_files.h"
#include "scene/opacity.h"

namespace impostor {
namespace {

// Lit has one set of coordinates, from the bottom left, and needs normals. A mesh without them is shaded
// flat.
Mesh forLit(Mesh mesh) {
  for (const Slot slot : {Slot::Normal, Slot::Emissive}) {
    if (mesh.uvs[Slot::BaseColor].empty()) mesh.uvs[Slot::BaseColor] = mesh.uvs[slot];
  }
  std::vector<glm::vec2>& uvs = mesh.uvs[Slot::BaseColor];
  for (glm::vec2& uv : uvs) uv.y = 1 - uv.y;
  if (!mesh.normals.empty()) return mesh;
  Mesh flat;
  for (const glm::ivec3& corners : mesh.triangles) {
    const glm::vec3 first = mesh.positions[corners.x];
    const glm::vec3 normal = glm::cross(mesh.positions[corners.y] - first, mesh.positions[corners.z] - first);
    flat.triangles.push_back(glm::ivec3(0, 1, 2) + static_cast<int>(flat.positions.size()));
    for (const int corner : {corners.x, corners.y, corners.z}) {
      flat.positions.push_back(mesh.positions[corner]);
      flat.normals.push_back(normal / std::max(glm::length(normal), 1e-30F));
      if (!uvs.empty()) flat.uvs[Slot::BaseColor].push_back(uvs[corner]);
    }
  }
  return flat;
}

// Lit has no vertex colours, so their mean over the surface tints the material.
glm::vec3 meanVertexColor(const Mesh& mesh) {
  if (mesh.colors.empty()) return glm::vec3(1);
  glm::dvec4 sum(0);
  for (const glm::ivec3& corners : mesh.triangles) {
    const glm::dvec3 first = mesh.positions[corners.x];
    const double area = glm::length(glm::cross(glm::dvec3(mesh.positions[corners.y]) - first,
                                               glm::dvec3(mesh.positions[corners.z]) - first));
    for (const int corner : {corners.x, corners.y, corners.z})
      sum += area * glm::dvec4(glm::dvec3(mesh.colors[corner]), 1);
  }
  return sum.w > 0 ? glm::dvec3(sum) / sum.w : glm::dvec3(1);
}

class PrefabWriter {
 public:
  PrefabWriter(const Scene& scene, const NearSubject& subject, const std::string& exportName,
               std::vector<PackedFile>& files)
      : scene_(scene), subject_(subject), exportName_(exportName), files_(files) {}

  Bytes write() {
    const std::string name = plainName(subject_.stem);
    std::vector<Mesh> parts;
    std::vector<std::string> references;
    std::string materials;
    Box bounds;
    for (const Mesh& mesh : scene_.meshes) {
      const size_t id = kUnityMaterialId + 2 * parts.size();
      materials += unityObjectOf(litMaterial(mesh), id);
      references.push_back(fmt::format("{{fileID: {}}}", id));
      for (const glm::vec3& position : parts.emplace_back(forLit(mesh)).positions)
        bounds.add(glm::dvec3(position));
    }
    const auto inCardAsset = [&](size_t id) {
      return fmt::format("{{fileID: {}, guid: {}, type: 2}}", id, guidOf(exportName_ + ".card.asset"));
    };
    const std::string cardMaterial = inCardAsset(kUnityMaterialId + 2 * subject_.slot);
    Bytes text = toBytes(kUnityHeading);
    append(text, filled(embedded::unity_lod_group_yaml,
                        {{"name", name},
                         {"center", unityPoint(subject_.frame.center)},
                         {"size", floatList(glm::dvec1(2 * subject_.frame.radius))},
                         {"switchHeight",
                          floatList(glm::dvec1(std::min(subject_.switchPixels / kUsualScreenLines, 1.0)))}}));
    append(text, filled(embedded::unity_lod_yaml, {{"name", name},
                                                   {"level", "0"},
                                                   {"mesh", fmt::format("{{fileID: {}}}", kUnityMeshId)},
                                                   {"materials", unitySequence(references)}}));
    append(text, filled(embedded::unity_lod_yaml, {{"name", name},
                                                   {"level", "1"},
                                                   {"mesh", inCardAsset(kUnityMeshId)},
                                                   {"materials", unitySequence({&cardMaterial, 1})}}));
    append(text, asBytes(unityObjectOf(name + "_LOD0", parts, bounds, kUnityMeshId) + materials));
    return text;
  }

 private:
  std::string addImage(const Texture& texture, Slot slot) {
    constexpr EnumArray<Wrap, int, 3> kWrapModes{{0, 1, 2}};
    const Bytes& bytes = *scene_.kept.images.at(texture.image).file;
    const std::string_view extension = kImageSuffixes(portableTypeOf(bytes).value_or(ImageType::Png));
    // A pack's assets share the file where Unity is to import it alike.
    const std::string use =
        fmt::format("{}{}{}.{}", slot == Slot::Normal ? "normal" : "color", kWrapModes[texture.sampler.wrapU],
                    kWrapModes[texture.sampler.wrapV], extension);
    std::string file = subject_.stem == exportName_ ? fmt::format("{}.near.{}{}.{}", subject_.stem,
                                                                  kSlotNames(slot), texture.image, extension)
                                                    : sharedFileName(exportName_, bytes, use);
    if (!written_.insert(file).second) return file;
    files_.push_back({file, bytes});
    files_.push_back(
        {file + ".meta",
         filled(embedded::unity_image_meta, {{"guid", guidOf(file)},
                                             {"srgb", slot == Slot::Normal ? "0" : "1"},
                                             {"type", slot == Slot::Normal ? "1" : "0"},
                                             {"wrapU", fmt::to_string(kWrapModes[texture.sampler.wrapU])},
                                             {"wrapV", fmt::to_string(kWrapModes[texture.sampler.wrapV])}})});
    return file;
  }

  // What is unlit is a black metal, which reflects nothing, and glows in its colour.
  static Material asLit(Material material) {
    if (!material.isUnlit) return material;
    material.emission = material.baseColor;
    material.textures[Slot::Emissive] = material.textures[Slot::BaseColor];
    material.baseColor = {0, 0, 0, material.baseColor.a};
    material.metalness = 1;
    return material;
  }

  static void makeTransparent(UnityMaterial& lit) {
    enum BlendMode { kOne = 1, kSourceAlpha = 5, kOneMinusSourceAlpha = 10 };
    lit.queue = 3000;
    lit.keywords.emplace_back("_SURFACE_TYPE_TRANSPARENT");
    lit.floats.insert({{"_Surface", 1},
                       {"_BlendModePreserveSpecular", 0},
                       {"_SrcBlend", kSourceAlpha},
                       {"_DstBlend", kOneMinusSourceAlpha},
                       {"_SrcBlendAlpha", kOne},
                       {"_DstBlendAlpha", kOneMinusSourceAlpha},
                       {"_ZWrite", 0}});
  }

  // Lit packs roughness and metalness otherwise than glTF does, so a texture of either counts as matte.
  UnityMaterial litMaterial(const Mesh& mesh) {
    constexpr std::string_view kLitGuid = "933532a4fcc9baf4fa0491de14d08ed7";
    const Material source = asLit(scene_.materialOf(mesh));
    const Texture& color = source.textures[Slot::BaseColor];
    const bool isGlass =
        source.alphaMode == AlphaMode::Blend &&
        (source.baseColor.a < 1 || (color && hasEvenPartialAlpha(scene_.images[color.image])));
    const bool cuts = source.alphaMode != AlphaMode::Opaque && !isGlass;
    const float smoothness = source.isGlossiness ? source.roughness : 1 - source.roughness;
    UnityMaterial lit{printable(source.name), std::string(kLitGuid), {}, cuts ? 2450 : -1, {}, {}, {}};
    lit.floats = {{"_AlphaClip", cuts ? 1 : 0},
                  {"_Cutoff", source.alphaMode == AlphaMode::Mask ? source.alphaCutoff : 0.5F},
                  {"_Cull", source.doubleSided ? 0 : 2},
                  {"_BumpScale", source.normalScale},
                  {"_Metallic", source.textures[Slot::Metalness] ? 0 : source.metalness},
                  {"_Smoothness", source.textures[Slot::Roughness] ? 0 : smoothness}};
    lit.vectors = {
        {"_BaseColor",
         {SrgbTables::get().encode(glm::vec3(source.baseColor) * meanVertexColor(mesh)), source.baseColor.a}},
        {"_EmissionColor", {source.emission, 1}}};
    if (isGlass) makeTransparent(lit);
    if (cuts) lit.keywords.emplace_back("_ALPHATEST_ON");
    if (source.emission != glm::vec3(0)) lit.keywords.emplace_back("_EMISSION");
    for (const auto& [slot, property] :
         {std::pair(Slot::BaseColor, "_BaseMap"), {Slot::Emissive, "_EmissionMap"}}) {
      if (source.textures[slot]) lit.textures[property] = addImage(source.textures[slot], slot);
    }
    if (source.textures[Slot::Normal] && !mesh.normals.empty() && !mesh.tangents.empty()) {
      lit.textures["_BumpMap"] = addImage(source.textures[Slot::Normal], Slot::Normal);
      lit.keywords.emplace_back("_NORMALMAP");
    }
    return lit;
  }

  const Scene& scene_;
  const NearSubject& subject_;
  const std::string& exportName_;
  std::vector<PackedFile>& files_;
  std::set<std::string> written_;
};

}  // namespace

void addUnityPrefab(const Scene& scene, const NearSubject& subject, const std::string& exportName,
                    std::vector<PackedFile>& files) {
  Bytes prefab = PrefabWriter(scene, subject, exportName, files).write();
  files.push_back({subject.stem + ".prefab", std::move(prefab), true});
  // A level refers to it. Any other keeps the GUID that Unity gave it, which users' scenes hold.
  if (subject.isOfLevel)
    files.push_back(unityMetaOf(subject.stem + ".prefab", "PrefabImporter:\n  externalObjects: {}"));
}

}  // namespace impostor
