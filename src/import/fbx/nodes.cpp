#include "import/fbx/nodes.h"

#include <glm/gtc/matrix_transform.hpp>
#include <set>

#include "base/limits.h"
#include "base/portable_math.h"
#include "base/text.h"

namespace impostor::fbx {
namespace {

// `order` names the axes as they are applied.
glm::dmat3 rotationInOrder(glm::dvec3 degrees, std::string_view order) {
  glm::dmat3 result(1);
  for (const char letter : order) {
    const int axis = letter - 'X';
    const int next = (axis + 1) % 3;
    const int last = (axis + 2) % 3;
    glm::dmat3 turn(1);
    turn[next][next] = turn[last][last] = cosDegrees(degrees[axis]);
    turn[next][last] = sinDegrees(degrees[axis]);
    turn[last][next] = -turn[next][last];
    result = turn * result;
  }
  return result;
}

glm::dmat4 rigid(glm::dvec3 translation, const glm::dmat3& rotation) {
  return glm::translate(glm::dmat4(1), translation) * glm::dmat4(rotation);
}

struct LocalTransform {
  glm::dvec3 translation;
  glm::dmat3 rotation;
  glm::dvec3 scale;
};

// A node is scaled about one pivot and turned about another, and each has an offset.
LocalTransform localTransformOf(const Object& model, const Pose& pose) {
  const auto vector = [&](std::string_view key) { return pose.of(model, key, 0); };
  glm::dmat3 rotation = eulerRotation(vector("Lcl Rotation"));
  if (model.number("RotationActive", 1) != 0 && model.number("RotationSpaceForLimitOnly", 0) == 0) {
    constexpr std::array kOrders{"XYZ", "XZY", "YZX", "YXZ", "ZXY", "ZYX"};
    const auto order = static_cast<size_t>(model.property("RotationOrder").whole(kFirstPropertyValue));
    rotation = eulerRotation(vector("PreRotation")) *
               rotationInOrder(vector("Lcl Rotation"), kOrders[order < kOrders.size() ? order : 0]) *
               glm::transpose(eulerRotation(vector("PostRotation")));
  }
  const glm::dvec3 scale = pose.of(model, "Lcl Scaling", 1);
  const glm::dvec3 pivot = vector("RotationPivot");
  const glm::dvec3 scaledOrigin = vector("ScalingOffset") + vector("ScalingPivot") * (1.0 - scale);
  return {vector("Lcl Translation") + vector("RotationOffset") + pivot + rotation * (scaledOrigin - pivot),
          rotation, scale};
}

// What a node hands down to its children.
struct Inherited {
  glm::dmat4 toWorld;
  glm::dmat4 unscaledToWorld;  // Without `scale`.
  glm::dvec3 scale{1};
  glm::dvec3 scaleFromAbove{1};  // The part of `scale` that is its ancestors'.
};

// Besides as a matrix, a child can take its parent's scale along its own axes, so that it is never sheared,
// or not at all.
Inherited inherit(const Inherited& parent, const LocalTransform& local, double type) {
  constexpr double kAlongOwnAxes = 0;
  constexpr double kNotTheParents = 2;
  if (type != kAlongOwnAxes && type != kNotTheParents) {
    const glm::dmat4 unscaled = parent.toWorld * rigid(local.translation, local.rotation);
    return {glm::scale(unscaled, local.scale), unscaled, local.scale};
  }
  const glm::dvec3 fromAbove = type == kAlongOwnAxes ? parent.scale : parent.scaleFromAbove;
  const glm::dmat4 unscaled =
      parent.unscaledToWorld * rigid(local.translation * parent.scale, local.rotation);
  return {glm::scale(unscaled, local.scale * fromAbove), unscaled, local.scale * fromAbove, fromAbove};
}

glm::dmat3 axesOf(const Object& settings) {
  glm::dmat3 turn(0);
  for (int row = 0; const std::string axis : {"CoordAxis", "UpAxis", "FrontAxis"}) {
    const double column = settings.number(axis, row);
    turn[column == 1 || column == 2 ? static_cast<int>(column) : 0][row] =
        settings.number(axis + "Sign", 1) < 0 ? -1 : 1;
    ++row;
  }
  return glm::determinant(turn) == 0 ? glm::dmat3(1) : turn;
}

class NodePlacer {
 public:
  NodePlacer(const Document& document, const Pose& pose)
      : document_(document), pose_(pose), axes_(axesOf(document.settings())) {
    const double centimetres = document.settings().number("UnitScaleFactor", 100);
    metresPerUnit_ = centimetres > 0 ? centimetres / 100 : 1;
    for (const Object* layer : document.objectsOf("CollectionExclusive")) {
      if (layer->subtype != "DisplayLayer" || layer->number("Show", 1) != 0) continue;
      for (const Object* model : layer->inputsOf("Model")) inHiddenLayer_.insert(model);
    }
  }

