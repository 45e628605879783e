#include "level/ground.h"

#include "import/node_names.h"

namespace impostor {
namespace {

// Its height, as a share of its length.
double steepnessOf(const Box& box) {
  return box.size().y / std::max(box.size().x, box.size().z);
}

// "Road sign" and "ground fern" are neither road nor ground.
std::string lastWordOf(const std::string& name) {
  std::vector<std::string> words = wordsOfName(name);
  std::erase_if(words, [](const std::string& word) {
    return word.size() < 3 || std::isdigit(static_cast<unsigned char>(word[0])) != 0 || word == "mesh" ||
           word == "tile" || word == "chunk" || word == "lod";
  });
  return words.empty() ? "" : words.back();
}

// Exporters often put a mesh under a node of its own, which has the name.
bool isNamedAs(std::initializer_list<std::string_view> words, const std::vector<Contents::Node>& nodes,
               size_t node) {
  const auto matches = [&](size_t index) {
    return std::ranges::count(words, lastWordOf(nodes[index].name)) > 0;
  };
  const bool isOnlyChild = node > 0 && !nodes[node - 1].hasMesh &&
                           nodes[node - 1].depth < nodes[node].depth &&
                           (node + 1 == nodes.size() || nodes[node + 1].depth < nodes[node].depth);
  return matches(node) || (isOnlyChild && matches(node - 1));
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

// Hills of 45 degrees have a level share of 0.7, and a cube has a third. A "House_Lake" is closed, and
// neither a slab nor the size of an island.
bool GroundFinder::suitsItsName(const Piece& piece) {
  const double steepness = steepnessOf(piece.box);
  if (steepness > 0.5) return false;
  const Facing facing = facingOf(piece);
  return facing.level > 0.4 && (facing.upward > 0.4 || steepness < 0.15 || piece.size() > 20 * usualSize_);
}

bool GroundFinder::isNamedAsPart(const Piece& piece) const {
  return isNamedAs({"floor", "water"}, survey_.contents.nodes, piece.node);
}

bool GroundFinder::isLandscape(const Piece& piece) {
  const bool isLarge = piece.size() >= 3 * usualSize_;
  if ((isLarge && isNamedAsPart(piece)) ||
      isNamedAs({"terrain", "ground", "landscape", "heightmap", "road", "roads", "street", "path", "pavement",
                 "sidewalk", "racetrack", "river", "lake", "ocean"},
                survey_.contents.nodes, piece.node))
    return suitsItsName(piece);
  const double steepness = steepnessOf(piece.box);
  if (steepness > 0.5 || !isLarge) return false;
  const Facing facing = facingOf(piece);
  // A long, low building is as level as a slab, but it is closed, or no larger than a few dozen trees.
  return facing.upward > 0.7 || (facing.level > 0.7 && steepness < 0.1 && piece.size() > 6 * usualSize_);
}

bool GroundFinder::isSheet(const Piece& piece) {
  if (isNamedAsPart(piece)) return suitsItsName(piece);
  return steepnessOf(piece.box) < 0.03 && facingOf(piece).level > 0.85;
}

}  // namespace impostor
