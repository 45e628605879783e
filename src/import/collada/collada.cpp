#include "base/limits.h"
#include "base/text.h"
#include "import/collada/geometry.h"
#include "import/collada/materials.h"
#include "import/collada/pose.h"
#include "import/readers.h"
#include "import/source/plain_text.h"

namespace impostor::collada {
namespace {

glm::dmat4 toMetresAndYUp(Element asset) {
  std::string unit = asset.child("unit").attribute("meter").value();
  std::ranges::replace(unit, ',', '.');
  const double metres = parsePrinted(trimmed(unit)).value_or(1);
  const std::string_view up = trimmed(asset.child_value("up_axis"));
  glm::dmat3 turn(1);
  if (up == "Z_UP") turn = {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}};
  if (up == "X_UP") turn = {{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}};
  return {turn * (metres > 0 ? metres : 1)};
}

bool isHidden(Element node) {
  for (const Element technique : node.child("extra").children("technique")) {
    if (numberIn(technique.child("visibility"), 1) == 0) return true;
  }
  return false;
}

class SceneReader {
 public:
  SceneReader(const Document& document, SceneBuilder& builder)
      : document_(document),
        builder_(builder),
        pose_(document, builder),
        toMetres_(toMetresAndYUp(document.root().child("asset"))) {}

  void read() {
    for (const Element image : document_.root().child("library_images").children("image")) {
      if (const std::string file = fileOf(image); !file.empty())
        builder_.files().mentionTexture(file, builder_.files().modelFolder());
    }
    const Element use = document_.root().child("scene").child("instance_visual_scene");
    const Element top = use ? document_.follow(use, "url", "visual_scene")
                            : document_.root().child("library_visual_scenes").child("visual_scene");
    for (const Element node : prototypeOf(top, 0).children) addNode(node, toMetres_, 0);
    scene_.readMesh = [&](int mesh) { return readMesh(meshes_[mesh]); };
    addSourceScene(scene_, builder_);
  }

 private:
  using Joints = std::map<std::string_view, Element>;

  // What every use of a node shares.
  struct Prototype {
    glm::dmat4 local{1};
    bool isHidden = false;
    std::vector<Element> children;
    std::vector<MeshUse> meshes;
    uint64_t nodes = 0;  // With its descendants. 0 while they are being read.
    uint64_t instances = 0;
    int levels = 0;
  };

  // A small file can use nodes within nodes to describe an enormous scene, so they are counted first.
  const Prototype& prototypeOf(Element node, int depth) {
    const auto [entry, isNew] = prototypes_.try_emplace(node);
    Prototype& own = entry->second;
    if (!isNew && own.nodes == 0)
      throw badModel(fmt::format("node {} holds itself", inQuotes(nameOf(node))), code::kBadHierarchy);
    limit::kNodeDepth.check(depth + own.levels);
    if (!isNew) return own;
    own.local = pose_.localTransformOf(node);
    own.isHidden = isHidden(node);
    for (const Element child : node.children()) {
      const std::string_view kind = child.name();
      if (kind == "node") own.children.push_back(child);
      if (kind == "instance_node") own.children.push_back(document_.follow(child, "url", "node"));
      if (kind == "instance_geometry" || kind == "instance_controller") own.meshes.push_back(useOf(child));
    }
    uint64_t nodes = 1;
    for (const MeshUse& use : own.meshes) own.instances += std::max<size_t>(use.materials.size(), 1);
    for (const Element child : own.children) {
      const Prototype& below = prototypeOf(child, depth + 1);
      limit::kNodes.check(nodes += below.nodes);
      limit::kInstances.check(own.instances += below.instances);
      own.levels = std::max(own.levels, below.levels + 1);
    }
    own.nodes = nodes;
    return own;
  }

  void addNode(Element node, const glm::dmat4& parentToWorld, int depth) {
    const Prototype& prototype = prototypes_.at(node);
    const glm::dmat4 toWorld = parentToWorld * prototype.local;
    firstToWorld_.try_emplace(node, toWorld);
    scene_.nodes.push_back({std::string(nameOf(node)), depth, toWorld * glm::inverse(toMetres_),
                            prototype.isHidden, false, prototype.meshes});
    for (MeshUse& use : scene_.nodes.back().meshes) use.toWorld = toWorld;
    for (const Element child : prototype.children) addNode(child, toWorld, depth + 1);
  }

