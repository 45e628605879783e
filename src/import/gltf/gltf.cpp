#include "import/readers.h"

#include <set>

#include "base/json.h"
#include "base/limits.h"
#include "base/text.h"
#include "import/gltf/container.h"
#include "import/gltf/deform.h"
#include "import/gltf/hierarchy.h"
#include "import/gltf/keep.h"
#include "import/gltf/materials.h"

namespace impostor::gltf {
namespace {

Pose chosenPose(Document& document, const ImportOptions& options) {
  Pose pose = restPose(document.model());
  if (options.animation) {
    animate(document, choose(*options.animation, namesOf(document.model().animations), "animation"),
            options.time, pose);
  }
  return pose;
}

class SceneReader {
 public:
  SceneReader(ByteSpan file, SceneBuilder& builder)
      : builder_(builder),
        document_(file, builder.files()),
        model_(document_.model()),
        pose_(chosenPose(document_, builder.options())),
        hierarchy_(readHierarchy(document_, pose_, builder)),
        materials_(document_, builder) {}

  void read() {
    listNodesWithinLimits();
    if (builder_.options().keepsAll)
      keepScene(document_, hierarchy_.scene, hierarchy_.selected, builder_.kept());
    for (int place = 0; const SelectedNode& node : hierarchy_.selected) {
      if (node.showsMesh) addNode(node.index, place);
      ++place;
    }
    if (builder_.options().measuresAnimations) {
      for (const tinygltf::Animation& animation : model_.animations)
        builder_.contents().animationSpans.push_back(spanOf(animation));
    }
  }

 private:
  // Nodes with the same shape share their meshes: the glTF mesh, the node if it is skinned, and morph
  // weights.
  using Shape = std::tuple<int, int, std::vector<double>>;

  // Nothing if its keyframes cannot be read, which is a fault only for a bake that plays it.
  std::optional<glm::dvec2> spanOf(const tinygltf::Animation& animation) {
    glm::dvec2 span(std::numeric_limits<double>::infinity(), 0);
    try {
      for (const tinygltf::AnimationSampler& sampler : animation.samplers) {
        const Accessor& times = document_.accessor(sampler.input, 1, 1);
        if (times.count() > 0)
          span = {std::min(span[0], times.scalarAt(0)), std::max(span[1], times.scalarAt(times.count() - 1))};
      }
    } catch (const Error&) {
      return std::nullopt;
    }
    return glm::dvec2(std::clamp(span[0], 0.0, span[1]), span[1]);
  }

  [[nodiscard]] Shape shapeOf(int node) const {
    return {model_.nodes[node].mesh, model_.nodes[node].skin < 0 ? -1 : node, pose_[node].weights};
  }

  // A small file can describe an enormous scene, so everything is counted before anything is read.
  void listNodesWithinLimits() {
    std::vector<uint64_t> trianglesOfMesh;
    for (const tinygltf::Mesh& mesh : model_.meshes) {
      uint64_t& sum = trianglesOfMesh.emplace_back();
      for (const tinygltf::Primitive& primitive : mesh.primitives)
        sum += declaredTriangles(model_, primitive);
    }
    std::set<Shape> shapes;
    uint64_t stored = 0;
    uint64_t drawn = 0;
    uint64_t instances = 0;
    std::vector<Contents::Node>& listed = builder_.contents().nodes;
    for (const SelectedNode& node : hierarchy_.selected) {
      listed.push_back({node.index, model_.nodes[node.index].name, node.depth, 0, node.showsMesh});
      const int mesh = model_.nodes[node.index].mesh;
      if (!node.showsMesh) continue;
      const size_t copies = builder_.wantsEachCopy() ? copiesOf(model_, node.index) : 1;
      if (shapes.insert(shapeOf(node.index)).second)
        limit::kStoredTriangles.check(stored += trianglesOfMesh[mesh]);
      if (builder_.surveys()) {
        limit::kPlacements.check(instances += copiesOf(model_, node.index));
        continue;
      }
      limit::kInstances.check(instances +=
                              copies * std::max<size_t>(model_.meshes[mesh].primitives.size(), 1));
      limit::kTriangles.check(drawn += copies * trianglesOfMesh[mesh]);
      listed.back().triangles = copies * trianglesOfMesh[mesh];
    }
    addDescendantsTriangles(listed);
  }

