#include "options/export_options.h"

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
void settleFormat(ExportSettings& settings, const OptionValues& given) {
  const std::vector<Container> containers = containersFor(settings.target);
  Container& container = settings.container;
  Codec& codec = settings.runtime.codec;
  const auto holding = std::ranges::find_if(
      containers, [&](Container each) { return given.contains("codec") && holdsCodec(each, codec); });
  if (!given.contains("container")) container = holding == containers.end() ? containers[0] : *holding;
  if (std::ranges::count(containers, container) == 0) {
    throw invalidOption(
        "container", kContainerNames(container),
        fmt::format("--container {} with --for {}{}", eitherOf(containers, kContainerNames),
                    kTargetNames(settings.target),
                    container == Container::Png ? "; --codec none is as lossless as png" : ""));
  }
  if (!given.contains("codec")) codec = codecsFor(container)[0];
  if (!holdsCodec(container, codec)) {
    throw invalidOption("codec", kCodecNames(codec),
                        fmt::format("--codec {} with the {} container{}",
                                    eitherOf(codecsFor(container), kCodecNames), kContainerNames(container),
                                    holding == containers.end()
                                        ? ""
                                        : fmt::format(", or --container {}", kContainerNames(*holding))));
  }
  // Whatever reads a generic export may have no decoder.
  if (!given.contains("supercompression") && container == Container::Ktx2 &&
      settings.target != Target::Generic)
    settings.supercompression = Supercompression::Zstd;
  if (container != Container::Ktx2 && settings.supercompression != Supercompression::None) {
    throw invalidOption("supercompression", kSupercompressionNames(settings.supercompression),
                        fmt::format("--supercompression none with the {} container, since only ktx2 has any",
                                    kContainerNames(container)));
  }
  if (settings.target == Target::Godot3) settings.runtime.plainDepth = GpuFormat::R8G8B8A8;
  if (container == Container::Png) settings.runtime.plainDepth = GpuFormat::R16;
  if (container == Container::Ktx) settings.runtime.astcDepth = GpuFormat::Astc;  // Unity reads no R8.
  settings.runtime.wholeChain = needsPlainFiles(settings.target);
}

void settleAlpha(ExportTask& task, const OptionValues& given) {
  AlphaDrawing& alpha = task.settings.runtime.alpha;
  const bool hasCutoff = given.contains("alpha-cutoff");
  if (!given.contains("alpha")) {
    if (hasCutoff || !usesOurShader(task.settings.target)) alpha = AlphaDrawing::Test;
    if (task.keepsBakedAlpha) alpha = AlphaDrawing::AsBaked;
  }
  if (hasCutoff && (alpha != AlphaDrawing::Test || task.keepsBakedAlpha))
    throw usageError("--alpha-cutoff applies only with --alpha test, and so without --soft-alpha",
                     "leave it out");
}

uint64_t parseBudget(const std::string& given) {
  const std::map<std::string, double, std::less<>> units{{"", 1},         {"b", 1},       {"kb", 1e3},
                                                         {"mb", 1e6},     {"gb", 1e9},    {"kib", 0x1p10},
                                                         {"mib", 0x1p20}, {"gib", 0x1p30}};
  const std::string text = lowerCase(given);
  const size_t end = std::min(text.find_first_not_of("0123456789."), text.size());
  const auto unit = units.find(trimmed(std::string_view(text).substr(end)));
  const double bytes =
      unit == units.end() ? 0 : unit->second * parseNumber<double>(text.substr(0, end)).value_or(0);
  if (bytes < 1 || bytes > 1e15) throw expected("a size such as 16MB, 16MiB or 16000000");
  return static_cast<uint64_t>(bytes + 1e-3);
}

Binding nearSize(std::optional<int>& pixels) {
  static constexpr int kMost = 65536;
  const auto parse = [](const std::string& text) {
    if (text == "full") return kFullNearSize;
    const int size = parseNumber<int>(text).value_or(0);
    if (size < 1 || size > kMost)
      throw expected(fmt::format("a number of pixels from 1 to {}, or full", kMost));
    return size;
  };
  return bindMember(pixels, {ValueType::Text, "PX"}, parse,
                    [](int size) { return size == kFullNearSize ? "full" : fmt::to_string(size); });
}

Target parsePackTarget(const std::string& text) {
  const std::optional<Target> target = kTargetNames.find(text);
  if (target && usesOurShader(*target) && target != Target::Godot3) return *target;
  throw expected(
      "generic, threejs, godot4, unity-urp or bevy; for another, give the jobs exports, and run batch");
}

}  // namespace

