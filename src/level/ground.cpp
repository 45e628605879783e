#include "level/ground.h"

#include "import/node_names.h"

namespace impostor {
namespace {

// Its height, as a share of its length.
double steepnessOf(const Box& box) {
  return box.size().y / std::max(box.size().x, box.size().z);
}

bool namesGround(const std::string& name) {
  constexpr std::array kWords{"terrain", "ground", "landscape", "heightmap", "floor",    "road",
                              "roads",   "street", "path",      "pavement",  "sidewalk", "racetrack",
                              "water",   "river",  "lake",      "ocean"};
  std::vector<std::string> words = wordsOfName(name);
  // "Road sign" and "ground fern" are neither.
  std::erase_if(words, [](const std::string& word) {
    return word.size() < 3 || std::isdigit(static_cast<unsigned char>(word[0])) != 0 || word == "mesh" ||
           word == "tile" || word == "chunk" || word == "lod";
  });
  return !words.empty() && std::ranges::count(kWords, words.back()) > 0;
}

}  // namespace

GroundFinder::GroundFinder(const Survey& survey, const std::vector<Piece>& pieces) : survey_(survey) {
  // Of those that stand up, if there are any, since a terrain may have more tiles than trees.
  std::vector<double> sizes;
  for (const Piece& piece : pieces) {
    if (steepnessOf(piece.box) > 0.3) sizes.push_back(piece.size());
  }
  if (sizes.empty()) std::ranges::transform(pieces, std::back_inserter(sizes), &Piece::size);
  std::ranges::sort(sizes);
  if (!sizes.empty()) usualSize_ = sizes[(sizes.size() - 1) / 2];
}

// It is measured for the first piece that has these shapes, and is about as steep.
GroundFinder::Facing GroundFinder::facingOf(const Piece& piece) {
  std::vector<int> key{static_cast<int>(20 * steepnessOf(piece.box))};
  for (const Piece::Part& part : piece.parts) key.push_back(part.original);
  const auto [entry, isNew] = facings_.try_emplace(key);
  if (!isNew) return entry->second;
  glm::dvec3 sums(0);
  for (const Piece::Part& part : piece.parts) {
    const auto& [mesh, toOriginal] = survey_.shapes[part.use->shape];
    const glm::dmat3 copy = piece.copies.empty() ? glm::dmat3(1) : glm::dmat3(piece.copies[0]);
    const glm::dmat3 toWorld = cofactors(copy * glm::dmat3(part.use->toWorld * toOriginal));
    for (const glm::ivec3& corners : mesh.triangles) {
      const glm::dvec3 first(mesh.positions[corners.x]);
      const glm::dvec3 normal = toWorld * glm::cross(glm::dvec3(mesh.positions[corners.y]) - first,
                                                     glm::dvec3(mesh.positions[corners.z]) - first);
      sums += glm::dvec3(std::abs(normal.y), normal.y, glm::length(normal));
    }
  }
  return entry->second = {sums[0] / sums[2], std::abs(sums[1]) / sums[2]};
}

// Hills of 45 degrees have a level share of 0.7, and a cube has a third.
bool GroundFinder::isLandscape(const Piece& piece) {
  const double steepness = steepnessOf(piece.box);
  const bool isNamed = namesGround(survey_.contents.nodes[piece.node].name);
  if (steepness > 0.5 || (!isNamed && piece.size() < 3 * usualSize_)) return false;
  const Facing facing = facingOf(piece);
  if (isNamed) return facing.level > 0.4;
  // A long, low building is as level as a slab, but it is closed, or no larger than a few dozen trees.
  return facing.upward > 0.7 || (facing.level > 0.7 && steepness < 0.1 && piece.size() > 6 * usualSize_);
}

bool GroundFinder::isSheet(const Piece& piece) {
  return steepnessOf(piece.box) < 0.03 && facingOf(piece).level > 0.85;
}

}  // namespace impostor