  std::vector<PlacedNode> place() {
    const glm::dmat4 toMetres(axes_ * metresPerUnit_);
    addChildren(document_.root(), {toMetres, toMetres}, 0);
    return std::move(nodes_);
  }

 private:
  void addChildren(const Object& parent, const Inherited& inherited, int depth) {
    const bool isLodGroup =
        parent.subtype == "LodGroup" || !parent.inputsOf("NodeAttribute", "LodGroup").empty();
    for (size_t order = 0; const Object* model : parent.inputsOf("Model")) {
      if (std::ranges::count(ancestors_, model) > 0)
        throw badModel(fmt::format("node {} is its own ancestor", inQuotes(model->name)),
                       code::kBadHierarchy);
      if (!placed_.insert(model).second) continue;  // A node has one place, under its first parent.
      limit::kNodeDepth.check(depth + 1);
      limit::kNodes.check(placed_.size());
      const LocalTransform local = localTransformOf(*model, pose_);
      const Inherited own = inherit(inherited, local, model->number("InheritType", 1));
      if (depth == 0) metresPerOwnUnit_ = ownUnitUnder(local);
      // A group of levels hides all but the one that the editor's camera needed.
      const SourceNode source{model->name, depth, ownSpaceOf(*model, own.toWorld),
                              !isLodGroup && isHidden(*model), isLodGroup && order++ > 0};
      nodes_.push_back({model, source, own.toWorld, geometryTransformOf(*model)});
      ancestors_.push_back(model);
      addChildren(*model, own, depth + 1);
      ancestors_.pop_back();
    }
  }

  // Blender declares centimetres but keeps its meshes in metres, and scales each top node by 100.
  [[nodiscard]] double ownUnitUnder(const LocalTransform& top) const {
    const bool holdsUnit = document_.isFromBlender() && std::abs(top.scale.x) * metresPerUnit_ > 0.1;
    return holdsUnit ? 1 : metresPerUnit_;
  }

  [[nodiscard]] glm::dmat4 ownSpaceOf(const Object& model, const glm::dmat4& toWorld) const {
    return glm::translate(toWorld, model.vector("RotationPivot", 0)) *
           glm::dmat4(glm::transpose(axes_) / metresPerOwnUnit_);
  }

  [[nodiscard]] bool isHidden(const Object& model) const {
    return pose_.of(model, "Visibility", 1).x <= 0 || model.number("Show", 1) == 0 ||
           inHiddenLayer_.contains(&model);
  }

  static glm::dmat4 geometryTransformOf(const Object& model) {
    return glm::scale(
        rigid(model.vector("GeometricTranslation", 0), eulerRotation(model.vector("GeometricRotation", 0))),
        model.vector("GeometricScaling", 1));
  }

  const Document& document_;
  const Pose& pose_;
  glm::dmat3 axes_;
  double metresPerUnit_ = 1;
  double metresPerOwnUnit_ = 1;  // Under the current top node.
  std::set<const Object*> inHiddenLayer_;
  std::set<const Object*> placed_;
  std::vector<const Object*> ancestors_;
  std::vector<PlacedNode> nodes_;
};

}  // namespace

glm::dmat3 eulerRotation(glm::dvec3 degrees) {
  return degrees == glm::dvec3(0) ? glm::dmat3(1) : rotationInOrder(degrees, "XYZ");
}

std::vector<PlacedNode> placeNodes(const Document& document, const Pose& pose) {
  return NodePlacer(document, pose).place();
}

}  // namespace impostor::fbx
