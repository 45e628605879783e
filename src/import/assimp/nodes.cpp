#include <map>
#include <set>

#include "import/assimp/convert.h"
#include "import/assimp/meshes.h"

namespace impostor::converted {
namespace {

// FBX declares its unit in centimetres, and its axes. assimp itself applies those of COLLADA.
glm::dmat4 toMetresAndYUp(const aiMetadata* settings) {
  const auto setting = [&](const char* key, double fallback) {
    for (unsigned index = 0; settings != nullptr && index < settings->mNumProperties; ++index) {
      const aiMetadataEntry& entry = settings->mValues[index];
      if (settings->mKeys[index].C_Str() != std::string_view(key)) continue;
      if (entry.mType == AI_INT32) return static_cast<double>(*static_cast<const int32_t*>(entry.mData));
      if (entry.mType == AI_FLOAT) return static_cast<double>(*static_cast<const float*>(entry.mData));
      if (entry.mType == AI_DOUBLE) return *static_cast<const double*>(entry.mData);
    }
    return fallback;
  };
  glm::dmat3 turn(0);
  for (int row = 0; const std::string axis : {"CoordAxis", "UpAxis", "FrontAxis"}) {
    turn[static_cast<int>(std::clamp(setting(axis.c_str(), row), 0.0, 2.0))][row] =
        setting((axis + "Sign").c_str(), 1) < 0 ? -1 : 1;
    ++row;
  }
  return {(glm::determinant(turn) == 0 ? glm::dmat3(1) : turn) * (setting("UnitScaleFactor", 100) / 100)};
}

class NodeWriter {
 public:
  NodeWriter(const aiScene& scene, bool isPosed, GlbBuilder& glb)
      : scene_(scene), isPosed_(isPosed), glb_(glb) {
    for (const aiAnimation* animation : std::span(scene.mAnimations, isPosed ? scene.mNumAnimations : 0)) {
      for (const aiNodeAnim* channel : std::span(animation->mChannels, animation->mNumChannels))
        animated_.insert(channel->mNodeName.C_Str());
    }
  }

  void write() {
    addNode(*scene_.mRootNode, toMetresAndYUp(scene_.mMetaData), std::nullopt);
    for (const auto& [index, source] : withMeshes_) addMeshes(*source, nodes_[index]);
    for (const aiAnimation* animation : std::span(scene_.mAnimations, scene_.mNumAnimations))
      addAnimation(*animation);
    for (OrderedJson& node : nodes_) glb_.add("nodes", std::move(node));
  }

 private:
  size_t append(OrderedJson node, std::optional<size_t> parent) {
    if (parent) nodes_[*parent]["children"].push_back(nodes_.size());
    nodes_.push_back(std::move(node));
    return nodes_.size() - 1;
  }

  // assimp's root and the nodes that it makes for pivots are folded into their children, unless they move.
  void addNode(const aiNode& source, glm::dmat4 pending, std::optional<size_t> parent) {
    const std::string name = source.mName.C_Str();
    const bool isHelper = name.find("$AssimpFbx$") != std::string::npos;
    const bool moves = animated_.contains(name);
    if ((isHelper || &source == scene_.mRootNode) && source.mNumMeshes == 0 && !moves) {
      pending *= matrixOf(source.mTransformation);
    } else {
      OrderedJson node{{"name", isHelper || name.starts_with('<') ? "" : name}};
      if (moves && pending != glm::dmat4(1)) parent = append({{"matrix", columnByColumn(pending)}}, parent);
      node.update(moves
                      ? partsOf(source.mTransformation)
                      : OrderedJson{{"matrix", columnByColumn(pending * matrixOf(source.mTransformation))}});
      parent = append(node, parent);
      indexOfName_.try_emplace(name, *parent);
      if (source.mNumMeshes > 0) withMeshes_.emplace_back(*parent, &source);
      pending = glm::dmat4(1);
    }
    for (const aiNode* child : std::span(source.mChildren, source.mNumChildren))
      addNode(*child, pending, parent);
  }