  void addNode(int node, int place) {
    const auto [entry, isNew] = meshesOfShape_.try_emplace(shapeOf(node));
    if (isNew) entry->second = readMeshes(node);
    const glm::dmat4 toWorld = model_.nodes[node].skin < 0 ? hierarchy_.toWorld[node] : glm::dmat4(1);
    if (builder_.surveys() && model_.nodes[node].extensions.contains("EXT_mesh_gpu_instancing"))
      builder_.listCopies(place, toWorld, copyTransforms(document_, node));
    for (const glm::dmat4& copy :
         builder_.wantsEachCopy() ? copyTransforms(document_, node) : std::vector{glm::dmat4(1)}) {
      for (const int mesh : entry->second) builder_.addInstance(mesh, toWorld * copy, place);
    }
  }

  std::vector<int> readMeshes(int node) {
    const tinygltf::Node& source = model_.nodes[node];
    const std::string owner = source.name.empty() ? "" : fmt::format(" (node {})", inQuotes(source.name));
    std::vector<int> meshes;
    for (int index = 0; index < std::ssize(model_.meshes[source.mesh].primitives); ++index) {
      const tinygltf::Primitive& primitive = model_.meshes[source.mesh].primitives[index];
      const std::string place = fmt::format("meshes[{}].primitives[{}]{}", source.mesh, index, owner);
      if (primitive.mode < TINYGLTF_MODE_TRIANGLES) {
        builder_.warnings().add(code::kPrimitiveSkipped, place + " is points or lines, and is skipped",
                                "turn it into triangles");
      } else if (!primitive.attributes.contains("POSITION")) {
        builder_.warnings().add(code::kPrimitiveSkipped, place + " has no positions, and is skipped",
                                "export the model again");
      } else if (const std::optional<int> mesh = builder_.addMesh(readPrimitive(node, index, place))) {
        meshes.push_back(*mesh);
      }
    }
    return meshes;
  }

  RawMesh readPrimitive(int node, int index, const std::string& place) {
    const tinygltf::Node& source = model_.nodes[node];
    const tinygltf::Primitive& primitive = model_.meshes[source.mesh].primitives[index];
    PrimitiveReader reader(document_, primitive, place, builder_.pool());
    RawMesh raw = readAttributes(reader, materials_.bindingFor(primitive));
    if (builder_.options().keepsAll) {
      keepAttributes(reader, primitive, raw.mesh, builder_.warnings());
      keepMeshExtras(document_, source.mesh, index, raw.mesh.kept);
    }
    const std::span weights(pose_[node].weights.empty() ? model_.meshes[source.mesh].weights
                                                        : pose_[node].weights);
    applyMorphs(reader, weights.first(std::min(weights.size(), primitive.targets.size())), raw);
    if (source.skin >= 0) {
      applySkin(reader, jointMatrices(document_, source.skin, hierarchy_.toWorld), hierarchy_.toWorld[node],
                raw);
    }
    return raw;
  }

  static RawMesh readAttributes(PrimitiveReader& reader, const MaterialBinding& binding) {
    RawMesh raw;
    Mesh& mesh = raw.mesh;
    mesh.name = reader.place();
    mesh.material = binding.material;
    mesh.kept.uvSources = binding.uvs;
    mesh.triangles = std::move(reader.triangles());
    raw.positions = reader.attribute<glm::dvec3>("POSITION");
    mesh.normals = reader.attribute<glm::vec3>("NORMAL");
    mesh.colors = reader.attribute<glm::vec4>("COLOR_0", 3);
    if (!mesh.normals.empty() && binding.uvs[Slot::Normal].set >= 0)
      mesh.tangents = reader.attribute<glm::vec4>("TANGENT");
    for (const Slot slot : kAllSlots) {
      const UvSource& source = binding.uvs[slot];
      if (source.set < 0) continue;
      mesh.uvs[slot] = reader.attribute<glm::vec2>(fmt::format("TEXCOORD_{}", source.set));
      const glm::dmat3x2 transform = source.transform();
      for (glm::vec2& uv : mesh.uvs[slot]) uv = transform * glm::dvec3(uv, 1);
    }
    return raw;
  }

  SceneBuilder& builder_;
  Document document_;
  const tinygltf::Model& model_;
  Pose pose_;
  Hierarchy hierarchy_;
  MaterialReader materials_;
  std::map<Shape, std::vector<int>> meshesOfShape_;
};

}  // namespace
}  // namespace impostor::gltf

void impostor::readGltf(ByteSpan file, SceneBuilder& builder) {
  gltf::SceneReader(file, builder).read();
}

void impostor::mentionGltfFiles(InputFiles& files) {
  gltf::mentionFiles(parseJson(gltf::peekAtJson(files)), files);
}
