// How large a near mesh's textures must be, and the files that hold them.
#include <map>

#include "export/near_mesh.h"
#include "image/color.h"
#include "image/filter.h"
#include "image/image_files.h"
#include "import/surface_survey.h"

namespace impostor {
namespace {

struct ImageNeeds {
  struct Patch {
    double texelsPerUnit;
    double area;
  };

  std::vector<Patch> patches;
  bool isColor = false;
};

// Along the direction in which the triangle has the fewest. That is 0 where a palette gives it one colour, or
// a gradient.
double leastTexelsPerUnit(const glm::dmat2x3& edges, const glm::dmat2& inTexels) {
  const glm::dmat2 stretch =
      glm::inverse(glm::transpose(edges) * edges) * (glm::transpose(inTexels) * inTexels);
  const double mean = (stretch[0][0] + stretch[1][1]) / 2;
  const double least = mean - std::sqrt(std::max(mean * mean - glm::determinant(stretch), 0.0));
  return least > 0 ? std::sqrt(least) : 0;  // NaN too becomes 0.
}

void addPatches(const Mesh& mesh, const glm::dmat3& transform, double copies,
                const std::vector<glm::vec2>& uvs, glm::dvec2 imageSize, ImageNeeds& needs) {
  const size_t stride = strideOverTriangles(mesh);
  for (size_t index = 0; index < mesh.triangles.size(); index += stride) {
    const glm::ivec3 corners = mesh.triangles[index];
    glm::dmat2x3 edges;
    glm::dmat2 inTexels;
    for (int edge = 0; edge < 2; ++edge) {
      edges[edge] = transform * glm::dvec3(mesh.positions[corners[edge + 1]] - mesh.positions[corners[0]]);
      inTexels[edge] = (glm::dvec2(uvs[corners[edge + 1]]) - glm::dvec2(uvs[corners[0]])) * imageSize;
    }
    const double area = glm::length(glm::cross(edges[0], edges[1]));
    needs.patches.push_back(
        {leastTexelsPerUnit(edges, inTexels), area * copies * static_cast<double>(stride)});
  }
}

// Each mesh counts as if all its instances were as large as the largest.
std::map<int, ImageNeeds> needsByImage(const Scene& scene) {
  const auto sizeOf = [](const glm::dmat3& axes) {
    return glm::length(axes[0]) + glm::length(axes[1]) + glm::length(axes[2]);
  };
  std::vector<glm::dmat3> largest(scene.meshes.size(), glm::dmat3(0));
  std::vector<int> copies(scene.meshes.size());
  for (const Instance& instance : scene.instances) {
    ++copies[instance.mesh];
    if (sizeOf(instance.transform) > sizeOf(largest[instance.mesh]))
      largest[instance.mesh] = instance.transform;
  }
  std::map<int, ImageNeeds> found;
  for (size_t index = 0; index < scene.meshes.size(); ++index) {
    if (copies[index] == 0) continue;
    const Mesh& mesh = scene.meshes[index];
    for (const UsedTexture& used : texturesOf(mesh, scene.materialOf(mesh))) {
      ImageNeeds& needs = found[used.texture.image];
      needs.isColor |= used.isColor;
      addPatches(mesh, largest[index], copies[index], used.uvs, scene.images[used.texture.image].size, needs);
    }
  }
  return found;
}

// All but a tenth of the surface has at least so many. Caps and seams are often stretched, and never sharp.
double texelsPerUnitOf(std::vector<ImageNeeds::Patch> patches) {
  std::ranges::stable_sort(patches, {}, &ImageNeeds::Patch::texelsPerUnit);
  double spared = 0;
  for (const ImageNeeds::Patch& patch : patches) spared += patch.area / 10;
  return std::find_if(patches.begin(), patches.end() - 1,
                      [&](const ImageNeeds::Patch& patch) { return (spared -= patch.area) < 0; })
      ->texelsPerUnit;
}

// As an engine makes it, so that the levels that are left are the ones that the cut-off was measured for.
Image<Rgba8> nextMipOf(const Image<Rgba8>& image, bool isColor) {
  const SrgbTables& srgb = SrgbTables::get();
  return halved(image.size, [&](const std::array<glm::ivec2, 4>& block) {
    glm::vec4 mean(0);
    for (const glm::ivec2 at : block) {
      const glm::vec4 stored = glm::vec4(image[at]) / 255.0F;
      mean += (isColor ? glm::vec4(srgb.decode(image[at]), stored.a) : stored) / 4.0F;
    }
    const glm::vec3 color = isColor ? srgb.encode(glm::vec3(mean)) : glm::vec3(mean);
    return Rgba8(toByte(color.r), toByte(color.g), toByte(color.b), toByte(mean.a));
  });
}

std::shared_ptr<const Bytes> fileFor(const Image<Rgba8>& whole, const KeptImage& source,
                                     const ImageNeeds& needs, double pixelsPerUnit,
                                     const GlbFeatures& features) {
  constexpr int kSmallEnough = 64;
  constexpr double kTwice = 1.98;  // Round numbers are common, and must not fall to either side by rounding.
  std::optional<Image<Rgba8>> reduced;
  const Image<Rgba8>* image = &whole;
  for (double texelsPerPixel = texelsPerUnitOf(needs.patches) / pixelsPerUnit;
       texelsPerPixel >= kTwice && std::max(image->size.x, image->size.y) > kSmallEnough; texelsPerPixel /= 2)
    image = &reduced.emplace(nextMipOf(*image, needs.isColor));

  const std::optional<ImageType> type = source.file ? portableTypeOf(*source.file) : std::nullopt;
  const bool sourceServes = type == ImageType::Png || (type == ImageType::Jpeg && features.jpeg) ||
                            (type == ImageType::Webp && features.webp);
  if (sourceServes && !reduced) return source.file;
  Bytes file = source.isLossy && features.jpeg && isOpaque(*image) ? encodeJpeg(*image, needs.isColor)
                                                                   : encodeSmallPng(*image);
  if (sourceServes && source.file->size() <= file.size()) return source.file;
  return std::make_shared<const Bytes>(std::move(file));
}

}  // namespace

void encodeTextures(Scene& scene, double pixelsPerUnit, const GlbFeatures& features, ThreadPool& pool) {
  const std::map<int, ImageNeeds> needs = needsByImage(scene);
  std::vector<std::pair<int, KeptImage*>> used;
  used.reserve(needs.size());
  for (const auto& entry : needs) used.emplace_back(entry.first, &scene.kept.images[entry.first]);
  pool.forEach(used.size(), [&](size_t index) {
    const auto [image, kept] = used[index];
    kept->file = fileFor(scene.images[image], *kept, needs.at(image), pixelsPerUnit, features);
  });
}

}  // namespace impostor
