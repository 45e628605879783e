#include "import/collada/materials.h"

#include <set>

#include "base/portable_math.h"
#include "base/text.h"
#include "image/color.h"
#include "import/source/polygon_mesh.h"

namespace impostor::collada {
namespace {

Element firstBelow(Element top, std::string_view name) {
  return top.find_node([&](Element element) { return element.name() == name; });
}

class EffectReader {
 public:
  EffectReader(const Document& document, Element effect, const UvBindings& bindings)
      : document_(document), effect_(effect), bindings_(bindings) {
    for (const char* model : {"phong", "blinn", "lambert", "constant"}) {
      if (const Element found = effect.child("profile_COMMON").child("technique").child(model))
        shading_ = found;
    }
    forEachDescendant(effect, [&](Element element) {
      if (element.name() == std::string_view("newparam"))
        parameters_.try_emplace(element.attribute("sid").value(), element);
    });
  }

  SourceMaterial read() {
    Material& material = source_.material;
    material.isUnlit = shading_.name() == std::string_view("constant");
    const char* colorInput = material.isUnlit ? "emission" : "diffuse";
    material.baseColor = {linearColor(colorInput, 1), 1};
    source_.link(Slot::BaseColor, take(shading_.child(colorInput)));
    readOpacity();
    if (!material.isUnlit) readLighting();
    if (!shading_ && effect_.first_child())
      source_.unused.emplace_back("its shader, which is not of the common profile");
    listUnused();
    return std::move(source_);
  }

 private:
  [[nodiscard]] Element parameter(std::string_view sid) const {
    const auto found = parameters_.find(trimmed(sid));
    return found == parameters_.end() ? Element() : found->second;
  }

  // An input holds its numbers, or names a parameter that does.
  [[nodiscard]] glm::dvec4 numbersOf(const char* input, glm::dvec4 fallback) const {
    Element holder = shading_.child(input);
    if (const Element reference = holder.child("param"))
      holder = parameter(reference.attribute("ref").value());
    for (const char* kind : {"color", "float", "float3", "float4"}) {
      const std::vector<double> numbers = numbersIn(holder.child(kind));
      std::copy_n(numbers.begin(), std::min<size_t>(numbers.size(), 4), &fallback[0]);
    }
    return fallback;
  }

  // Blender and assimp write linear colours, and the others those that they show.
  [[nodiscard]] glm::vec3 linearColor(const char* input, double fallback) const {
    const glm::dvec3 color(numbersOf(input, glm::dvec4(fallback)));
    return document_.isFrom("blender") || document_.isFrom("assimp") ? glm::vec3(color)
                                                                     : linearColorOf(color);
  }

  // A texture names a sampler, which names a surface, which names an image. Exporters skip any of these.
  [[nodiscard]] std::string referenceOf(Element texture) const {
    std::string_view name = texture.attribute("texture").value();
    if (const Element sampler = parameter(name).child("sampler2D")) {
      const Element image = sampler.child("instance_image");
      name = image ? image.attribute("url").value() : sampler.child_value("source");
    }
    if (const Element surface = parameter(name).child("surface")) name = surface.child_value("init_from");
    return fileOf(document_.find("image", name));
  }

  [[nodiscard]] Wrap wrapOf(Element texture, const char* ofSampler, const std::string& axis) const {
    const std::string_view mode =
        trimmed(parameter(texture.attribute("texture").value()).child("sampler2D").child_value(ofSampler));
    if (mode == "MIRROR" || numberIn(firstBelow(texture, "mirror" + axis), 0) != 0) return Wrap::Mirror;
    return mode == "CLAMP" || mode == "BORDER" || numberIn(firstBelow(texture, "wrap" + axis), 1) == 0
               ? Wrap::Clamp
               : Wrap::Repeat;
  }

