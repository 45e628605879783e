#include "base/text.h"
#include "import/fbx/geometry.h"
#include "import/fbx/materials.h"
#include "import/readers.h"
#include "import/source/plain_text.h"

namespace impostor::fbx {
namespace {

Pose chosenPose(const Document& document, SceneBuilder& builder) {
  const std::optional<int> animation = chooseAnimation(animationsOf(document), builder);
  return animation ? Pose(document, *animation, builder.options().time) : Pose();
}

class SceneReader {
 public:
  SceneReader(const Document& document, SceneBuilder& builder)
      : document_(document),
        builder_(builder),
        pose_(chosenPose(document, builder)),
        nodes_(placeNodes(document, pose_)),
        textures_(document, builder.files()) {
    for (const PlacedNode& node : nodes_) nodesToWorld_[node.model] = node.toWorld;
  }

  void read() {
    scene_.readMesh = [&](int mesh) { return readMesh(mesh); };
    for (const PlacedNode& node : nodes_) {
      SourceNode& source = scene_.nodes.emplace_back(node.source);
      for (const Object* geometry : node.model->inputsOf("Geometry"))
        source.meshes.push_back(useOf(*geometry, node));
    }
    addSourceScene(scene_, builder_);
  }

 private:
  MeshUse useOf(const Object& geometry, const PlacedNode& node) {
    const auto [entry, isNew] = numberOfMesh_.try_emplace(&geometry, static_cast<int>(meshes_.size()));
    if (isNew) meshes_.emplace_back(&geometry, &node);
    MeshUse use{entry->second, {}, node.toWorld * node.geometryToNode};
    for (const Object* material : node.model->inputsOf("Material"))
      use.materials.push_back(numberOf(*material));
    for (const Object* texture : node.model->inputsOf("Texture")) {
      builder_.warnings().add(
          code::kNotBaked,
          fmt::format("the texture {} is linked to node {} and not to a material, so it is left out",
                      inQuotes(texture->name), inQuotes(node.model->name)),
          "link it to the material's colour, and export the model again");
    }
    const std::vector<const Object*> skins = geometry.inputsOf("Deformer", "Skin");
    if (skins.empty()) return use;
    // It is bound as its first node has it. Any other node shows that pose, in its own place.
    const PlacedNode& first = *meshes_[use.mesh].second;
    use.skin = [&, skin = skins[0]](size_t points) {
      Skin posed = readSkin(*skin, points, first, nodesToWorld_);
      if (&node == &first) return posed;
      const glm::dmat4 move =
          node.toWorld * node.geometryToNode * glm::inverse(first.toWorld * first.geometryToNode);
      for (glm::dmat4& joint : posed.joints) joint = move * joint;
      return posed;
    };
    return use;
  }

  int numberOf(const Object& material) {
    const auto [entry, isNew] =
        numberOfMaterial_.try_emplace(&material, static_cast<int>(scene_.materials.size()));
    if (isNew) scene_.materials.push_back(readMaterial(material, document_.exporter(), textures_));
    return entry->second;
  }

  PolygonMesh readMesh(int number) {
    const auto& [geometry, firstNode] = meshes_[number];
    const std::string name = "the mesh of node " + inQuotes(firstNode->model->name);
    if (geometry->subtype != "Mesh") {
      // Curves are guides and controls, which no engine draws.
      if (geometry->subtype != "Line" && geometry->subtype != "NurbsCurve") {
        builder_.warnings().add(code::kPrimitiveSkipped,
                                fmt::format("{} is {}, and is skipped", name, inQuotes(geometry->subtype)),
                                "convert it to polygons");
      }
      return {};
    }
    if (builder_.options().animation && !geometry->inputsOf("Deformer", "VertexCacheDeformer").empty())
      builder_.warnings().add(code::kNotBaked, name + " has a vertex cache, which is not played",
                              "export the frame by itself");
    PolygonMesh mesh = readGeometry(*geometry, name, builder_.warnings());
    applyBlendShapes(*geometry, pose_, mesh);
    return mesh;
  }

  const Document& document_;
  SceneBuilder& builder_;
  Pose pose_;
  std::vector<PlacedNode> nodes_;
  std::map<const Object*, glm::dmat4> nodesToWorld_;
  TextureReader textures_;
  SourceScene scene_;
  std::vector<std::pair<const Object*, const PlacedNode*>> meshes_;  // Each with its first node.
  std::map<const Object*, int> numberOfMesh_;
  std::map<const Object*, int> numberOfMaterial_;
};

}  // namespace
}  // namespace impostor::fbx

void impostor::readFbx(ByteSpan file, SceneBuilder& builder) {
  const bool isBinary = asText(file).starts_with(fbx::kBinaryMagic);
  const std::string_view text = isBinary ? "" : withoutPadding(decodedText(file, builder.files()));
  const fbx::Document& document = builder.files().once(
      "fbx", [&] { return fbx::Document(isBinary ? fbx::parseBinary(file) : fbx::parseText(text)); });
  fbx::SceneReader(document, builder).read();
}
