#include "base/text.h"
#include "cli/command.h"
#include "cli/report.h"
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
  call.report["bounds"] = {{"min", toJson(bounds.min)},
                           {"max", toJson(bounds.max)},
                           {"center", toJson(bounds.sphere.center)},
                           {"radius", bounds.sphere.radius}};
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

void showNodes(const std::vector<Contents::Node>& nodes, const Invocation& call) {
  OrderedJson& list = call.report["nodes"] = OrderedJson::array();
  call.console.result("nodes:");
  for (const Contents::Node& node : nodes) {
    list.push_back(
        {{"index", node.index}, {"name", node.name}, {"depth", node.depth}, {"triangles", node.triangles}});
    call.console.result(fmt::format("  {:{}}{} {}: {} triangles", "", 2 * std::min(node.depth, 32),
                                    node.index, inQuotes(node.name), node.triangles));
  }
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

void runInspectCommand(const Invocation& call) {
  ThreadPool pool(call.threads());
  const Model model = importModel(call.arguments[0], parseImportOptions(call.options), pool, call.warnings);
  showSize(model, call);
  showNames("scenes", model.contents.scenes, call);
  showNames("variants", model.contents.variants, call);
  showNames("animations", model.contents.animations, call);
  showNodes(model.contents.nodes, call);
  showMaterials(model.scene, call);
  call.report["inputs"] = toJson(model.files);
  call.console.result("files read:");
  for (const HashedFile& file : model.files) call.console.result("  " + file.path.string());
  enforceStrict(call.options.flag("strict"), call.warnings);
}

}  // namespace

Command inspectCommand() {
  return {"inspect",
          "Show what the baker sees in a model, and what looks wrong in it",
          {{"MODEL", "A .gltf, .glb or .obj file"}},
          {{"Run", {jobsOption(), jsonOption()}}, modelOptions()},
          {"impostor inspect pack.glb", "impostor inspect pack.glb --node Oak --strict --json"},
          runInspectCommand};
}

}  // namespace impostor
