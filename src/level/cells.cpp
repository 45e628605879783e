#include "level/cells.h"

#include <numbers>
#include <unordered_map>

#include "image/color.h"
#include "level/thinning_order.h"
#include "scene/box.h"

namespace impostor {
namespace {

constexpr uint32_t kCellsVersion = 1;
constexpr size_t kPlacementsInCell = 256;
constexpr size_t kRecordBytes = 31;
constexpr size_t kGroupBytes = 3;
constexpr size_t kInNeighbourhood = 64;
constexpr int kPositionBits = 21;

// Instances that are near enough in size to stand in for each other.
struct Layer {
  std::vector<Speckle> members;
  float radius = 0;  // Of the largest.
  float grain = 0;   // The length whose size on screen decides how far it is thinned. 0 if it never is.
};

// For each neighbourhood: 0 if it covers under half of its ground, and rising to 3 where it covers nearly
// all.
std::vector<uint32_t> crowdingsOf(std::span<const Speckle> members) {
  std::vector<uint32_t> crowdings;
  for (size_t first = 0; first < members.size(); first += kInNeighbourhood) {
    const size_t count = std::min(kInNeighbourhood, members.size() - first);
    BoxOf<float> box;
    double area = 0;
    for (const Speckle& member : members.subspan(first, count)) {
      box.add(member.center);
      area += member.area;
    }
    // The box round a grid of centres lacks one row and one column of their ground.
    const double inside = 1 - 1 / std::sqrt(static_cast<double>(count));
    const double cover = area * inside * inside / std::max(1.0 * box.size().x * box.size().z, 1e-30);
    crowdings.push_back(static_cast<uint32_t>(std::clamp((cover - 0.3) / 0.15, 0.0, 3.0)));
  }
  return crowdings;
}

class CellEncoder {
 public:
  CellEncoder(const Placements& placements, const std::vector<PlacedAsset>& assets, ThreadPool& pool)
      : placements_(placements), assets_(assets), pool_(pool), radii_(placements.size()) {
    pool.forEachItem(placements.size(), [&](size_t index) {
      radii_[index] = static_cast<float>(largestScaleOf(placements[index].axes) *
                                         assets[placements[index].asset].frame.radius);
    });
  }

  Bytes encode() {
    std::vector<Layer> layers = splitIntoLayers();
    Bytes file = toBytes("IMPL");
    append<uint32_t>(
        file, {kCellsVersion, static_cast<uint32_t>(assets_.size()), static_cast<uint32_t>(layers.size())});
    for (const PlacedAsset& asset : assets_) {
      append<glm::vec4>(file, {glm::vec4(asset.frame.center, asset.frame.radius)});
      append<uint32_t>(file, {static_cast<uint32_t>(asset.slot), static_cast<uint32_t>(asset.switchPixels)});
    }
    size_t cells = 0;
    for (const Layer& layer : layers) {
      append<uint32_t>(file, {static_cast<uint32_t>(layer.members.size())});
      append<float>(file, {layer.radius, layer.grain});
      cells += cellsOf(layer);
    }
    size_t boxesAt = file.size();
    size_t recordsAt = boxesAt + cells * sizeof(BoxOf<float>);
    file.reserve(recordsAt + placements_.size() * (kRecordBytes + 1));
    file.resize(recordsAt + placements_.size() * kRecordBytes);
    for (Layer& layer : layers) {
      sortForThinning(layer.members, pool_);
      pool_.forEach(cellsOf(layer), [&](size_t cell) {
        const size_t first = cell * kPlacementsInCell;
        writeCell(std::span(layer.members)
                      .subspan(first, std::min(kPlacementsInCell, layer.members.size() - first)),
                  layer.radius, &file[boxesAt + cell * sizeof(BoxOf<float>)],
                  &file[recordsAt + first * kRecordBytes]);
      });
      boxesAt += cellsOf(layer) * sizeof(BoxOf<float>);
      recordsAt += layer.members.size() * kRecordBytes;
    }
    for (const Layer& layer : layers) {
      const std::vector<uint32_t> crowdings = crowdingsOf(layer.members);
      const size_t groupsAt = file.size();
      file.resize(groupsAt + kGroupBytes * (layer.members.size() / kSpecklesInGroup));
      pool_.forEachItem(layer.members.size() / kSpecklesInGroup, [&](size_t group) {
        const uint32_t bits =
            encodeGroup(std::span(layer.members).subspan(kSpecklesInGroup * group, kSpecklesInGroup)) |
            crowdings[kSpecklesInGroup * group / kInNeighbourhood] << 20;
        std::memcpy(&file[groupsAt + kGroupBytes * group], &bits, kGroupBytes);
      });
    }
    return file;
  }

