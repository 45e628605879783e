#include "import/gltf/keep.h"

#include "import/gltf/rules.h"

namespace impostor::gltf {
namespace {

// Of an object within the file's own JSON, which the result keeps alive.
KeptJson keptMember(const KeptJson& file, const Json& owner, const char* key) {
  const auto member = owner.find(key);
  return member == owner.end() || member->is_null() ? nullptr : KeptJson(file, &*member);
}

// `what` names the part.
template <class Read>
void keepIfSound(const std::string& what, ModelWarnings& warnings, Read read) {
  try {
    read();
  } catch (const Error& error) {
    warnings.add(code::kNotBaked,
                 fmt::format("the near mesh goes without {}: {}", what, error.diagnostic.cause),
                 error.diagnostic.remedy);
  }
}

// No GPU is sure to take more. Each costs memory for every vertex, though all may share one accessor.
void checkRoomForMore(size_t count, std::string_view what) {
  constexpr size_t kMostKept = 16;
  if (count < kMostKept) return;
  throw Error(code::kOverLimit, fmt::format("it has {} further {} already", kMostKept, what),
              "remove those that your shaders do not read");
}

// A vertex attribute may not have 32-bit integers.
VertexFormat vertexFormatOf(const ElementType& type) {
  if (type.componentSize() == 4) return {type.components};
  return {type.components, static_cast<VertexFormat::Type>(type.componentType), type.normalized};
}

// For what is not a whole number, and so only fits integers that are normalised.
VertexFormat fractionFormatOf(const ElementType& type, int components, bool isSigned) {
  const VertexFormat format = vertexFormatOf(type);
  const bool hasSign = format.type == VertexFormat::Type::Byte || format.type == VertexFormat::Type::Short;
  return format.isNormalized && hasSign == isSigned ? VertexFormat{components, format.type, true}
                                                    : VertexFormat{components};
}

// Numbered sets have no gaps. Joints and weights go with the skin, which is applied.
std::vector<std::string> furtherAttributesOf(const tinygltf::Primitive& primitive) {
  std::vector<std::string> names;
  for (const char* kind : {"TEXCOORD", "COLOR"}) {
    for (int set = 0; primitive.attributes.contains(fmt::format("{}_{}", kind, set)); ++set)
      names.push_back(fmt::format("{}_{}", kind, set));
  }
  std::erase(names, "COLOR_0");
  for (const auto& attribute : primitive.attributes) {
    if (attribute.first.starts_with('_')) names.push_back(attribute.first);
  }
  return names;
}

KeptAttribute readKeptAttribute(PrimitiveReader& reader, const std::string& name) {
  const bool isUv = name.starts_with("TEXCOORD");
  KeptAttribute attribute{vertexFormatOf(reader.typeOf(name)),
                          reader.attribute<glm::vec4>(name, isUv ? 2 : 1)};
  if (isUv) attribute.format.components = 2;
  for (glm::vec4& value : attribute.values) {
    if (glm::any(glm::isnan(value)) || glm::any(glm::isinf(value))) value = glm::vec4(0);
  }
  return attribute;
}

// Either the scene's material says it, or it points into a list of the file that the near mesh has not.
bool isLeftOutOfMaterial(const std::string& extension, const MaterialChoice& choice) {
  constexpr std::array kNeverKept{"KHR_materials_emissive_strength",
                                  "KHR_materials_pbrSpecularGlossiness",
                                  "KHR_materials_unlit",
                                  "KHR_techniques_webgl",
                                  "KHR_xmp",
                                  "KHR_xmp_json_ld",
                                  "MSFT_lod"};
  return std::ranges::count(kNeverKept, extension) > 0 ||
         (choice.overrulesGlass() && isGlassExtension(extension)) ||
         (choice.translucency && extension == "KHR_materials_diffuse_transmission");
}

// Extensions name their textures as the core does, so those of one that is not known here are found too.
void findTextures(const Json& json, const Json::json_pointer& place, std::vector<Json::json_pointer>& found) {
  if (!json.is_structured()) return;
  for (const auto& [key, member] : json.items()) {
    if (key == "extras") continue;
    if (lowerCase(key).find("texture") != std::string::npos && member.contains("index")) {
      found.push_back(place / key);
    } else if (member.is_structured()) {
      findTextures(member, place / key, found);
    }
  }
}

// `use` is sanitised.
UvSource uvSourceIn(const Json& use) {
  const Json transform =
      use.value("extensions", Json::object()).value("KHR_texture_transform", Json::object());
  const auto pairOf = [&](const char* key, double fallback) {
    const auto pair = transform.value(key, std::array{fallback, fallback});
    return glm::dvec2(pair[0], pair[1]);
  };
  return {transform.value("texCoord", use.value("texCoord", 0)), pairOf("offset", 0), pairOf("scale", 1),
          transform.value("rotation", 0.0)};
}

}  // namespace

void keepScene(Document& document, int scene, const std::vector<SelectedNode>& selected, KeptScene& kept) {
  const KeptJson& file = document.given();
  kept.fileExtras = keptMember(file, *file, "extras");
  kept.assetExtras = keptMember(file, file->at("asset"), "extras");
  kept.copyright = keptMember(file, file->at("asset"), "copyright");
  if (kept.copyright && !kept.copyright->is_string()) kept.copyright = nullptr;
  if (!document.model().scenes.empty())
    kept.extras = keptMember(file, file->at("scenes").at(scene), "extras");
  std::vector<int> nearestWithExtras;  // By depth, along the way to the node.
  for (const SelectedNode& node : selected) {
    nearestWithExtras.resize(node.depth, -1);
    const int parent = nearestWithExtras.empty() ? -1 : nearestWithExtras.back();
    const KeptJson extras = keptMember(file, file->at("nodes").at(node.index), "extras");
    nearestWithExtras.push_back(extras ? static_cast<int>(kept.nodes.size()) : parent);
    kept.nodes.push_back({extras ? document.model().nodes[node.index].name : "", extras, parent});
  }
}

void keepAttributes(PrimitiveReader& reader, const tinygltf::Primitive& primitive, Mesh& mesh,
                    ModelWarnings& warnings) {
  const auto keep = [&](const std::string& name, auto read) {
    keepIfSound(fmt::format("{} of {}", inQuotes(name), mesh.name), warnings, read);
  };
  KeptMesh& kept = mesh.kept;
  if (!mesh.normals.empty() && mesh.tangents.empty())
    keep("TANGENT", [&] { mesh.tangents = reader.attribute<glm::vec4>("TANGENT"); });
  if (!mesh.normals.empty()) kept.normalFormat = fractionFormatOf(reader.typeOf("NORMAL"), 3, true);
  if (!mesh.tangents.empty()) kept.tangentFormat = fractionFormatOf(reader.typeOf("TANGENT"), 4, true);
  if (!mesh.colors.empty())
    kept.colorFormat = fractionFormatOf(reader.typeOf("COLOR_0"), reader.typeOf("COLOR_0").components, false);
  for (const std::string& name : furtherAttributesOf(primitive)) {
    keep(name, [&] {
      checkRoomForMore(kept.attributes.size(), "attributes");
      kept.attributes[name] = readKeptAttribute(reader, name);
    });
  }
}

void keepMeshExtras(Document& document, int mesh, int primitive, KeptMesh& kept) {
  const KeptJson& file = document.given();
  const Json& source = file->at("meshes").at(mesh);
  kept.extras = keptMember(file, source, "extras");
  kept.primitiveExtras = keptMember(file, source.at("primitives").at(primitive), "extras");
}

void keepMaterial(Document& document, int index, const MaterialChoice& choice,
                  const std::function<Texture(int)>& readTexture, Material& material,
                  ModelWarnings& warnings) {
  const KeptJson& file = document.given();
  const Json& source = file->at("materials").at(index);
  material.kept.extras = keptMember(file, source, "extras");
  const KeptJson given = keptMember(file, source, "extensions");
  if (!given) return;
  Json extensions = Json::object();
  for (const auto& [name, extension] : given->items()) {
    if (extension.is_object() && !isLeftOutOfMaterial(name, choice)) extensions[name] = extension;
  }
  // The impostor still reflects a little, so without that the mesh would be darker, and the switch would
  // show.
  if (hasFaintHighlight(document.model().materials[index], material))
    extensions.erase("KHR_materials_specular");
  std::vector<Json::json_pointer> places;
  for (const auto& [name, extension] : extensions.items())
    findTextures(extension, Json::json_pointer() / name, places);
  for (const Json::json_pointer& place : places) {
    Json& owner = extensions[place.parent_pointer()];
    const Json use = std::move(owner[place.back()]);
    owner.erase(place.back());
    if (use["index"] == -1) continue;  // Programs built on tinygltf write that for none.
    keepIfSound(
        fmt::format("{} of material {}", inQuotes(place.back()), inQuotes(material.name)), warnings, [&] {
          checkRoomForMore(material.kept.textures.size(), "textures");
          const Json sound = sanitizeTextureUse(*file, use, printable(place.back()));
          material.kept.textures.push_back({place.to_string(), readTexture(sound["index"].get<int>()),
                                            uvSourceIn(sound),
                                            lowerCase(place.back()).find("color") != std::string::npos});
          Json& rest = owner[place.back()] = use;
          for (const char* key : {"index", "texCoord", "extensions"}) rest.erase(key);
        });
  }
  material.kept.extensions = std::make_shared<const Json>(std::move(extensions));
}

}  // namespace impostor::gltf
