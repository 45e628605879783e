#include <glm/gtc/type_ptr.hpp>
#include <set>

#include "import/fbx/geometry.h"

namespace impostor::fbx {
namespace {

// A channel passes through each of its shapes at that shape's own weight, and through the mesh itself at 0.
// Returns each shape's share.
std::vector<double> sharesOfShapes(std::vector<double> stops, size_t shapes, double weight) {
  if (stops.size() != shapes) stops.assign(shapes, 100);
  std::map<double, size_t> shapeAt{{0, shapes}};
  for (size_t shape = 0; shape < shapes; ++shape) {
    if (std::isfinite(stops[shape])) shapeAt.try_emplace(stops[shape], shape);
  }
  std::vector<double> shares(shapes + 1);
  if (shapeAt.size() < 2) return shares;
  auto after = shapeAt.upper_bound(weight);
  if (after == shapeAt.begin()) ++after;
  if (after == shapeAt.end()) --after;
  const auto before = std::prev(after);
  shares[after->second] = (weight - before->first) / (after->first - before->first);
  shares[before->second] = 1 - shares[after->second];
  return shares;
}

// `percents` may weight each of the shape's points.
void addOffsets(const Record& shape, std::string_view array, double share,
                const std::vector<double>& percents, std::vector<glm::dvec3>& vectors) {
  const std::vector<int64_t> points = shape["Indexes"].array<int64_t>();
  const std::vector<glm::dvec3> offsets = vectorsIn<glm::dvec3>(shape[array]);
  for (size_t index = 0; index < std::min(points.size(), offsets.size()); ++index) {
    if (points[index] >= 0 && points[index] < std::ssize(vectors))
      vectors[points[index]] +=
          offsets[index] * share * (percents.size() == points.size() ? percents[index] / 100 : 1);
  }
}

std::optional<glm::dmat4> matrixIn(const Record& array) {
  const std::vector<double> numbers = array.array<double>();
  if (numbers.size() < 16) return std::nullopt;
  return glm::dmat4(glm::dmat4x3(glm::make_mat4(numbers.data())));
}

std::vector<double> rigidSharesOf(const Record& skin, size_t points) {
  const std::string type = skin["SkinningType"].text();
  if (type != "DualQuaternion" && type != "Blend") return {};
  std::vector<double> shares(points, type == "Blend" ? 0 : 1);
  const std::vector<int64_t> indices = skin["Indexes"].array<int64_t>();
  const std::vector<double> weights = skin["BlendWeights"].array<double>();
  for (size_t index = 0; type == "Blend" && index < std::min(indices.size(), weights.size()); ++index) {
    if (indices[index] >= 0 && indices[index] < std::ssize(shares)) shares[indices[index]] = weights[index];
  }
  return shares;
}

}  // namespace

void applyBlendShapes(const Object& geometry, const Pose& pose, PolygonMesh& mesh) {
  std::vector<glm::dvec3> normalOffsets;
  std::set<const Object*> seen;
  for (const Object* deformer : geometry.inputsOf("Deformer", "BlendShape")) {
    if (!seen.insert(deformer).second) continue;
    for (const Object* channel : deformer->inputsOf("Deformer", "BlendShapeChannel")) {
      const double weight =
          pose.of(*channel, "DeformPercent", (*channel->record)["DeformPercent"].number(0, 0)).x;
      if (weight == 0 || !seen.insert(channel).second) continue;
      const std::vector<const Object*> shapes = channel->inputsOf("Geometry");
      std::vector<double> fullWeights = (*channel->record)["FullWeights"].array<double>();
      const std::vector<double> shares = sharesOfShapes(fullWeights, shapes.size(), weight);
      // Blender has one shape to a channel, and puts its vertex group in the place of the shapes' weights.
      if (fullWeights.size() == shapes.size()) fullWeights.clear();
      normalOffsets.resize(mesh.points.size());
      for (size_t shape = 0; shape < shapes.size(); ++shape) {
        if (shares[shape] == 0) continue;
        addOffsets(*shapes[shape]->record, "Vertices", shares[shape], fullWeights, mesh.points);
        addOffsets(*shapes[shape]->record, "Normals", shares[shape], fullWeights, normalOffsets);
      }
    }
  }
  if (!normalOffsets.empty()) offsetNormals(normalOffsets, mesh);
}

Skin readSkin(const Object& skin, size_t pointCount, const PlacedNode& node,
              const std::map<const Object*, glm::dmat4>& nodesToWorld) {
  Skin result;
  std::set<const Object*> seen;
  for (const Object* cluster : skin.inputsOf("Deformer", "Cluster")) {
    const std::vector<const Object*> bones = cluster->inputsOf("Model");
    const auto bone = bones.empty() ? nodesToWorld.end() : nodesToWorld.find(bones[0]);
    // From the mesh's node to the bone, when they were bound.
    const std::optional<glm::dmat4> bind = matrixIn((*cluster->record)["Transform"]);
    if (bone == nodesToWorld.end() || !bind || !seen.insert(cluster).second) continue;
    const std::vector<int64_t> points = (*cluster->record)["Indexes"].array<int64_t>();
    const std::vector<double> weights = (*cluster->record)["Weights"].array<double>();
    for (size_t index = 0; index < std::min(points.size(), weights.size()); ++index) {
      result.influences.push_back(
          {static_cast<int>(points[index]), static_cast<int>(result.joints.size()), weights[index]});
    }
    result.joints.push_back(bone->second * *bind * node.geometryToNode);
  }
  result.rigidShares = rigidSharesOf(*skin.record, pointCount);
  return result;
}

}  // namespace impostor::fbx