 private:
  static size_t cellsOf(const Layer& layer) {
    return (layer.members.size() + kPlacementsInCell - 1) / kPlacementsInCell;
  }

  [[nodiscard]] glm::dvec3 centerOf(size_t index) const {
    const Placement& placement = placements_[index];
    return placement.origin + glm::dmat3(placement.axes) * assets_[placement.asset].frame.center;
  }

  // A class of size spans a factor of 4, and one lies round the median, so most forests have just that.
  [[nodiscard]] std::vector<Layer> splitIntoLayers() const {
    std::vector<float> sorted = radii_;
    const auto middle = sorted.begin() + std::ssize(sorted) / 2;
    std::nth_element(sorted.begin(), middle, sorted.end());
    std::map<int, std::vector<Speckle>> classes;
    for (uint32_t index = 0; index < radii_.size(); ++index) {
      const double cover = assets_[placements_[index].asset].mean.a;
      classes[std::ilogb(2.0 * radii_[index] / *middle) >> 1].push_back(
          {centerOf(index), static_cast<float>(4 * cover * radii_[index] * radii_[index]), index});
    }
    std::vector<Layer> layers;
    for (auto& [size, members] : classes) {
      std::vector<Speckle> lone = takeLoneOnes(members);
      if (!members.empty()) layers.push_back(layerOf(std::move(members), false));
      if (!lone.empty()) layers.push_back(layerOf(std::move(lone), true));
    }
    return layers;
  }

  [[nodiscard]] double meanDiameterOf(const std::vector<Speckle>& members) const {
    double sum = 0;
    for (const Speckle& member : members) sum += radii_[member.index];
    return 2 * sum / static_cast<double>(members.size());
  }

  // Those that stand over kMostSpacing diameters apart. Each can be told from the next, so none may stand in
  // for another until they are much farther away.
  static constexpr int kMostSpacing = 4;
  std::vector<Speckle> takeLoneOnes(std::vector<Speckle>& members) const {
    constexpr int kAcrossSquare = 4;
    const double side = kAcrossSquare * kMostSpacing * meanDiameterOf(members);
    BoxOf<float> box;
    for (const Speckle& member : members) box.add(member.center);
    // A whole number of them spans the box, so that none at its edge is a sliver.
    const glm::dvec3 across = glm::clamp(glm::floor(glm::dvec3(box.size()) / side), 1.0, 4e9);
    const auto squareOf = [&](const Speckle& member) {
      const glm::dvec3 share = glm::dvec3(member.center - box.min) / glm::max(glm::dvec3(box.size()), side);
      const glm::u64vec3 square(glm::min(share * across, across - 1.0));
      return square.x << 32 | square.z;
    };
    std::unordered_map<uint64_t, uint32_t> counts;
    for (const Speckle& member : members) ++counts[squareOf(member)];
    std::vector<Speckle> lone;
    std::erase_if(members, [&](const Speckle& member) {
      const bool isLone = counts[squareOf(member)] < kAcrossSquare * kAcrossSquare;
      if (isLone) lone.push_back(member);
      return isLone;
    });
    return lone;
  }

