#include "import/gltf/deform.h"

namespace impostor::gltf {
namespace {

template <class Vector>
void displace(PrimitiveReader& primitive, size_t target, const char* name, double weight,
              std::vector<Vector>& values) {
  if (values.empty()) return;
  for (size_t vertex = 0; const glm::dvec3& displacement : primitive.displacements(target, name)) {
    for (int axis = 0; axis < 3; ++axis) values[vertex][axis] += weight * displacement[axis];
    ++vertex;
  }
}

struct Influences {
  std::vector<glm::vec4> joints;
  std::vector<glm::vec4> weights;
};

std::vector<Influences> readInfluences(PrimitiveReader& primitive) {
  for (std::vector<Influences> sets;;) {
    Influences set{primitive.attribute<glm::vec4>(fmt::format("JOINTS_{}", sets.size())),
                   primitive.attribute<glm::vec4>(fmt::format("WEIGHTS_{}", sets.size()))};
    if (set.joints.empty() || set.weights.empty()) return sets;
    sets.push_back(std::move(set));
  }
}

// All zeros if the vertex has no weights. Quantised weights seldom sum to exactly 1.
glm::dmat4 blendJoints(const std::vector<Influences>& sets, size_t vertex,
                       const std::vector<glm::dmat4>& joints, const std::string& place) {
  glm::dmat4 sum(0);
  for (const Influences& set : sets) {
    for (int slot = 0; slot < 4; ++slot) {
      const double weight = set.weights[vertex][slot];
      const double joint = set.joints[vertex][slot];
      if (weight == 0) continue;
      if (!(joint >= 0 && joint < static_cast<double>(joints.size()))) {
        throw badModel(fmt::format("{} uses joint {}, but its skin has {}", place, joint, joints.size()),
                       code::kIndexOutOfRange);
      }
      sum += joints[static_cast<size_t>(joint)] * weight;
    }
  }
  return sum[3].w == 0 ? glm::dmat4(0) : sum / sum[3].w;
}

glm::vec3 unitOrZero(glm::dvec3 vector) {
  const double length = glm::length(vector);
  return length > 0 ? vector / length : glm::dvec3(0);
}

}  // namespace

void applyMorphs(PrimitiveReader& primitive, std::span<const double> weights, RawMesh& raw) {
  for (size_t target = 0; target < weights.size(); ++target) {
    if (weights[target] == 0) continue;
    displace(primitive, target, "POSITION", weights[target], raw.positions);
    displace(primitive, target, "NORMAL", weights[target], raw.mesh.normals);
    displace(primitive, target, "TANGENT", weights[target], raw.mesh.tangents);
  }
}

std::vector<glm::dmat4> jointMatrices(Document& document, int skin, const std::vector<glm::dmat4>& toWorld) {
  const tinygltf::Skin& source = document.model().skins[skin];
  const Accessor* inverseBinds =
      source.inverseBindMatrices < 0 ? nullptr : &document.accessor(source.inverseBindMatrices, 16, 16);
  if (inverseBinds != nullptr && inverseBinds->count() < source.joints.size()) {
    throw badModel(fmt::format("skins[{}] has fewer inverse bind matrices than joints", skin));
  }
  std::vector<glm::dmat4> matrices;
  for (const int joint : source.joints) {
    matrices.push_back(toWorld[joint] *
                       (inverseBinds == nullptr ? glm::dmat4(1) : inverseBinds->matrixAt(matrices.size())));
  }
  return matrices;
}

void applySkin(PrimitiveReader& primitive, const std::vector<glm::dmat4>& joints,
               const glm::dmat4& nodeToWorld, RawMesh& raw) {
  Mesh& mesh = raw.mesh;
  const std::vector<Influences> sets = readInfluences(primitive);
  for (size_t vertex = 0; vertex < raw.positions.size(); ++vertex) {
    glm::dmat4 skin = blendJoints(sets, vertex, joints, primitive.place());
    if (skin[3].w == 0) skin = nodeToWorld;
    raw.positions[vertex] = transformPoint(skin, raw.positions[vertex]);
    if (!mesh.normals.empty()) {
      mesh.normals[vertex] =
          unitOrZero(cofactors(skin) * glm::dvec3(mesh.normals[vertex]) * handedness(skin));
    }
    if (!mesh.tangents.empty()) {
      glm::vec4& tangent = mesh.tangents[vertex];
      tangent = {unitOrZero(glm::dmat3(skin) * glm::dvec3(tangent)), tangent.w * handedness(skin)};
    }
  }
  if (handedness(nodeToWorld) > 0) return;
  for (glm::ivec3& triangle : mesh.triangles) std::swap(triangle.y, triangle.z);
}

}  // namespace impostor::gltf
