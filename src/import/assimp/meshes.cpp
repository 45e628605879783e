#include "import/assimp/meshes.h"

#include "image/color.h"

namespace impostor::converted {
namespace {

// With its blend shapes at their saved weights.
std::vector<glm::vec3> shaped(const aiMesh& mesh, const aiVector3D* own, aiVector3D* aiAnimMesh::*ofShape) {
  std::vector<glm::vec3> vectors(mesh.mNumVertices);
  std::ranges::transform(std::span(own, vectors.size()), vectors.begin(), vectorOf);
  for (const aiAnimMesh* shape : std::span(mesh.mAnimMeshes, mesh.mNumAnimMeshes)) {
    for (size_t vertex = 0; shape->*ofShape != nullptr && shape->mWeight != 0 && vertex < vectors.size();
         ++vertex)
      vectors[vertex] += (vectorOf((shape->*ofShape)[vertex]) - vectorOf(own[vertex])) * shape->mWeight;
  }
  return vectors;
}

// They are sRGB. Their alpha is left out: in these formats it is far more often data than opacity.
std::vector<glm::vec3> linearColors(const aiMesh& mesh) {
  std::vector<glm::vec3> colors;
  const auto linear = [](float encoded) { return srgbToLinear(encoded > 0 ? std::min(encoded, 1.0F) : 0); };
  for (const aiColor4D& color : std::span(mesh.mColors[0], mesh.mNumVertices))
    colors.emplace_back(linear(color.r), linear(color.g), linear(color.b));
  return colors;
}

void addInfluences(const aiMesh& mesh, size_t firstJoint, GlbBuilder& glb, OrderedJson& attributes) {
  std::vector<std::vector<glm::vec4>> joints;
  std::vector<std::vector<glm::vec4>> weights;
  std::vector<size_t> counts(mesh.mNumVertices);
  for (size_t joint = firstJoint; const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
    for (const aiVertexWeight& influence : std::span(bone->mWeights, bone->mNumWeights)) {
      const size_t slot = counts.at(influence.mVertexId)++;
      for (auto* sets : {&joints, &weights}) {
        if (sets->size() <= slot / 4) sets->emplace_back(mesh.mNumVertices, glm::vec4(0));
      }
      joints[slot / 4][influence.mVertexId][static_cast<int>(slot % 4)] = static_cast<float>(joint);
      weights[slot / 4][influence.mVertexId][static_cast<int>(slot % 4)] = influence.mWeight;
    }
    ++joint;
  }
  for (size_t set = 0; set < joints.size(); ++set) {
    attributes[fmt::format("JOINTS_{}", set)] = glb.addAttribute(joints[set]);
    attributes[fmt::format("WEIGHTS_{}", set)] = glb.addAttribute(weights[set]);
  }
}

}  // namespace

OrderedJson addPrimitive(const aiMesh& mesh, size_t firstJoint, GlbBuilder& glb) {
  std::vector<uint32_t> indices;
  for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
    if (face.mNumIndices == 3) indices.insert(indices.end(), face.mIndices, face.mIndices + 3);
  }
  if (indices.empty()) return {{"attributes", OrderedJson::object()}, {"mode", 0}};
  OrderedJson attributes{
      {"POSITION", glb.addAttribute(shaped(mesh, mesh.mVertices, &aiAnimMesh::mVertices))}};
  if (mesh.mNormals != nullptr)
    attributes["NORMAL"] = glb.addAttribute(shaped(mesh, mesh.mNormals, &aiAnimMesh::mNormals));
  if (mesh.mColors[0] != nullptr) attributes["COLOR_0"] = glb.addAttribute(linearColors(mesh));
  for (int set = 0; set < AI_MAX_NUMBER_OF_TEXTURECOORDS && mesh.mTextureCoords[set] != nullptr; ++set) {
    std::vector<glm::vec2> uvs;
    for (const aiVector3D& uv : std::span(mesh.mTextureCoords[set], mesh.mNumVertices))
      uvs.emplace_back(uv.x, 1 - uv.y);
    attributes[fmt::format("TEXCOORD_{}", set)] = glb.addAttribute(uvs);
  }
  addInfluences(mesh, firstJoint, glb, attributes);
  return {{"attributes", attributes},
          {"indices", glb.addIndices<uint32_t>(indices)},
          {"material", mesh.mMaterialIndex}};
}

}  // namespace impostor::converted
