#include "options/settings.h"

#include "base/json.h"
#include "base/text.h"

namespace impostor {
namespace {

// The default first.
std::vector<Container> containersFor(Target target) {
  if (isCompat(target) || target == Target::Gltf) return {Container::Png};
  if (target == Target::Generic) return {Container::Ktx2, Container::Dds, Container::Png};
  if (target == Target::ThreeJs) return {Container::Ktx2, Container::Png};
  if (target == Target::Bevy) return {Container::Ktx2};
  if (target == Target::Godot3) return {Container::Stex, Container::Dds};
  return {Container::Dds, target == Target::Godot4 ? Container::Ctex : Container::Ktx};
}

std::vector<Codec> codecsFor(Container container) {
  if (container == Container::Png) return {Codec::None};
  if (container == Container::Ktx || container == Container::Ctex) return {Codec::Astc};
  if (container != Container::Ktx2) return {Codec::Bc, Codec::None};
  return {Codec::Bc, Codec::Astc, Codec::None};
}

bool holdsCodec(Container container, Codec codec) {
  return std::ranges::count(codecsFor(container), codec) > 0;
}

template <class Enum, size_t Count>
std::string eitherOf(const std::vector<Enum>& choices, const Names<Enum, Count>& names) {
  std::vector<std::string_view> words(choices.size());
  std::ranges::transform(choices, words.begin(), names);
  return fmt::format("{}", fmt::join(words, " or "));
}

// Without a container, the first that suits the target and holds the codec.
void parseFormat(const OptionValues& values, ExportSettings& settings) {
  const std::vector<Container> containers = containersFor(settings.target);
  const std::optional<Codec> codec = values.choice("codec", kCodecNames);
  const auto holding =
      std::ranges::find_if(containers, [&](Container each) { return codec && holdsCodec(each, *codec); });
  const Container container = settings.container =
      values.choice("container", kContainerNames)
          .value_or(holding == containers.end() ? containers[0] : *holding);
  if (std::ranges::count(containers, container) == 0) {
    throw values.invalid(
        "container", fmt::format("--container {} with --for {}{}", eitherOf(containers, kContainerNames),
                                 kTargetNames(settings.target),
                                 container == Container::Png ? "; --codec none is as lossless as png" : ""));
  }
  settings.runtime.codec = codec.value_or(codecsFor(container)[0]);
  if (holdsCodec(container, settings.runtime.codec)) return;
  throw values.invalid(
      "codec",
      fmt::format(
          "--codec {} with the {} container{}", eitherOf(codecsFor(container), kCodecNames),
          kContainerNames(container),
          holding == containers.end() ? "" : fmt::format(", or --container {}", kContainerNames(*holding))));
}

GpuFormat plainDepthFor(const ExportSettings& settings) {
  if (settings.container == Container::Png) return GpuFormat::R16;
  return settings.target == Target::Godot3 ? GpuFormat::R8G8B8A8 : GpuFormat::R16Float;
}

AlphaDrawing parseAlpha(const OptionValues& values, Target target) {
  if (values.flag("soft-alpha"))
    values.refuse({"alpha-cutoff"}, "an alpha test, and so without --soft-alpha");
  if (const std::optional<AlphaDrawing> chosen = values.choice("alpha", kAlphaDrawingNames)) {
    *chosen == AlphaDrawing::Test ? values.refuse({"soft-alpha"}, "an --alpha other than test")
                                  : values.refuse({"alpha-cutoff"}, "--alpha test");
    return *chosen;
  }
  if (values.flag("soft-alpha")) return AlphaDrawing::AsBaked;
  return values.text("alpha-cutoff") || target == Target::Gltf || isCompat(target) ? AlphaDrawing::Test
                                                                                   : AlphaDrawing::Blend;
}

std::string parseName(const OptionValues& values, const std::filesystem::path& manifest) {
  std::string name = values.text("name").value_or(textOf(manifest.stem()));
  if (!name.empty() && name.find_first_of("/\\") == std::string::npos && printable(name) == name &&
      isUtf8(name))
    return name;
  throw usageError(inQuotes(name) + " cannot start a file's name",
                   "give a --name in UTF-8, with no slash or control character");
}

ExportSettings parseExportSettings(const OptionValues& values, const std::filesystem::path& manifest) {
  ExportSettings settings;
  settings.target = values.choice("for", kTargetNames).value_or(Target::Generic);
  parseFormat(values, settings);
  settings.runtime.plainDepth = plainDepthFor(settings);
  if (settings.container == Container::Ktx)
    settings.runtime.astcDepth = GpuFormat::Astc;  // Unity reads no R8.
  settings.runtime.wholeChain = needsPlainFiles(settings.target);
  settings.name = parseName(values, manifest);
  if (isCompat(settings.target))
    values.refuse({"levels", "pack-depth", "card-vertices", "mode", "alpha", "near-mesh"},
                  "a target that is not compat-");
  if (settings.target == Target::Gltf)
    values.refuse(
        {"levels", "pack-depth", "card-vertices", "mode", "alpha", "alpha-cutoff", "soft-alpha", "near-mesh"},
        "a target other than gltf");
  if (settings.target == Target::CompatImp)
    values.refuse({"alpha-cutoff"}, "other targets; IMP's alpha is a distance field");
  settings.runtime.levels = values.integer("levels", 1, 10);
  settings.runtime.packsDepth = values.flag("pack-depth");
  if (const auto vertices = values.integer("card-vertices", 3, 16)) settings.runtime.cardVertices = vertices;
  settings.runtime.alphaCutoff = values.number("alpha-cutoff", 0.01, 0.99).value_or(0.5);
  settings.runtime.alpha = parseAlpha(values, settings.target);
  settings.runtime.mode = values.choice("mode", kDrawModeNames);
  return settings;
}

}  // namespace

const OptionGroup& exportOptions() {
  using Type = Option::Type;
  static const OptionGroup group{
      "Export",
      {
          {"for", Type::Text, choiceOf(kTargetNames),
           "The engine; gltf for crossed cards in any viewer; compat- for another project's shader",
           "generic"},
          {"container", Type::Text, choiceOf(kContainerNames), "The textures' file type",
           "what suits the target"},
          {"codec", Type::Text, choiceOf(kCodecNames), "Their compression", "bc; png: none"},
          {"name", Type::Text, "NAME", "Files are NAME.json, NAME.diffuse.ktx2 and so on", "the manifest's"},
          {"levels", Type::Integer, "N",
           "From 1 to 10 mip levels, the first included; tiles grow to allow them", "what suits the tile"},
          {"mode", Type::Text, choiceOf(kDrawModeNames), "The way of drawing that the glue starts in",
           "parallax, or what the atlas was fitted to"},
          {"alpha", Type::Text, choiceOf(kAlphaDrawingNames), "How partial coverage is drawn", "blend"},
          {"alpha-cutoff", Type::Number, "ALPHA",
           "Test alpha at this cut-off, whose area every level then holds", "0.5"},
          {"soft-alpha", Type::Flag, "", "Leave alpha as it was baked, for a material of your own"},
          {"pack-depth", Type::Flag, "", "Put depth in the normal map's alpha"},
          {"card-vertices", Type::Integer, "N", "Corners of the card's outline, from 3 to 16", "8"},
          {"near-mesh", Type::File, "MODEL",
           "Also write NAME.near.glb: this model, prepared to match the impostor at the switch"},
          {"root", Type::File, "DIR", "Read no part of that model from outside this folder"},
          {"overwrite", Type::Flag, "", "Replace a NAME.json, scene or material that no export wrote"},
      }};
  return group;
}

ExportTask parseExportTask(const OptionValues& values, const Path& bake, const Path& folder) {
  if (!values.text("near-mesh")) values.refuse({"root"}, "--near-mesh");
  return {bake,
          folder,
          parseExportSettings(values, bake),
          values.flag("overwrite"),
          values.text("near-mesh"),
          values.text("root")};
}

}  // namespace impostor