  // A mesh is a geometry, or a morph of one. A skin may deform either.
  MeshUse useOf(Element instance) {
    MeshUse use;
    const bool isPlain = instance.name() == std::string_view("instance_geometry");
    Element mesh = document_.follow(instance, "url", isPlain ? "geometry" : "controller");
    if (const Element skin = mesh.child("skin")) {
      const Element morph = document_.find("controller", skin.attribute("source").value());
      mesh = morph.child("morph") ? morph : document_.follow(skin, "source", "geometry");
      use.skin = [this, skin, instance](size_t /*points*/) { return skinOf(skin, instance); };
    }
    const auto [entry, isNew] = numberOfMesh_.try_emplace(mesh, static_cast<int>(meshes_.size()));
    if (isNew) meshes_.push_back(mesh);
    use.mesh = entry->second;
    std::map<std::string_view, Element> bound;
    for (const Element binding :
         instance.child("bind_material").child("technique_common").children("instance_material"))
      bound.try_emplace(binding.attribute("symbol").value(), binding);
    for (const Element primitive : primitivesOf(geometryOf(mesh))) {
      const std::string_view symbol = primitive.attribute("material").value();
      // Exporters misspell the symbol of an only material, or bind none and use its id.
      const auto binding = bound.size() == 1 && !symbol.empty() ? bound.begin() : bound.find(symbol);
      use.materials.push_back(materialOf(binding == bound.end() ? Element() : binding->second, symbol));
    }
    return use;
  }

  [[nodiscard]] Element geometryOf(Element mesh) const {
    return mesh.child("morph") ? document_.follow(mesh.child("morph"), "source", "geometry") : mesh;
  }

  // -1 for none.
  int materialOf(Element binding, std::string_view symbol) {
    const Element material =
        document_.find("material", binding ? binding.attribute("target").value() : symbol);
    if (!material && binding) {
      builder_.warnings().add(code::kNoMaterialLibrary,
                              fmt::format("the material {} is not in the file, so it is white",
                                          inQuotes(binding.attribute("target").value())),
                              "export the model again, with its materials");
    }
    if (!material) return -1;
    UvBindings sets;
    for (const Element input : binding.children("bind_vertex_input"))
      sets.try_emplace(input.attribute("semantic").value(),
                       std::to_string(input.attribute("input_set").as_int()));
    const auto [entry, isNew] =
        numberOfMaterial_.try_emplace({material, sets}, static_cast<int>(scene_.materials.size()));
    if (isNew) scene_.materials.push_back(readMaterial(document_, material, sets));
    return entry->second;
  }

  // The nodes of the scene at or under `top`, by their sids, ids and names.
  const Joints& jointsUnder(Element top) {
    const auto [entry, isNew] = joints_.try_emplace(top);
    Joints& joints = entry->second;
    const auto add = [&](Element node) {
      for (const char* key : {"sid", "id", "name"}) {
        if (firstToWorld_.contains(node)) joints.try_emplace(node.attribute(key).value(), node);
      }
    };
    if (isNew) {
      add(top);
      forEachDescendant(top, add);
    }
    return joints;
  }

  // A joint is looked for under the skeletons that the instance names, and then anywhere.
  Skin skinOf(Element skin, Element instance) {
    std::vector<Element> tops;
    for (const Element skeleton : instance.children("skeleton"))
      tops.push_back(document_.find("node", skeleton.child_value()));
    tops.push_back(document_.root().child("library_visual_scenes"));
    return readSkin(document_, skin, [&](std::string_view name) -> std::optional<glm::dmat4> {
      for (const Element top : tops) {
        const Joints& joints = jointsUnder(top);
        if (const auto joint = joints.find(name); joint != joints.end())
          return firstToWorld_.at(joint->second);
      }
      return std::nullopt;
    });
  }

  [[nodiscard]] PolygonMesh readMesh(Element mesh) const {
    PolygonMesh result = readGeometry(document_, geometryOf(mesh));
    if (const Element morph = mesh.child("morph")) applyMorph(document_, morph, result);
    return result;
  }

  const Document& document_;
  SceneBuilder& builder_;
  Pose pose_;
  glm::dmat4 toMetres_;
  SourceScene scene_;
  std::map<Element, Prototype> prototypes_;
  std::map<Element, glm::dmat4> firstToWorld_;
  std::map<Element, Joints> joints_;
  std::vector<Element> meshes_;
  std::map<Element, int> numberOfMesh_;
  std::map<std::pair<Element, UvBindings>, int> numberOfMaterial_;
};

}  // namespace
}  // namespace impostor::collada

void impostor::readCollada(ByteSpan file, SceneBuilder& builder) {
  const std::string_view text = withoutPadding(decodedText(file, builder.files()));
  const collada::Document& document =
      builder.files().once("collada", [&] { return collada::Document(text); });
  collada::SceneReader(document, builder).read();
}