  [[nodiscard]] Layer layerOf(std::vector<Speckle> members, bool areLone) const {
    constexpr size_t kFewestThinned = 64;  // Fewer would save nothing, and leave too few to keep their area.
    BoxOf<float> box;
    float radius = 0;
    for (const Speckle& member : members) {
      box.add(member.center);
      radius = std::max(radius, radii_[member.index]);
    }
    const double spacing = std::sqrt(1.0 * box.size().x * box.size().z / static_cast<double>(members.size()));
    const double grain = members.size() < kFewestThinned
                             ? 0
                             : std::max(meanDiameterOf(members), areLone ? spacing / kMostSpacing : 0);
    return {std::move(members), radius, static_cast<float>(grain)};
  }

  // How the mean colour and area of a group differ from those of its first, in sixths of an octave.
  [[nodiscard]] uint32_t encodeGroup(std::span<const Speckle> group) const {
    constexpr double kBlack = 1e-3;  // Keeps the ratios finite.
    const auto colorOf = [&](const Speckle& member) {
      const Placement& placement = placements_[member.index];
      return glm::dvec3(assets_[placement.asset].mean) *
                 glm::dvec3(SrgbTables::get().decode(Rgba8(placement.tint, 0))) +
             kBlack;
    };
    glm::dvec4 sums(0);
    for (const Speckle& member : group) sums += glm::dvec4(colorOf(member), 1) * (member.area + 1e-30);
    const glm::dvec4 ratios(glm::dvec3(sums) / sums.a / colorOf(group[0]),
                            sums.a / kSpecklesInGroup / (group[0].area + 1e-30));
    uint32_t bits = 0;
    for (int part = 0; part < 4; ++part) {
      const double cube = ratios[part] * ratios[part] * ratios[part];
      bits |= (std::clamp(std::ilogb(std::numbers::sqrt2 * cube * cube), -16, 15) & 31) << 5 * part;
    }
    return bits;
  }

  void writeCell(std::span<const Speckle> members, double radius, uint8_t* boxBytes, uint8_t* record) const {
    constexpr double kLastStep = (1 << kPositionBits) - 1;
    BoxOf<float> box;
    for (const Speckle& member : members) box.add(member.center);
    std::memcpy(boxBytes, &box, sizeof box);
    const auto put = [&](auto value) {
      std::memcpy(record, &value, sizeof value);
      record += sizeof value;
    };
    for (const Speckle& member : members) {
      const Placement& placement = placements_[member.index];
      const glm::dvec3 share = (centerOf(member.index) - glm::dvec3(box.min)) /
                               glm::max(glm::dvec3(box.max) - glm::dvec3(box.min), 1e-30);
      const glm::u64vec3 steps(glm::clamp(share, 0.0, 1.0) * kLastStep + 0.5);
      put(steps.x | steps.y << kPositionBits | steps.z << 2 * kPositionBits);
      const double toSteps = 32767 * assets_[placement.asset].frame.radius / radius;
      for (int axis = 0; axis < 3; ++axis)
        put(glm::i16vec3(
            glm::clamp(glm::round(glm::dvec3(placement.axes[axis]) * toSteps), -32767.0, 32767.0)));
      put(placement.asset);
      put(placement.tint);
    }
  }

  const Placements& placements_;
  const std::vector<PlacedAsset>& assets_;
  ThreadPool& pool_;
  std::vector<float> radii_;
};

}  // namespace

std::string hashOfPlacements(const Placements& placements) {
  constexpr size_t kAtOnce = 4096;
  std::string hash = "level";
  for (size_t first = 0; first < placements.size(); first += kAtOnce) {
    Bytes bytes = toBytes(hash);
    for (const Placement& each :
         std::span(placements).subspan(first, std::min(kAtOnce, placements.size() - first)))
      append(bytes, asBytes(std::span(&each, 1))
                        .first(offsetof(Placement, tint) + sizeof each.tint));  // Without its padding.
    hash = contentHash(bytes);
  }
  return hash;
}

Bytes encodeCells(const Placements& placements, const std::vector<PlacedAsset>& assets, ThreadPool& pool) {
  return CellEncoder(placements, assets, pool).encode();
}

}  // namespace impostor