  static glm::vec4 quaternionOf(const aiQuaternion& turn) { return {turn.x, turn.y, turn.z, turn.w}; }

  static OrderedJson partsOf(const aiMatrix4x4& matrix) {
    aiVector3D scale;
    aiQuaternion rotation;
    aiVector3D translation;
    matrix.Decompose(scale, rotation, translation);
    return {{"translation", toJson(vectorOf(translation))},
            {"rotation", toJson(quaternionOf(rotation))},
            {"scale", toJson(vectorOf(scale))}};
  }

  void addMeshes(const aiNode& source, OrderedJson& node) {
    const std::vector<unsigned> parts(source.mMeshes, source.mMeshes + source.mNumMeshes);
    const auto [entry, isNew] = meshOfParts_.try_emplace(parts, OrderedJson::object());
    OrderedJson primitives;
    std::vector<size_t> joints;
    std::vector<glm::mat4> inverseBinds;
    for (size_t part = 0; isNew && part < parts.size(); ++part) {
      const aiMesh& mesh = *scene_.mMeshes[parts[part]];
      primitives.push_back(addPrimitive(mesh, joints.size(), glb_));
      for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
        joints.push_back(indexOfName_.at(bone->mName.C_Str()));
        inverseBinds.emplace_back(matrixOf(bone->mOffsetMatrix));
      }
    }
    if (isNew) entry->second["mesh"] = glb_.add("meshes", {{"primitives", primitives}});
    if (!joints.empty())
      entry->second["skin"] =
          glb_.add("skins", {{"joints", joints}, {"inverseBindMatrices", glb_.addMatrices(inverseBinds)}});
    node.update(entry->second);
  }

  // Unless it is to be played, it keeps only its name and length.
  void addAnimation(const aiAnimation& source) {
    const double tick = 1 / (source.mTicksPerSecond > 0 ? source.mTicksPerSecond : 25);
    const size_t length = glb_.addScalars({static_cast<float>(source.mDuration * tick)});
    OrderedJson json{{"name", source.mName.C_Str()},
                     {"samplers", {{{"input", length}, {"output", length}}}},
                     {"channels", OrderedJson::array()}};
    const auto addChannel = [&](const aiNodeAnim& channel, const char* path, auto keys, auto convert) {
      std::vector<float> times;
      std::vector<decltype(convert(keys[0].mValue))> values;
      for (const auto& key : keys) {
        times.push_back(static_cast<float>(key.mTime * tick));
        values.push_back(convert(key.mValue));
      }
      const auto node = indexOfName_.find(channel.mNodeName.C_Str());
      if (keys.empty() || node == indexOfName_.end()) return;
      json["channels"].push_back(
          {{"sampler", json["samplers"].size()}, {"target", {{"node", node->second}, {"path", path}}}});
      json["samplers"].push_back({{"input", glb_.addScalars(times)}, {"output", glb_.addAttribute(values)}});
    };
    for (const aiNodeAnim* channel : std::span(source.mChannels, isPosed_ ? source.mNumChannels : 0)) {
      addChannel(*channel, "translation", std::span(channel->mPositionKeys, channel->mNumPositionKeys),
                 vectorOf);
      addChannel(*channel, "rotation", std::span(channel->mRotationKeys, channel->mNumRotationKeys),
                 quaternionOf);
      addChannel(*channel, "scale", std::span(channel->mScalingKeys, channel->mNumScalingKeys), vectorOf);
    }
    glb_.add("animations", json);
  }

  const aiScene& scene_;
  bool isPosed_;
  GlbBuilder& glb_;
  std::set<std::string> animated_;
  std::vector<OrderedJson> nodes_;
  std::map<std::string, size_t> indexOfName_;
  std::vector<std::pair<size_t, const aiNode*>> withMeshes_;
  std::map<std::vector<unsigned>, OrderedJson> meshOfParts_;  // Its `mesh` and `skin`.
};

}  // namespace

void addNodes(const aiScene& scene, bool isPosed, GlbBuilder& glb) {
  NodeWriter(scene, isPosed, glb).write();
}

}  // namespace impostor::converted
