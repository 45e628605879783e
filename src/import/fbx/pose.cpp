#include "import/fbx/pose.h"

#include <set>

#include "import/fbx/curve.h"

namespace impostor::fbx {
namespace {

// Its start and its end in seconds: as it declares them, or else by its keys.
std::pair<double, double> spanOf(const Object& stack) {
  double start = stack.number("LocalStart", 0);
  double stop = stack.number("LocalStop", 0);
  if (stop > start) return {start / kTicksPerSecond, stop / kTicksPerSecond};
  std::set<const Object*> seen;
  for (const Object* layer : stack.inputsOf("AnimationLayer")) {
    if (!seen.insert(layer).second) continue;
    for (const Object* curves : layer->inputsOf("AnimationCurveNode")) {
      if (!seen.insert(curves).second) continue;
      for (const Object::Input& curve : curves->inputs) {
        if (!seen.insert(curve.object).second) continue;
        for (const double time : (*curve.object->record)["KeyTime"].array<double>())
          stop = std::max(stop, time);
      }
    }
  }
  return {0, stop / kTicksPerSecond};
}

}  // namespace

std::vector<SourceAnimation> animationsOf(const Document& document) {
  std::vector<SourceAnimation> animations;
  for (const Object* stack : document.objectsOf("AnimationStack")) {
    const auto [start, stop] = spanOf(*stack);
    animations.push_back({stack->name, stop - start});
  }
  return animations;
}

Pose::Pose(const Document& document, int animation, double seconds) {
  const Object& stack = *document.objectsOf("AnimationStack")[animation];
  seconds_ = spanOf(stack).first + seconds;
  std::set<const Object*> seen;
  for (size_t order = 0; const Object* layer : stack.inputsOf("AnimationLayer")) {
    if (layer->number("Mute", 0) != 0 || !seen.insert(layer).second) continue;
    // The first layer takes the place of the saved values, whatever it says.
    const Layer blending =
        order == 0 ? Layer{order, 1, false}
                   : Layer{order, of(*layer, "Weight", 100).x / 100, layer->number("BlendMode", 0) == 0};
    for (const Object* curves : layer->inputsOf("AnimationCurveNode"))
      layerOfCurves_.try_emplace(curves, blending);
    ++order;
  }
}

glm::dvec3 Pose::valueOf(const Object& curves, glm::dvec3 saved) const {
  constexpr std::array<std::string_view, 3> kAxes{"d|X", "d|Y", "d|Z"};
  for (int axis = 0; axis < 3; ++axis) saved[axis] = curves.number(kAxes[axis], saved[axis]);
  for (const auto& [curve, channel] : curves.inputs) {
    const auto axis = static_cast<int>(std::ranges::find(kAxes, channel) - kAxes.begin()) % 3;
    saved[axis] = curveValueAt(*curve->record, seconds_).value_or(saved[axis]);
  }
  return saved;
}

glm::dvec3 Pose::of(const Object& object, std::string_view property, double fallback) const {
  glm::dvec3 value = object.vector(property, fallback);
  std::map<size_t, const Object*> byOrder;
  for (const auto& [curves, target] : object.inputs) {
    const auto layer = target == property ? layerOfCurves_.find(curves) : layerOfCurves_.end();
    if (layer != layerOfCurves_.end()) byOrder.try_emplace(layer->second.order, curves);
  }
  const bool multiplies = property == "Lcl Scaling";
  for (const auto& [order, curves] : byOrder) {
    const Layer& layer = layerOfCurves_.at(curves);
    if (!layer.isAdditive) {
      value = glm::mix(value, valueOf(*curves, value), layer.weight);
    } else if (multiplies) {
      value *= glm::mix(glm::dvec3(1), valueOf(*curves, glm::dvec3(1)), layer.weight);
    } else {
      value += valueOf(*curves, glm::dvec3(0)) * layer.weight;
    }
  }
  return value;
}

}  // namespace impostor::fbx