  // As Maya places a texture: turned about its middle, and then repeated and moved.
  static glm::dmat3x2 transformOf(Element texture) {
    const auto number = [&](const char* name, double fallback) {
      return numberIn(firstBelow(texture, name), fallback);
    };
    const double degrees = number("rotateUV", 0);
    const glm::dvec2 repeats(number("repeatU", 1), number("repeatV", 1));
    const glm::dmat2 turn(cosDegrees(degrees), sinDegrees(degrees), -sinDegrees(degrees),
                          cosDegrees(degrees));
    const glm::dvec2 middle(0.5);
    return {turn[0] * repeats, turn[1] * repeats,
            (middle - turn * middle) * repeats + glm::dvec2(number("offsetU", 0), number("offsetV", 0))};
  }

  std::optional<TextureLink> take(Element input) {
    const Element texture = input.child("texture");
    const std::string reference = referenceOf(texture);
    if (reference.empty()) return std::nullopt;
    taken_.insert(reference);
    const auto set = bindings_.find(texture.attribute("texcoord").value());
    return TextureLink{input.name(),
                       {{{reference}}},
                       {set == bindings_.end() ? "" : set->second, transformOf(texture)},
                       {wrapOf(texture, "wrap_s", "U"), wrapOf(texture, "wrap_t", "V")}};
  }

  void readOpacity() {
    const Element transparent = shading_.child("transparent");
    source_.opacity = take(transparent);
    if (source_.opacity) source_.material.alphaMode = AlphaMode::Mask;
    std::string_view rule = transparent.attribute("opaque").value();
    // These are from before the format had that attribute, when the colour was the light that passes.
    const bool isEarly =
        std::ranges::any_of(std::array{"google sketchup", "fbx collada", "blender v:", "colladamaya"},
                            [&](const char* tool) { return document_.isFrom(tool); });
    if (rule.empty()) rule = isEarly && transparent ? "RGB_ZERO" : "A_ONE";
    const glm::dvec4 color = numbersOf("transparent", glm::dvec4(1));
    const double amount = numbersOf("transparency", glm::dvec4(1)).x *
                          (rule.starts_with("RGB") ? luminanceOf(glm::vec3(color)) : color.a);
    source_.setOpacity(rule.ends_with("ZERO") ? 1 - amount : amount);
    // A zero in `transparency` often means solid, but one in the colour's alpha means clear glass.
    const bool namesRule = transparent.attribute("opaque").value() == std::string_view("A_ONE");
    if (namesRule && color.a == 0 && numbersOf("transparency", glm::dvec4(1)).x == 1)
      source_.hints.transmission = 1;
  }

  void readLighting() {
    Material& material = source_.material;
    if (luminanceOf(linearColor("specular", 0)) > 0)
      material.roughness = roughnessOfShininess(numbersOf("shininess", glm::dvec4(0)).x);
    material.emission = linearColor("emission", 0);
    source_.link(Slot::Emissive, take(shading_.child("emission")));
    // In this profile a texture colours all of a surface's light, its own included.
    if (material.emission != glm::vec3(0) && !source_.textures[Slot::Emissive])
      source_.textures[Slot::Emissive] = source_.textures[Slot::BaseColor];
    source_.link(Slot::Normal, take(firstBelow(effect_, "bump")));
    source_.hints.normalMayBeHeights = true;
  }

  void listUnused() {
    forEachDescendant(effect_, [&](Element texture) {
      if (texture.name() != std::string_view("texture")) return;
      std::string reference = referenceOf(texture);
      if (reference.empty()) reference = texture.attribute("texture").value();
      if (taken_.insert(reference).second)
        source_.unused.push_back(
            fmt::format("the {} texture {}", inQuotes(texture.parent().name()), inQuotes(reference)));
    });
  }

  const Document& document_;
  Element effect_;
  const UvBindings& bindings_;
  Element shading_;
  std::map<std::string_view, Element> parameters_;
  std::set<std::string> taken_;
  SourceMaterial source_;
};

}  // namespace

std::string fileOf(Element image) {
  const Element from = image.child("init_from");
  return std::string(trimmed(from.child("ref") ? from.child_value("ref") : from.child_value()));
}

SourceMaterial readMaterial(const Document& document, Element material, const UvBindings& bindings) {
  SourceMaterial source =
      EffectReader(document, document.follow(material.child("instance_effect"), "url", "effect"), bindings)
          .read();
  source.material.name = nameOf(material);
  return source;
}

}  // namespace impostor::collada
