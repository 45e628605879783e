#include "raster/cpu/alpha_plane.h"

#include <algorithm>
#include <utility>

namespace impostor {
namespace {

// For positions from -1 to size.
int wrapTexel(int position, int size, Wrap wrap) {
  return wrap == Wrap::Repeat ? (position + size) % size : glm::clamp(position, 0, size - 1);
}

constexpr int kCells = AlphaPlane::kCells;

// 0 for the cells that hold the middle of a texel with an alpha of `faintest` or more, and else 255.
std::vector<uint8_t> markCells(const Image<Rgba8>& image, int faintest) {
  std::vector<uint8_t> cells(kCells * kCells + 3, 255);  // The last is read as four bytes.
  const auto cellOf = [](int texel, int size) { return (2 * texel + 1) * kCells / (2 * size); };
  std::vector<uint8_t> greatest(image.size.x);
  for (int y = 0; y < image.size.y; ++y) {
    const int row = cellOf(y, image.size.y);
    std::transform(greatest.begin(), greatest.end(), image.row(y), greatest.begin(),
                   [](uint8_t alpha, Rgba8 texel) { return std::max(alpha, texel.a); });
    if (cellOf(y + 1, image.size.y) == row && y + 1 < image.size.y) continue;
    for (int x = 0; x < image.size.x; ++x) {
      if (std::exchange(greatest[x], 0) >= faintest) cells[row * kCells + cellOf(x, image.size.x)] = 0;
    }
  }
  return cells;
}

// A chessboard distance transform. Measuring round a torus is safe for every wrap mode, and takes two rounds.
std::vector<uint8_t> clearancesOf(std::vector<uint8_t> cells) {
  const auto at = [&](int x, int y) -> uint8_t& {
    return cells[(y & (kCells - 1)) * kCells + (x & (kCells - 1))];
  };
  for (const int step : {1, -1}) {
    for (int y = 0; std::abs(y) < 2 * kCells; y += step) {
      for (int x = 0; std::abs(x) < 2 * kCells; x += step) {
        const int nearest =
            std::min({at(x - step, y), at(x - 1, y - step), at(x, y - step), at(x + 1, y - step)});
        at(x, y) = std::min<int>(at(x, y), nearest + 1);
      }
    }
  }
  for (uint8_t& distance : cells) distance = std::max(distance - 1, 0);
  return cells;
}

// In two plain loops, which the compiler vectorises.
AlignedVector<uint8_t> verdictsOn(const AlignedVector<uint8_t>& pairs, AlphaRange range) {
  const size_t entries = pairs.size() / 2 - 1;  // The last has no neighbour, and no sample reads it.
  AlignedVector<uint8_t> packed(entries / 4 + 1);
  std::vector<uint8_t> verdicts(4 * packed.size());
  const uint8_t* const alphas = pairs.data();
  uint8_t* const each = verdicts.data();
  for (size_t entry = 0; entry < entries; ++entry) {
    const uint8_t* const four = alphas + 2 * entry;
    const uint8_t least = std::min(std::min(four[0], four[1]), std::min(four[2], four[3]));
    const uint8_t greatest = std::max(std::max(four[0], four[1]), std::max(four[2], four[3]));
    each[entry] = greatest < range.faintest ? AlphaPlane::kClear
                  : least < range.solid     ? AlphaPlane::kOnEdge
                                            : AlphaPlane::kSolid;
  }
  for (const uint8_t* four = each; uint8_t & byte : packed) {
    byte = four[0] | four[1] << 2 | four[2] << 4 | four[3] << 6;
    four += 4;
  }
  return packed;
}

}  // namespace

AlphaPlane::AlphaPlane(const Image<Rgba8>& image, Sampler sampler, AlphaRange range)
    : size(image.size),
      rowBytes(2 * (size.x + 2)),
      pairs(areaOf({rowBytes, size.y + 1})),
      clearances(clearancesOf(markCells(image, range.faintest))) {
  for (int y = 0; y <= size.y; ++y) {
    const Rgba8* upper = image.row(wrapTexel(y - 1, size.y, sampler.wrapV));
    const Rgba8* lower = image.row(wrapTexel(y, size.y, sampler.wrapV));
    uint8_t* entry = &pairs[areaOf({rowBytes, y})];
    const auto append = [&](int x) {
      *entry++ = upper[x].a;
      *entry++ = lower[x].a;
    };
    append(wrapTexel(-1, size.x, sampler.wrapU));
    for (int x = 0; x < image.size.x; ++x) append(x);
    append(wrapTexel(size.x, size.x, sampler.wrapU));
  }
  verdicts = verdictsOn(pairs, range);
}

}  // namespace impostor
