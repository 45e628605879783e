#include "level/group_pieces.h"

namespace impostor {
namespace {

// How many times as large as its largest piece an object may be. A trunk is about half of its tree. A prefab,
// whose pieces hang together and recur, may be a house of wall panels.
constexpr double kMostSpread = 2.5;
constexpr double kMostSpreadOfPrefab = 6;
constexpr size_t kMostCompared = 2048;  // Each with each.

uint64_t signatureOf(const Piece& piece) {
  uint64_t sum = 0;
  for (const Piece::Part& part : piece.parts) {
    const uint64_t bits = (part.original + 1) * 0x9E3779B97F4A7C15;
    sum += (bits ^ bits >> 29) * 0xBF58476D1CE4E5B9;
  }
  return sum;
}

// What can be told of some pieces without comparing each with each.
struct Cluster {
  Box box;
  double largest = 0;
  uint64_t signature = 0;  // The same for the same shapes, in any order.
  std::optional<uint64_t> ofFirst;
  bool isMixed = false;

  void add(const Cluster& other) {
    box.add(other.box);
    largest = std::max(largest, other.largest);
    signature += other.signature;
    isMixed |= other.isMixed || (ofFirst && other.ofFirst && ofFirst != other.ofFirst);
    if (!ofFirst) ofFirst = other.ofFirst;
  }

  void add(const Piece& piece, const Box& where) {
    add({where, piece.size(), signatureOf(piece), signatureOf(piece)});
  }

