#include "import/source/polygon_mesh.h"

#include "base/limits.h"
#include "image/color.h"
#include "import/model_warnings.h"

namespace impostor {

void PolygonMesh::closeFace(size_t firstCorner, int slot) {
  const size_t count = corners.size() - firstCorner;
  if (count < 3) {
    hasPointsOrLines = true;
    return;
  }
  limit::kPolygonCorners.check(count);
  limit::kStoredTriangles.check(triangleCount_ += count - 2);
  faces.push_back({static_cast<int>(firstCorner), static_cast<int>(count), slot});
}

void PolygonMesh::addCorner(int64_t point) {
  if (point < 0 || point >= std::ssize(points)) {
    throw badModel(fmt::format("{} uses vertex {}, but has only {}", name, point, points.size()),
                   code::kIndexOutOfRange);
  }
  corners.push_back(static_cast<int>(point));
}

glm::vec3 linearColorOf(glm::dvec3 encoded) {
  // Scans have millions of colours, nearly always from bytes.
  const SrgbTables& srgb = SrgbTables::get();
  const auto linear = [&](double channel) {
    const double clamped = channel > 0 ? std::min(channel, 1.0) : 0;
    const auto byte = static_cast<uint8_t>(clamped * 255 + 0.5);
    return byte / 255.0 == clamped ? srgb.decode(byte) : static_cast<float>(srgbToLinear(clamped));
  };
  return {linear(encoded.r), linear(encoded.g), linear(encoded.b)};
}

}  // namespace impostor