OptionGroup exportOptions(ExportTask& task) {
  ExportSettings& settings = task.settings;
  RuntimeSettings& runtime = settings.runtime;
  const Condition ourShader{[&] { return usesOurShader(settings.target); },
                            "a target that is neither gltf nor compat-"};
  const Condition testable{
      [&] { return settings.target != Target::Gltf && settings.target != Target::CompatImp; },
      "a target other than gltf, which fits its own, and compat-imp, whose alpha is a distance field"};
  const Condition untested{[&] { return settings.target != Target::Gltf && !runtime.testsAlpha(); },
                           "a target other than gltf, and an --alpha other than test"};
  const Condition nearMesh{[&] { return task.nearModel.has_value(); }, "--near-mesh"};
  return {
      "Export",
      {{"for", oneOf(settings.target, kTargetNames),
        "The engine; gltf for crossed cards in any viewer; compat- for another project's shader"},
       {"container",
        oneOf(settings.container, kContainerNames),
        "The textures' file type",
        {},
        "what suits the target"},
       {"codec", oneOf(runtime.codec, kCodecNames), "Their compression", {}, "bc; png: none"},
       {"supercompression",
        oneOf(settings.supercompression, kSupercompressionNames),
        "Lossless compression of KTX2 files, for a smaller download",
        {},
        "zstd for threejs and bevy"},
       {"name",
        words(settings.name, "NAME"),
        "Files are NAME.json, NAME.diffuse.ktx2 and so on",
        {},
        "the manifest's"},
       {"levels", integer(runtime.levels, "N", 1, 10),
        "From 1 to 10 mip levels, the first included; tiles grow to allow them", ourShader,
        "what suits the tile"},
       {"far-mips", flag(runtime.addsFarMips),
        "Go on halving tiles down to about 16 texels, which keeps a forest smooth under 16 pixels a tree",
        Condition{[&] { return usesOurShader(settings.target) && !runtime.levels; },
                  "a target that is neither gltf nor compat-, and no --levels"},
        "off; on in a level, and in a pack with a budget"},
       {"mode", oneOf(runtime.mode, kDrawModeNames), "How the shader combines views", ourShader,
        "parallax, or what the atlas was fitted to"},
       {"alpha", oneOf(runtime.alpha, kAlphaDrawingNames), "How partial coverage is drawn", ourShader},
       {"alpha-cutoff", number(runtime.alphaCutoff, "ALPHA", 0.01, 0.99),
        "Use an alpha test with this cut-off, and keep the true area under it at every mip level", testable},
       {"soft-alpha", flag(task.keepsBakedAlpha), "Leave alpha as it was baked, for a material of your own",
        untested},
       {"pack-depth", flag(runtime.packsDepth), "Put depth in the normal map's alpha", ourShader},
       {"card-vertices", integer(runtime.cardVertices, "N", 3, 16),
        "Corners of the card's outline, from 3 to 16", ourShader},
       {"near-mesh", path(task.nearModel, "MODEL"),
        "Also write NAME.near.glb: this model, prepared to match the impostor at the switch", ourShader},
       {"near-size", nearSize(settings.nearSize),
        "The size on screen up to which a near mesh's textures stay sharp, or full to reduce none", nearMesh,
        "4 times the switch, and at least 256"},
       {"root", path(task.root, "DIR"), "Read no part of that model from outside this folder", nearMesh},
       {"overwrite", flag(task.overwrites), "Replace a NAME.json, scene or material that no export wrote"}}};
}

OptionGroup packOptions(PackTask& task) {
  OptionGroup group{
      "Pack",
      {{"budget",
        bindMember(task.budget, {ValueType::Text, "SIZE"}, parseBudget,
                   [](uint64_t bytes) { return fmt::to_string(bytes); }),
        "GPU memory for all textures, such as 16MB, to share by measured gain",
        {},
        "none: each job is baked as it says"},
       {"near-meshes", flag(task.writesNearMeshes), "Also write NAME.ASSET.near.glb for each asset"},
       {"for",
        bindMember(task.settings.target, {ValueType::Text, "generic|threejs|godot4|unity-urp|bevy"},
                   parsePackTarget, kTargetNames),
        "The engine"}}};
  for (Option& option : exportOptions(task).options) {
    if (option.key == "name") option.byDefault = "the source's, else pack";
    if (option.key == "near-size") option.condition = {[&] { return task.writesNearMeshes; }, "near meshes"};
    if (option.key != "for" && option.key != "near-mesh" && option.key != "root")
      group.options.push_back(std::move(option));
  }
  return group;
}

std::string spellExportSettings(const ExportSettings& settings) {
  ExportTask task;
  const OptionGroups rows{exportOptions(task)};
  task.settings = settings;
  task.nearModel.emplace();  // So that the rows of a near mesh apply.
  task.keepsBakedAlpha = settings.runtime.alpha == AlphaDrawing::AsBaked;
  if (task.keepsBakedAlpha) task.settings.runtime.alpha = RuntimeSettings().alpha;
  return Json(spellOptions(rows)).dump();
}

void settleExport(ExportTask& task, const OptionValues& given, const Path& source, const Path& folder) {
  task.bake = source;
  task.folder = folder;
  settleFormat(task.settings, given);
  settleAlpha(task, given);
  std::string& name = task.settings.name;
  if (!given.contains("name")) name = textOf(source.stem());
  if (name.empty() || name.find_first_of("/\\") != std::string::npos || printable(name) != name ||
      !isUtf8(name))
    throw usageError(inQuotes(name) + " cannot start a file's name",
                     "give a --name in UTF-8, with no slash or control character");
}

}  // namespace impostor
