#include "import/gltf/pose.h"

#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "base/portable_math.h"

namespace impostor::gltf {
namespace {

glm::dvec4 slerp(glm::dvec4 from, glm::dvec4 to, double share) {
  if (glm::dot(from, to) < 0) to = -to;
  const double angle = 2 * atan2Degrees(glm::length(to - from), glm::length(to + from));
  if (!(angle > 1e-6)) return from;
  return (from * sinDegrees((1 - share) * angle) + to * sinDegrees(share * angle)) / sinDegrees(angle);
}

// One animation sampler at one moment.
class Keyframes {
 public:
  Keyframes(Document& document, const tinygltf::AnimationSampler& sampler, double seconds, int components,
            const std::string& place)
      : values_(document.accessor(sampler.output, components, components)),
        isCubic_(sampler.interpolation == "CUBICSPLINE") {
    const Accessor& times = document.accessor(sampler.input, 1, 1);
    width_ = times.count() == 0 ? 0 : values_.count() / (times.count() * (isCubic_ ? 3 : 1));
    if (width_ == 0) throw badModel(place + " has fewer values than keyframes");
    for (size_t count = times.count(); count > 1; count -= count / 2) {
      if (times.scalarAt(key_ + count / 2) <= seconds) key_ += count / 2;
    }
    if (sampler.interpolation == "STEP" || key_ + 1 == times.count()) return;
    duration_ = times.scalarAt(key_ + 1) - times.scalarAt(key_);
    if (duration_ > 0) share_ = (seconds - times.scalarAt(key_)) / duration_;
  }

  // Values for each keyframe: one, or one for each morph target.
  [[nodiscard]] size_t width() const { return width_; }

  [[nodiscard]] glm::dvec4 value(size_t column, bool isRotation = false) const {
    const glm::dvec4 from = at(key_, kValue, column);
    if (!(share_ > 0)) return from;
    const glm::dvec4 to = at(key_ + 1, kValue, column);
    if (!isCubic_) return isRotation ? slerp(from, to, share_) : glm::mix(from, to, share_);
    const double t = share_;
    const glm::dvec4 slopes = (1 - t) * at(key_, kOutTangent, column) - t * at(key_ + 1, kInTangent, column);
    return glm::mix(from, to, t * t * (3 - 2 * t)) + duration_ * t * (1 - t) * slopes;
  }

 private:
  enum Part { kInTangent, kValue, kOutTangent };

  [[nodiscard]] glm::dvec4 at(size_t key, Part part, size_t column) const {
    return values_.vectorAt((isCubic_ ? 3 * key + part : key) * width_ + column);
  }

  const Accessor& values_;
  bool isCubic_;
  size_t width_ = 0;
  size_t key_ = 0;
  double duration_ = 0;
  double share_ = 0;
};

size_t morphTargetsOf(const tinygltf::Model& model, int node) {
  const int mesh = model.nodes[node].mesh;
  return mesh < 0 || model.meshes[mesh].primitives.empty() ? 0
                                                           : model.meshes[mesh].primitives[0].targets.size();
}

}  // namespace

glm::dmat4 Trs::matrix() const {
  const glm::dmat3 axes =
      glm::mat3_cast(glm::normalize(glm::dquat(rotation.w, rotation.x, rotation.y, rotation.z)));
  return {glm::dvec4(axes[0] * scale.x, 0), glm::dvec4(axes[1] * scale.y, 0),
          glm::dvec4(axes[2] * scale.z, 0), glm::dvec4(translation, 1)};
}

Pose restPose(const tinygltf::Model& model) {
  Pose pose;
  for (const tinygltf::Node& node : model.nodes) {
    NodePose& rest = pose.emplace_back();
    if (!node.matrix.empty()) rest.matrix = glm::dmat4(glm::dmat4x3(glm::make_mat4(node.matrix.data())));
    if (!node.translation.empty()) rest.trs.translation = glm::make_vec3(node.translation.data());
    if (!node.rotation.empty()) rest.trs.rotation = glm::make_vec4(node.rotation.data());
    if (!node.scale.empty()) rest.trs.scale = glm::make_vec3(node.scale.data());
    rest.weights = node.weights;
  }
  return pose;
}

void animate(Document& document, int animation, double seconds, Pose& pose) {
  const tinygltf::Animation& source = document.model().animations[animation];
  for (const tinygltf::AnimationChannel& channel : source.channels) {
    if (channel.target_node < 0) continue;
    const std::string place = fmt::format("animations[{}].samplers[{}]", animation, channel.sampler);
    if (channel.sampler >= std::ssize(source.samplers))
      throw badModel(place + " is missing", code::kDanglingReference);
    const auto keyframes = [&](int components) {
      return Keyframes(document, source.samplers[channel.sampler], seconds, components, place);
    };
    NodePose& node = pose[channel.target_node];
    if (channel.target_path == "weights") {
      const Keyframes weights = keyframes(1);
      node.weights.resize(std::min(weights.width(), morphTargetsOf(document.model(), channel.target_node)));
      for (size_t target = 0; target < node.weights.size(); ++target)
        node.weights[target] = weights.value(target).x;
      continue;
    }
    if (node.matrix)
      throw badModel(fmt::format("nodes[{}] is animated, so it must not have a matrix", channel.target_node));
    if (channel.target_path == "translation") node.trs.translation = keyframes(3).value(0);
    if (channel.target_path == "rotation") node.trs.rotation = keyframes(4).value(0, true);
    if (channel.target_path == "scale") node.trs.scale = keyframes(3).value(0);
  }
}

}  // namespace impostor::gltf
