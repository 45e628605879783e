#include "bake/foliage.h"

#include "image/color.h"
#include "import/plant_names.h"
#include "import/surface_survey.h"

namespace impostor {
namespace {

constexpr double kUsualStiffness = 0.5;
constexpr double kLeastFoliageOfPlant = 0.25;  // A share of the surface. Ivy on a wall is less.

bool isGreen(glm::dvec3 color) {
  return color.g > 1.05 * color.r && color.g > 1.05 * color.b;
}

// Of colours' red and green shares, which shade and highlights leave alone. The weights are areas.
struct Hues {
  double area = 0;
  glm::dvec2 sum{0};
  glm::dmat2 squares{0};

  void add(glm::dvec3 color, double weight) {
    const glm::dvec2 hue = glm::dvec2(color) / (color.r + color.g + color.b + 1e-4);
    area += weight;
    sum += weight * hue;
    squares += weight * glm::outerProduct(hue, hue);
  }

  void add(const Hues& more, double times) {
    area += times * more.area;
    sum += times * more.sum;
    squares += times * more.squares;
  }

  [[nodiscard]] glm::dvec2 mean() const { return sum / area; }
  [[nodiscard]] glm::dmat2 spread() const { return squares / area - glm::outerProduct(mean(), mean()); }
};

struct MeshSurvey {
  Hues green;
  Hues other;
  double clearArea = 0;
  glm::dmat3 normalSquares{0};
};

MeshSurvey surveyOf(const Scene& scene, const Mesh& mesh) {
  constexpr size_t kEnoughTriangles = 512;
  const Material& material = scene.materialOf(mesh);
  const size_t stride = mesh.triangles.size() / kEnoughTriangles | 1;
  MeshSurvey survey;
  for (size_t index = 0; index < mesh.triangles.size(); index += stride) {
    const glm::ivec3 triangle = mesh.triangles[index];
    const glm::dvec3 corner = mesh.positions[triangle.x];
    const glm::dvec3 face = glm::cross(glm::dvec3(mesh.positions[triangle.y]) - corner,
                                       glm::dvec3(mesh.positions[triangle.z]) - corner);
    const double area = static_cast<double>(stride) * glm::length(face);
    forPointsOfTriangle(material.textures[Slot::BaseColor] ? 4 : 1, [&](glm::vec3 weights) {
      const double share = material.textures[Slot::BaseColor] ? area / 10 : area;
      const Rgba8 texel = texelAt(scene, mesh, Slot::BaseColor, triangle, weights);
      glm::dvec3 color = SrgbTables::get().decode(texel) * glm::vec3(material.baseColor);
      if (!mesh.colors.empty()) color *= glm::vec3(blend(mesh.colors, triangle, weights));
      color = glm::clamp(color, 0.0, 1.0);
      if (material.alphaMode != AlphaMode::Opaque && texel.a < 32) {
        survey.clearArea += share;
      } else {
        (isGreen(color) ? survey.green : survey.other).add(color, share);
        const glm::dvec3 normal =
            mesh.normals.empty() ? face : glm::dvec3(blend(mesh.normals, triangle, weights));
        survey.normalSquares +=
            glm::outerProduct(normal, normal) * (share / (glm::dot(normal, normal) + 1e-300));
      }
    });
  }
  return survey;
}

// Fisher's discriminant. Leaves that have the colour of their wood get their share of the surface.
void fitFoliageRule(const Hues& leaves, const Hues& rest, Plant& plant) {
  constexpr double kNoise = 1e-4;  // The variance that compression adds to a hue.
  constexpr double kMargin = 0.1;  // Of the way between the two means, at each end.
  const double share = leaves.area / (leaves.area + rest.area);
  plant.foliageBias = share;
  if (share < 0.01 || share > 0.99) return;
  const glm::dvec2 apart = leaves.mean() - rest.mean();
  const glm::dvec2 axis = glm::inverse(leaves.spread() + rest.spread() + glm::dmat2(kNoise)) * apart;
  const double separation = glm::dot(axis, apart);
  if (!(separation > 0.5)) return;
  const glm::dvec2 weights = axis / (separation * (1 - 2 * kMargin));
  plant.foliageWeights = {weights, 0};
  plant.foliageBias = -glm::dot(weights, rest.mean() + kMargin * apart);
}

}  // namespace

Plant plantOf(const Model& model) {
  const Scene& scene = model.scene;
  const auto anyName = [&](bool (*holds)(std::string_view)) {
    return std::ranges::any_of(scene.meshes, holds, &Mesh::name) ||
           std::ranges::any_of(model.contents.nodes, holds, &Contents::Node::name);
  };
  const bool isNamedPlant = anyName(namesPlant) && !anyName(namesSolid);

  std::vector<double> areaScales(scene.meshes.size());
  std::vector<glm::dmat3> upSquares(scene.meshes.size(), glm::dmat3(0));  // In each mesh's own space.
  for (const Instance& instance : scene.instances) {
    const glm::dmat3 faces = cofactors(instance.transform);
    const double scale = glm::length(faces[0]) + glm::length(faces[1]) + glm::length(faces[2]);
    const glm::dvec3 up = glm::transpose(faces)[1];
    areaScales[instance.mesh] += scale;
    upSquares[instance.mesh] += glm::outerProduct(up, up) * (scale / (glm::dot(up, up) + 1e-300));
  }
  double levelArea = 0;
  Hues leaves;
  Hues rest;
  for (size_t index = 0; index < scene.meshes.size(); ++index) {
    const Material& material = scene.materialOf(scene.meshes[index]);
    const auto [green, other, clearArea, normalSquares] = surveyOf(scene, scene.meshes[index]);
    for (int axis = 0; axis < 3; ++axis) levelArea += glm::dot(normalSquares[axis], upSquares[index][axis]);
    const bool isCutOut = clearArea > 0.05 * (green.area + other.area);
    const bool isLeafy = namesLeaves(material.name) ||
                         (isCutOut && (isNamedPlant || namesPlant(material.name) ||
                                       material.translucency.value_or(0) > 0 || green.area > other.area));
    // Bark and twigs often share an image with their leaves, which are then the green part of it.
    const bool isAllLeaves = isLeafy && green.area < other.area;
    (isLeafy || isNamedPlant ? leaves : rest).add(green, areaScales[index]);
    (isAllLeaves ? leaves : rest).add(other, areaScales[index]);
  }
  Plant plant;
  if (!(leaves.area > 0 && std::isfinite(leaves.area + rest.area + levelArea))) return plant;
  plant.levelness = std::clamp(levelArea / (leaves.area + rest.area), 0.0, 1.0);
  fitFoliageRule(leaves, rest, plant);
  if (leaves.area >= kLeastFoliageOfPlant * (leaves.area + rest.area)) plant.stiffness = kUsualStiffness;
  return plant;
}

}  // namespace impostor
