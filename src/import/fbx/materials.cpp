#include "import/fbx/materials.h"

#include <set>

#include "base/text.h"
#include "import/source/polygon_mesh.h"

namespace impostor::fbx {
namespace {

// The names that one input has in Stingray PBS, Standard Surface and Arnold, and in 3ds Max's Physical, PBR,
// OpenPBR and glTF materials. See keyOf().
using Keys = std::initializer_list<std::string_view>;

// A vendor's property, such as "3dsMax|Parameters|base_color", is known by its last part and in lower case.
// The format's own keep their capitals.
std::string keyOf(std::string_view property) {
  const size_t bar = property.rfind('|');
  return bar == std::string_view::npos ? std::string(property) : lowerCase(property.substr(bar + 1));
}

double meanOf(glm::dvec3 color) {
  return (color.r + color.g + color.b) / 3;
}

class MaterialReader {
 public:
  MaterialReader(const Object& object, Exporter exporter, TextureReader& textures)
      : object_(object), exporter_(exporter), textures_(textures) {
    for (const auto& [property, record] : object.properties) {
      if (property.find('|') != std::string_view::npos && record->values.size() > kFirstPropertyValue)
        vendorProperties_[keyOf(property)] = property;
    }
    for (const Object::Input& input : object.inputs) {
      if (input.object->type.ends_with("Texture") && isSwitchedOn(keyOf(input.property)))
        links_.push_back(input);
    }
  }

  SourceMaterial read() {
    source_.material.name = object_.name.empty() ? "default" : object_.name;
    readColor();
    readOpacity();
    readNormals();
    readRoughnessAndMetalness();
    readEmission();
    source_.link(Slot::Occlusion, take({"tex_ao_map", "ao_map", "ambientocclusionmap"}));
    source_.material.isUnlit = number({"unlit"}, 0) != 0;
    listUnused();
    return std::move(source_);
  }

 private:
  [[nodiscard]] std::optional<glm::dvec3> vector(Keys keys) const {
    for (const std::string_view key : keys) {
      if (const auto found = vendorProperties_.find(key); found != vendorProperties_.end())
        return object_.vector(found->second, 0);
    }
    return std::nullopt;
  }

  [[nodiscard]] double number(Keys keys, double fallback) const {
    return vector(keys).value_or(glm::dvec3(fallback)).x;
  }

  [[nodiscard]] bool isSwitchedOn(const std::string& key) const {
    const std::string stingraySwitch = key.starts_with("tex_") ? "use_" + key.substr(4) : "";
    return number({key + "_on", stingraySwitch}, 1) != 0;
  }

