#include "base/text.h"
#include "cli/job_list_writer.h"
#include "cli/job_sources.h"
#include "cli/report.h"
#include "import/model_assets.h"
#include "import/needed_finish.h"
#include "scene/extent.h"

namespace impostor {
namespace {

std::string describe(glm::dvec3 point) {
  return fmt::format("({:.6g}, {:.6g}, {:.6g})", point.x + 0, point.y + 0, point.z + 0);
}

void showSize(const Model& model, const Invocation& call) {
  const Bounds& bounds = model.bounds;
  const glm::dvec3 foot = footOf(model.scene, bounds);
  call.report["triangles"] = model.scene.triangleCount;
  call.report["instances"] = model.scene.instances.size();
  call.report["bounds"] = toJson(bounds);
  call.report["base"] = toJson(foot);
  call.console.result(fmt::format("triangles: {}, in {} mesh instances", model.scene.triangleCount,
                                  model.scene.instances.size()));
  call.console.result(fmt::format("bounds: {} to {}, radius {:.6g}", describe(bounds.min),
                                  describe(bounds.max), bounds.sphere.radius));
  call.console.result("base: " + describe(foot));
}

void showNames(const char* title, const std::vector<std::string>& names, const Invocation& call) {
  call.report[title] = names;
  if (!names.empty()) call.console.result(fmt::format("{}:", title));
  for (size_t index = 0; index < names.size(); ++index)
    call.console.result(fmt::format("  {} {}", index, inQuotes(names[index])));
}

void showAnimations(const Contents& contents, const Invocation& call) {
  call.report["animations"] = contents.animations;
  OrderedJson& lengths = call.report["animationSeconds"] = OrderedJson::array();
  if (!contents.animations.empty()) call.console.result("animations:");
  for (size_t index = 0; const std::optional<glm::dvec2>& span : contents.animationSpans) {
    const std::optional<double> seconds = span ? std::optional(span->y) : std::nullopt;
    lengths.push_back(seconds ? OrderedJson(*seconds) : OrderedJson());
    call.console.result(fmt::format("  {} {}: {}", index, inQuotes(contents.animations[index]),
                                    seconds ? fmt::format("{:.4g} s", *seconds) : "damaged"));
    ++index;
  }
}

void showNodes(const Model& model, const Invocation& call, ThreadPool& pool) {
  const std::vector<Box> boxes = boxesOfNodes(model, pool);
  OrderedJson& list = call.report["nodes"] = OrderedJson::array();
  call.console.result("nodes:");
  for (const Contents::Node& node : model.contents.nodes) {
    const glm::dvec3 size = glm::max(boxes[list.size()].size(), 0.0);
    list.push_back({{"index", node.index},
                    {"name", node.name},
                    {"depth", node.depth},
                    {"triangles", node.triangles},
                    {"size", toJson(size)}});
    call.console.result(fmt::format("  {:{}}{} {}: {} triangles, {:.4g} x {:.4g} x {:.4g}", "",
                                    2 * std::min(node.depth, 32), node.index, inQuotes(node.name),
                                    node.triangles, size.x, size.y, size.z));
  }
  constexpr Names<Contents::LeftOut::Reason, 4> kReasons{
      {"a lower level of detail", "a collision shape", "hidden", "ground"}};
  call.report["leftOut"] = toJson(model.contents.leftOut);
  if (!model.contents.leftOut.empty()) call.console.result("left out:");
  for (const Contents::LeftOut& node : model.contents.leftOut)
    call.console.result(fmt::format("  {} {}: {}", node.index, inQuotes(node.name), kReasons(node.reason)));
}

void showMaterials(const Scene& scene, const Invocation& call) {
  std::vector<uint64_t> triangles(scene.materials.size());
  for (const Instance& instance : scene.instances)
    triangles[scene.meshOf(instance).material] += scene.meshOf(instance).triangles.size();
  OrderedJson& list = call.report["materials"] = OrderedJson::array();
  call.console.result("materials:");
  for (const Material& material : scene.materials) {
    OrderedJson entry{{"name", material.name},
                      {"triangles", triangles[list.size()]},
                      {"alphaMode", kAlphaModeNames(material.alphaMode)},
                      {"doubleSided", material.doubleSided},
                      {"textures", OrderedJson::object()}};
    std::string line = fmt::format("  {}: {} triangles, {}", inQuotes(material.name), triangles[list.size()],
                                   kAlphaModeNames(material.alphaMode));
    if (material.alphaMode == AlphaMode::Mask) {
      entry["alphaCutoff"] = material.alphaCutoff;
      line += fmt::format(" at {:.3g}", material.alphaCutoff);
    }
    line += material.doubleSided ? ", double-sided" : ", single-sided";
    const float roughness = material.isGlossiness ? 1 - material.roughness : material.roughness;
    entry.update({{"opacity", material.baseColor.a},
                  {"roughness", roughness},
                  {"metalness", material.metalness},
                  {"emission", toJson(material.emission)},
                  {"unlit", material.isUnlit}});
    if (material.alphaMode == AlphaMode::Blend) line += fmt::format(", opacity {:.3g}", material.baseColor.a);
    if (material.isUnlit) line += ", unlit";
    if (!material.isUnlit && !material.textures[Slot::Roughness])
      line += fmt::format(", roughness {:.3g}", roughness);
    if (material.metalness > 0 && !material.textures[Slot::Metalness])
      line += fmt::format(", metalness {:.3g}", material.metalness);
    if (material.emission != glm::vec3(0)) line += ", emission " + describe(material.emission);
    for (const Slot slot : kAllSlots) {
      if (!material.textures[slot]) continue;
      const glm::ivec2 size = scene.images[material.textures[slot].image].size;
      entry["textures"][std::string(kSlotNames(slot))] = {size.x, size.y};
      line += fmt::format(", {} {}x{}", kSlotNames(slot), size.x, size.y);
    }
    list.push_back(entry);
    call.console.result(line);
  }
}

void showDefaultMaps(const Scene& scene, const Invocation& call) {
  const NeededFinish needed = neededFinishOf(scene);
  std::vector<std::string_view> names;
  for (const Map map : kAllMaps) {
    if (map == Map::Diffuse || map == Map::Normal || map == Map::Depth || needed.maps[map])
      names.push_back(kMapNames(map));
  }
  call.report["maps"] = names;
  call.console.result(fmt::format("maps of a default bake: {}", fmt::join(names, ", ")));
}

struct InspectOptions {
  ImportOptions model;
  bool strict = false;
  bool printsJobList = false;
};

// A model that cannot be read still gets its job, so that the rest of a folder is listed.
void printJobList(const InspectOptions& own, const Invocation& call, ThreadPool& pool) {
  const std::vector<FoundModel> models = modelsOf(call);
  const bool isAlone = models[0].path == sourceOf(call);
  JobListWriter writer(own.model);
  std::vector<Path> broken;
  std::optional<Exit> status;
  for (size_t done = 0; const FoundModel& found : models) {
    try {
      const Model model = importModel(found.path, own.model, pool, call.warnings);
      if (isAlone || (!found.instances && assetsStandApart(model, pool))) {
        writer.addEachAsset(found, model, isAlone ? "" : found.name + "-");
      } else {
        writer.addWhole(found);
      }
    } catch (const Error& error) {
      if (isAlone) throw;
      call.console.fail(error.diagnostic);
      broken.push_back(found.path);
      status = status.value_or(error.diagnostic.code.exit);
      writer.addWhole(found);
    }
    ++done;
    call.console.progress(fmt::format("reading {}/{}", done, models.size()), done, models.size());
  }
  // Between the assets of a pack there is meant to be room.
  std::erase_if(call.warnings,
                [](const Diagnostic& each) { return each.code.name == code::kStrayPart.name; });
  call.report.update(writer.list());
  call.console.clearProgress();
  if (!call.console.wantsJson()) writeStandardOutput(formatJson(writer.list()));
  if (status)
    throw Error({code::kBatchFailed.name, *status}, "the list has jobs that will fail: " + someOf(broken),
                "fix those models, or take their jobs out");
  enforceStrict(own.strict, call.warnings);
}

void runInspectCommand(InspectOptions& own, const Invocation& call) {
  ThreadPool pool = call.startThreads();
  ImportOptions& options = own.model;
  MapChoice::automatic().chooseTextures(options);
  options.measuresAnimations = true;
  if (own.printsJobList) return printJobList(own, call, pool);
  if (call.arguments.size() > 1 || os::kindOf(call.arguments[0]) == os::Kind::Folder)
    throw usageError("inspect shows one model at a time",
                     "name one file, or add --job-list to check and list them all");
  const Model model = importModel(call.arguments[0], options, pool, call.warnings);
  showSize(model, call);
  showNames("scenes", model.contents.scenes, call);
  showNames("variants", model.contents.variants, call);
  showAnimations(model.contents, call);
  showNodes(model, call, pool);
  showMaterials(model.scene, call);
  showDefaultMaps(model.scene, call);
  call.report["inputs"] = toJson(model.files);
  call.console.result("files read:");
  for (const HashedFile& file : model.files) call.console.result("  " + textOf(file.path));
  enforceStrict(own.strict, call.warnings);
}

}  // namespace

Command inspectCommand(RunOptions& run) {
  const auto own = std::make_shared<InspectOptions>();
  return {"inspect",
          "Show what the baker sees in a model, and what looks wrong in it",
          {{"MODEL", "A glTF, FBX, OBJ, COLLADA, PLY or STL file; with --job-list, also several, or folders",
            true}},
          {run.rows({{"job-list", flag(own->printsJobList),
                      "Print a job list instead, with a job for each asset"}},
                    {"jobs", "json"}),
           modelOptions(own->model, own->strict)},
          {"impostor inspect pack.glb", "impostor inspect pack.glb --node Oak --strict --json",
           "impostor inspect models --job-list > jobs.json"},
          [own](const Invocation& call) { runInspectCommand(*own, call); }};
}

}  // namespace impostor