  [[nodiscard]] double spread() const { return glm::length(box.size()) / largest; }
};

bool touch(const Box& first, const Box& second) {
  const double gap = 0.05 * std::max(first.longestSide(), second.longestSide());
  return first.touches({second.min - gap, second.max + gap});
}

// As a crown is to its trunk, and not to its neighbour's.
bool areStacked(const Box& first, const Box& second) {
  const glm::dvec3 apart = glm::abs(first.center() - second.center());
  const glm::dvec3 near = glm::max(first.size(), second.size()) / 4.0;
  return touch(first, second) && apart.x <= near.x && apart.z <= near.z;
}

// The sets of boxes that hang together.
std::vector<std::vector<size_t>> componentsOf(const std::vector<Box>& boxes,
                                              bool (*areJoined)(const Box&, const Box&)) {
  std::vector<std::vector<size_t>> components;
  std::vector<bool> isTaken(boxes.size());
  for (size_t start = 0; start < boxes.size(); ++start) {
    if (isTaken[start]) continue;
    std::vector<size_t>& members = components.emplace_back(1, start);
    for (size_t next = 0; next < members.size() && boxes.size() <= kMostCompared; ++next) {
      for (size_t other = start + 1; other < boxes.size(); ++other) {
        if (isTaken[other] || !areJoined(boxes[members[next]], boxes[other])) continue;
        isTaken[other] = true;
        members.push_back(other);
      }
    }
    std::ranges::sort(members);
  }
  return components;
}

// Each node with all its descendants.
std::vector<Cluster> clustersOfNodes(const std::vector<Piece>& pieces,
                                     const std::vector<Contents::Node>& nodes) {
  std::vector<Cluster> clusters(nodes.size());
  for (const Piece& piece : pieces) clusters[piece.node].add(piece, piece.boxOfCopies);
  std::map<int, Cluster> pendingAtDepth;
  for (size_t node = nodes.size(); node-- > 0;) {
    clusters[node].add(std::exchange(pendingAtDepth[nodes[node].depth + 1], {}));
    pendingAtDepth[nodes[node].depth].add(clusters[node]);
  }
  return clusters;
}

// From the roots down, the first node whose descendants make one thing is an object.
std::vector<SceneObject> groupByParent(const std::vector<Piece>& pieces,
                                       const std::vector<Contents::Node>& nodes) {
  const std::vector<Cluster> clusters = clustersOfNodes(pieces, nodes);
  std::map<uint64_t, int> recurrences;
  for (size_t node = 0; node < nodes.size(); ++node) {
    const bool onlyWraps = node > 0 && nodes[node].depth > nodes[node - 1].depth &&
                           clusters[node].signature == clusters[node - 1].signature;
    if (!onlyWraps) ++recurrences[clusters[node].signature];
  }
  std::vector<SceneObject> objects;
  auto next = pieces.begin();
  for (int node = 0; node < std::ssize(nodes) && next != pieces.end(); ++node) {
    const Cluster& cluster = clusters[node];
    const bool hasPiece = next->node == node;
    int end = node + 1;
    while (cluster.spread() <= kMostSpreadOfPrefab && end < std::ssize(nodes) &&
           nodes[end].depth > nodes[node].depth)
      ++end;
    const std::span below(
        next, std::partition_point(next, pieces.end(), [&](const Piece& piece) { return piece.node < end; }));
    const auto hangTogether = [&] {
      std::vector<Box> boxes;
      for (const Piece& piece : below) boxes.push_back(piece.boxOfCopies);
      return componentsOf(boxes, touch).size() == 1;
    };
    const bool recurs = recurrences[cluster.signature] > 1;
    const bool isOne =
        below.size() > 1 && (hasPiece || cluster.isMixed) &&
        (cluster.spread() <= kMostSpread ? hasPiece || hangTogether() : recurs && hangTogether());
    if (!isOne && hasPiece) objects.push_back({node, {&*next}, !next->copies.empty()});
    if (!isOne) {
      next += hasPiece ? 1 : 0;
      continue;
    }
    SceneObject& object = objects.emplace_back(SceneObject{node, {}});
    for (const Piece& piece : below) object.pieces.push_back(&piece);
    next += std::ssize(below);
    node = end - 1;
  }
  return objects;
}

// Exporters also write an object as nodes side by side, which have its origin and its GPU instances.
std::vector<SceneObject> groupByOrigin(const std::vector<SceneObject>& objects) {
  std::map<std::tuple<float, float, float, std::string>, std::vector<const SceneObject*>> byOrigin;
  for (const SceneObject& object : objects) {
    const Piece& first = *object.pieces[0];
    const glm::vec3 origin(first.parts[0].use->toWorld[3]);
    byOrigin[{origin.x, origin.y, origin.z, object.isCopied ? contentHash(asBytes(first.copies)) : ""}]
        .push_back(&object);
  }
  std::vector<SceneObject> grouped;
  for (const auto& [origin, sharers] : byOrigin) {
    std::vector<Cluster> clusters(sharers.size());
    std::vector<Box> boxes;
    Cluster all;
    for (const SceneObject* object : sharers) {
      Cluster& own = clusters[boxes.size()];
      for (const Piece* piece : object->pieces)
        own.add(*piece, object->isCopied ? piece->box : piece->boxOfCopies);
      boxes.push_back(own.box);
      all.add(own);
    }
    // Where transforms have been applied, a whole scene has one origin.
    for (const std::vector<size_t>& members :
         componentsOf(boxes, all.spread() <= kMostSpread ? touch : areStacked)) {
      Cluster together;
      for (const size_t member : members) together.add(clusters[member]);
      for (const size_t member : members) {
        if (member != members[0] && together.isMixed && together.spread() <= kMostSpread) {
          std::ranges::copy(sharers[member]->pieces, std::back_inserter(grouped.back().pieces));
        } else {
          grouped.push_back(*sharers[member]);
        }
      }
    }
  }
  std::ranges::sort(grouped, {}, &SceneObject::node);
  return grouped;
}

}  // namespace

std::vector<SceneObject> groupPieces(const std::vector<Piece>& pieces,
                                     const std::vector<Contents::Node>& nodes) {
  return groupByOrigin(groupByParent(pieces, nodes));
}

}  // namespace impostor