  // The first of these that has a texture.
  std::optional<TextureLink> take(Keys keys) {
    for (const std::string_view key : keys) {
      for (const auto& [texture, property] : links_) {
        if (keyOf(property) != key) continue;
        taken_.insert(texture);
        if (std::optional<TextureLink> link = textures_.read(*texture, property, source_.unused)) return link;
        break;
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] glm::dvec3 ownColor(std::string_view color, std::string_view factor, double fallback) const {
    const glm::dvec3 given = object_.vector(color, fallback);
    // These programs write the colour that they show.
    const bool isEncoded = !isPhysical() && (exporter_ == Exporter::Max || exporter_ == Exporter::SketchUp);
    return (isEncoded ? glm::dvec3(linearColorOf(given)) : given) * object_.number(factor, 1);
  }

  [[nodiscard]] bool isPhysical() const { return vector({"base_color", "basecolor"}).has_value(); }

  void readColor() {
    const glm::dvec3 color =
        vector({"base_color", "basecolor"})
            .value_or(ownColor("DiffuseColor", "DiffuseFactor", meanOf(object_.vector("Diffuse", 1))));
    glm::vec4& baseColor = source_.material.baseColor;
    baseColor = {color, 1};
    source_.link(Slot::BaseColor, take({"base_color_map", "basecolor", "base_color", "basecolormap",
                                        "tex_color_map", "DiffuseColor"}));
    baseColor *= glm::vec4(glm::vec3(static_cast<float>(number({"base", "base_weight"}, 1))), 1);
  }

  void readOpacity() {
    source_.opacity = take({"cutout_map", "opacity_map", "geometry_opacity_map", "alphamap", "opacity",
                            "tex_opacity_map", "tex_mask_map"});
    if (!source_.opacity && !vector({"transparency"}))
      source_.opacity = take({"TransparentColor", "TransparencyFactor"});
    if (source_.opacity) source_.material.alphaMode = AlphaMode::Mask;
    if (const std::optional<glm::dvec3> opacity = vector({"opacity", "geometry_opacity"})) {
      source_.setOpacity(meanOf(*opacity));
    } else if (!isPhysical()) {
      const double transparency =
          meanOf(object_.vector("TransparentColor", 0)) * object_.number("TransparencyFactor", 1);
      source_.setOpacity(object_.properties.contains("Opacity") ? object_.number("Opacity", 1)
                                                                : 1 - transparency);
      // Where both ways of saying so agree, it is clear glass.
      if (!source_.opacity && object_.number("Opacity", 1) == 0 &&
          object_.number("TransparencyFactor", 0) == 1)
        source_.hints.transmission = 1;
    }
    if (number({"enabletransmission"}, 1) == 0) return;
    const double passing = number({"transmission", "transparency", "transmission_weight"}, 0);
    if (!(passing > 0)) return;
    source_.hints.transmission = static_cast<float>(std::min(passing, 1.0));
    glm::vec4& color = source_.material.baseColor;
    if (const auto tint = vector({"transmissioncolor", "trans_color", "transmission_color"}))
      color = {glm::mix(glm::vec3(color), glm::vec3(*tint), source_.hints.transmission), color.a};
  }

  void readNormals() {
    source_.link(Slot::Normal,
                 take({"tex_normal_map", "norm_map", "geometry_normal_map", "normalmap", "NormalMap"}));
    if (!source_.textures[Slot::Normal]) {
      source_.link(Slot::Normal, take({"normalcamera", "bump_map", "Bump"}));
      source_.hints.normalMayBeHeights = true;
    }
    source_.hints.isGreenDown = number({"normal_flip_green"}, 0) != 0 ? std::optional(true) : std::nullopt;
  }

  // Blender keeps its roughness and metalness in two of Phong's properties.
  void readRoughnessAndMetalness() {
    Material& material = source_.material;
    const bool isBlender = exporter_ == Exporter::Blender;
    const double shininess = object_.number("ShininessExponent", object_.number("Shininess", 0));
    const bool hasHighlight = lowerCase((*object_.record)["ShadingModel"].text()) != "lambert" &&
                              meanOf(ownColor("SpecularColor", "SpecularFactor", 0.2)) > 0;
    double roughness = hasHighlight ? roughnessOfShininess(shininess) : 1;
    if (isBlender) {
      material.metalness = static_cast<float>(object_.number("ReflectionFactor", 0));
      if (hasHighlight || material.metalness > 0) roughness = 1 - std::sqrt(std::max(shininess, 0.0)) / 10;
    }
    material.roughness = static_cast<float>(
        number({"roughness", "specularroughness", "specular_roughness", "glossiness"}, roughness));
    material.metalness =
        static_cast<float>(number({"metalness", "metallic", "base_metalness"}, material.metalness));
    material.isGlossiness = number({"roughness_inv", "useglossiness"}, 0) == 1;
    source_.link(Slot::Roughness, take({"roughness_map", "specularroughness", "specular_roughness_map",
                                        "roughnessmap", "glossiness_map", "tex_roughness_map"}));
    if (!source_.textures[Slot::Roughness]) {
      source_.link(Slot::Roughness, take({"ShininessExponent", "Shininess"}));
      if (source_.textures[Slot::Roughness]) material.isGlossiness = !isBlender;
    }
    source_.link(Slot::Metalness, take({"metalness_map", "metalness", "base_metalness_map", "metalnessmap",
                                        "tex_metallic_map", isBlender ? "ReflectionFactor" : "metallic"}));
  }

  void readEmission() {
    const std::optional<glm::dvec3> color =
        vector({"emissioncolor", "emit_color", "emission_color", "emissive"});
    source_.material.emission = color.value_or(ownColor("EmissiveColor", "", 0));
    source_.link(Slot::Emissive, take({"emissioncolor", "emit_color_map", "emission_color_map", "emissionmap",
                                       "tex_emissive_map", "EmissiveColor"}));
    double strength = color ? number({"emission", "emission_weight", "emissive_intensity"}, 1)
                            : object_.number("EmissiveFactor", 1);
    // 3ds Max leaves the factor at 0 under a self-illumination map.
    if (!color && strength == 0 && exporter_ == Exporter::Max && source_.textures[Slot::Emissive])
      strength = 1;
    source_.material.emission *= static_cast<float>(strength);
    if (strength == 0) source_.textures[Slot::Emissive].reset();
  }

  // One texture is often connected twice, for the vendor's material and for the format's own.
  void listUnused() {
    std::set<std::string> files;
    for (const Object* texture : taken_) files.insert(describeTexture(*texture, ""));
    for (const auto& [texture, property] : links_) {
      const std::string key = keyOf(property);
      const bool isViewportLighting = key.starts_with("tex_global_") || key == "tex_brdf_lut";
      if (!isViewportLighting && files.insert(describeTexture(*texture, "")).second)
        source_.unused.push_back(describeTexture(*texture, property));
    }
  }

  const Object& object_;
  Exporter exporter_;
  TextureReader& textures_;
  std::map<std::string, std::string_view, std::less<>> vendorProperties_;  // By key.
  std::vector<Object::Input> links_;
  std::set<const Object*> taken_;
  SourceMaterial source_;
};

}  // namespace

SourceMaterial readMaterial(const Object& material, Exporter exporter, TextureReader& textures) {
  return MaterialReader(material, exporter, textures).read();
}

}  // namespace impostor::fbx
