#include "level/pieces.h"

#include <fmt/format.h>

namespace impostor {
namespace {

// Of all that moving a mesh's vertices leaves as it is.
std::string hashOfSurface(const Survey& survey, const Mesh& mesh) {
  std::string text = survey.looks[mesh.material].hash + contentHash(asBytes(mesh.triangles)) +
                     contentHash(asBytes(mesh.colors));
  for (const std::vector<glm::vec2>& uvs : mesh.uvs.items) text += contentHash(asBytes(uvs));
  return fmt::format("{} {} {}", contentHash(asBytes(text)), mesh.positions.size(), mesh.normals.size());
}

// Three vertices that lie far apart.
glm::ivec3 anchorsOf(const Mesh& mesh) {
  const auto farthest = [&](auto distance) {
    return static_cast<int>(std::ranges::max_element(mesh.positions, {}, distance) - mesh.positions.begin());
  };
  const glm::vec3 start = mesh.positions[0];
  const int second = farthest([&](glm::vec3 point) { return glm::distance(point, start); });
  const glm::vec3 edge = mesh.positions[second] - start;
  return {0, second, farthest([&](glm::vec3 point) { return glm::length(glm::cross(point - start, edge)); })};
}

// Axes at right angles, as long as the anchors' first edge.
glm::dmat4 spaceOfAnchors(const Mesh& mesh, glm::ivec3 anchors) {
  const glm::dvec3 start(mesh.positions[anchors[0]]);
  const glm::dvec3 edge = glm::dvec3(mesh.positions[anchors[1]]) - start;
  const glm::dvec3 normal = glm::normalize(glm::cross(edge, glm::dvec3(mesh.positions[anchors[2]]) - start));
  return glm::dmat4(glm::dmat4x3(edge, glm::cross(normal, edge), normal * glm::length(edge), start));
}

// How far a file's rounding may have moved a vertex. Stored meshes are from 1 to 2 across, and single
// precision loses more the farther from the origin they stood.
double roundingOf(const Survey::Shape& shape) {
  const double distance =
      glm::length(transformPoint(shape.toOriginal, shape.mesh.positions[0])) / shape.toOriginal[0][0];
  return std::min(1e-4 + 2 * std::numeric_limits<float>::epsilon() * distance, 5e-3);
}

// Editors can apply an object's transform to its vertices. This finds that transform again.
std::optional<glm::dmat4> similarityBetween(const Mesh& from, glm::ivec3 anchors, const Mesh& to,
                                            double mostShift) {
  constexpr double kMostTurnOfNormal = 0.02;
  const bool isSame = from.positions == to.positions;
  const glm::dmat4 motion =
      isSame ? glm::dmat4(1) : spaceOfAnchors(to, anchors) * glm::inverse(spaceOfAnchors(from, anchors));
  const glm::dmat3 turn = glm::dmat3(motion) / glm::length(motion[0]);
  for (size_t index = 0; index < from.positions.size(); ++index) {
    if (!(glm::distance(transformPoint(motion, from.positions[index]), glm::dvec3(to.positions[index])) <
          mostShift))
      return std::nullopt;
    if (!from.normals.empty() && glm::distance(turn * glm::dvec3(from.normals[index]),
                                               glm::dvec3(to.normals[index])) > kMostTurnOfNormal)
      return std::nullopt;
  }
  return motion;
}

struct MatchedShape {
  int original;
  glm::dmat4 fromOriginal;  // Both as the file has them.
  Box box;
};

std::vector<MatchedShape> matchShapes(const Survey& survey) {
  constexpr size_t kMostTried =
      64;  // Keeps the time linear where many meshes differ only in their positions.
  std::map<std::string, std::vector<std::pair<int, glm::ivec3>>> originalsBySurface;
  std::map<std::string, size_t> firstByHash;
  std::vector<MatchedShape> matched;
  for (const auto& [mesh, toOriginal] : survey.shapes) {
    const auto shape = static_cast<int>(matched.size());
    if (const auto [first, isNew] = firstByHash.try_emplace(hashOfShape(survey, shape), shape); !isNew) {
      matched.push_back(MatchedShape(matched[first->second]));
      continue;
    }
    MatchedShape& own = matched.emplace_back(MatchedShape{shape, glm::dmat4(1), {}});
    for (const glm::vec3& point : mesh.positions) own.box.add(transformPoint(toOriginal, point));
    auto& originals = originalsBySurface[hashOfSurface(survey, mesh)];
    for (const auto& [other, anchors] : originals) {
      const std::optional<glm::dmat4> motion =
          similarityBetween(survey.shapes[other].mesh, anchors, mesh,
                            roundingOf(survey.shapes[other]) + roundingOf(survey.shapes[shape]));
      if (!motion) continue;
      own.original = other;
      own.fromOriginal = toOriginal * *motion * glm::inverse(survey.shapes[other].toOriginal);
      break;
    }
    if (own.original == shape && originals.size() < kMostTried)
      originals.emplace_back(shape, anchorsOf(mesh));
  }
  return matched;
}

}  // namespace

std::string hashOfShape(const Survey& survey, int shape) {
  const auto& [mesh, toOriginal] = survey.shapes[shape];
  return contentHash(asBytes(hashOfSurface(survey, mesh) + contentHash(asBytes(mesh.positions)) +
                             contentHash(asBytes(mesh.normals)) + contentHash(asBytes(mesh.tangents)) +
                             contentHash(asBytes(std::span(&toOriginal, 1)))));
}

std::vector<Piece> piecesOf(const Survey& survey) {
  const std::vector<MatchedShape> shapes = matchShapes(survey);
  std::map<int, Piece> byNode;
  for (const Survey::Use& use : survey.uses) {
    const MatchedShape& shape = shapes[use.shape];
    Piece& piece = byNode.try_emplace(use.node, Piece{use.node}).first->second;
    piece.parts.push_back({&use, shape.original, use.toWorld * shape.fromOriginal});
    piece.box.add(shape.box.transformed(use.toWorld));
  }
  std::vector<Piece> pieces;
  for (auto& [node, piece] : byNode) {
    piece.boxOfCopies = piece.box;
    if (const auto copies = survey.copies.find(node); copies != survey.copies.end()) {
      if (copies->second.empty()) continue;
      piece.copies = copies->second;
      const glm::dvec3 center = piece.box.center();
      piece.boxOfCopies = piece.box = piece.box.transformed(glm::dmat4(piece.copies[0]));
      for (const glm::dmat4x3& copy : piece.copies) {
        const glm::dvec3 moved = copy * glm::dvec4(center, 1);
        piece.boxOfCopies.add({moved - piece.box.size() / 2.0, moved + piece.box.size() / 2.0});
      }
    }
    pieces.push_back(std::move(piece));
  }
  return pieces;
}

}  // namespace impostor
