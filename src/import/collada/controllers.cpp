#include "import/collada/geometry.h"

#include "import/model_warnings.h"

namespace impostor::collada {

void applyMorph(const Document& document, Element morph, PolygonMesh& mesh) {
  const std::vector<std::string_view> targets =
      namesIn(sourceOf(document, morph.child("targets"), "MORPH_TARGET"));
  const std::vector<double> weights =
      Table(sourceOf(document, morph.child("targets"), "MORPH_WEIGHT")).numbers;
  const bool holdsOffsets = morph.attribute("method").value() == std::string_view("RELATIVE");
  std::map<std::string_view, double> weightOfTarget;
  for (size_t index = 0; index < std::min(targets.size(), weights.size()); ++index)
    weightOfTarget[targets[index]] += weights[index];
  const std::vector<glm::dvec3> base = mesh.points;
  for (const auto& [target, weight] : weightOfTarget) {
    if (weight == 0) continue;
    const Table points(
        sourceOf(document, document.find("geometry", target).child("mesh").child("vertices"), "POSITION"));
    for (size_t point = 0; point < std::min(points.size(), base.size()); ++point)
      mesh.points[point] += (points.vector(point) - (holdsOffsets ? glm::dvec3(0) : base[point])) * weight;
  }
}

Skin readSkin(const Document& document, Element skin,
              const std::function<std::optional<glm::dmat4>(std::string_view)>& jointToWorld) {
  const std::vector<double> shape = numbersIn(skin.child("bind_shape_matrix"));
  const glm::dmat4 toBindPose = shape.size() < 16 ? glm::dmat4(1) : matrixFrom(shape.data());
  const std::vector<double> inverses =
      Table(sourceOf(document, skin.child("joints"), "INV_BIND_MATRIX")).numbers;
  Skin result;
  for (const std::string_view name : namesIn(sourceOf(document, skin.child("joints"), "JOINT"))) {
    const size_t first = 16 * result.joints.size();
    if (first + 16 > inverses.size()) throw badModel("a skin has fewer bind matrices than joints");
    const std::optional<glm::dmat4> toWorld = jointToWorld(name);
    result.joints.push_back(toWorld ? *toWorld * matrixFrom(&inverses[first]) * toBindPose : glm::dmat4(0));
  }

  const Element list = skin.child("vertex_weights");
  const auto offsetOf = [&](const char* semantic) -> size_t {
    return list.find_child_by_attribute("input", "semantic", semantic).attribute("offset").as_uint();
  };
  const size_t jointOffset = offsetOf("JOINT");
  const size_t weightOffset = offsetOf("WEIGHT");
  const size_t stride = std::max(jointOffset, weightOffset) + 1;
  const std::vector<double> weights = Table(sourceOf(document, list, "WEIGHT")).numbers;
  const std::vector<int> indices = indicesIn(list.child("v"));
  size_t at = 0;
  for (int point = 0; const int count : indicesIn(list.child("vcount"))) {
    for (int influence = 0; influence < count; ++influence, at += stride) {
      if (at + stride > indices.size() || static_cast<size_t>(indices[at + weightOffset]) >= weights.size())
        throw badModel("a skin has fewer weights than its vertices need", code::kIndexOutOfRange);
      result.influences.push_back({point, indices[at + jointOffset], weights[indices[at + weightOffset]]});
    }
    ++point;
  }
  return result;
}

}  // namespace impostor::collada
