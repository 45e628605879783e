#include "export/near_files.h"

#include "base/portable_math.h"
#include "embedded/runtime.h"
#include "export/near_mesh.h"
#include "export/text_template.h"

namespace impostor {
namespace {

Bytes godotLodScene(const NearSubject& subject) {
  constexpr double kHalfFieldOfView = 37.5;  // Of a new Camera3D.
  const double distance = subject.frame.radius * kUsualScreenLines * cosDegrees(kHalfFieldOfView) /
                          (subject.switchPixels * sinDegrees(kHalfFieldOfView));
  return filled(embedded::godot4_lods_tscn,
                {{"name", plainName(subject.stem)},
                 {"near", stringLiteral(subject.stem + ".near.glb")},
                 {"mesh", stringLiteral(subject.stem + ".mesh.tres")},
                 {"frame", floatList(glm::dvec4(subject.frame.center, subject.frame.radius))},
                 {"distance", floatList(glm::dvec1(distance))}});
}

// Bevy decodes only PNG with its default features, and Unity no WebP. Those two and Godot read no quantised
// vertices, and have at most one texture transform for a whole material.
GlbFeatures glbFeaturesOf(Target target) {
  const bool readsAll = target == Target::Generic || target == Target::ThreeJs;
  return {.shortIndices = true,
          .jpeg = target != Target::Bevy,
          .webp = readsAll || target == Target::Godot4,
          .givenVertices = readsAll};
}

// Players walk up to the things of a level. Under the switch's size, the cut-offs would not hold.
double sharpPixelsOf(const NearSubject& subject, const ExportSettings& settings) {
  constexpr int kLeastSwitch = 64;  // A coarser atlas hands over sooner, but the camera comes no less near.
  if (settings.nearSize) return std::max(*settings.nearSize, subject.switchPixels);
  return (subject.isOfLevel ? 8.0 : 4.0) * std::max(subject.switchPixels, kLeastSwitch);
}

}  // namespace

std::vector<PackedFile> nearFiles(Scene scene, const NearSubject& subject, const ExportSettings& settings,
                                  ThreadPool& pool) {
  constexpr size_t kMostGodotSurfaces = 256;
  constexpr int kMostLodTriangles = 1'000'000;
  prepareCutOuts(scene, subject.switchPixels / (2 * subject.frame.radius), pool);
  for (Material& material : scene.materials) {
    if (!readsGlass(settings.target)) dropGlassExtensions(material);
  }
  std::vector<Material> unmerged = scene.materials;
  mergeRoughnessAndMetalness(scene);
  const GlbFeatures features = glbFeaturesOf(settings.target);
  encodeTextures(scene, sharpPixelsOf(subject, settings) / (2 * subject.frame.radius), features, pool);
  std::vector<PackedFile> files{{subject.stem + ".near.glb", {}, true}};
  std::string soleNode;
  // A level of detail is one mesh, in which every instance is written out.
  const bool fitsOneMesh = scene.triangleCount <= kMostLodTriangles;
  if (settings.target == Target::UnityUrp && (fitsOneMesh || subject.isOfLevel)) {
    Scene flat = flattened(scene);
    flat.materials = std::move(unmerged);
    addUnityPrefab(flat, subject, settings.name, files);
  }
  if (subject.isOfLevel || (settings.target == Target::Godot4 && fitsOneMesh))
    scene = flattened(std::move(scene));
  if (settings.target == Target::Godot4 && !subject.isOfLevel && fitsOneMesh &&
      scene.meshes.size() <= kMostGodotSurfaces) {
    soleNode = plainName(subject.stem) + "_LOD0";
    files.push_back({subject.stem + ".lods.tscn", godotLodScene(subject), true});
  }
  files[0].bytes = encodeSceneGlb(std::move(scene), subject.frame, soleNode, features);
  return files;
}

}  // namespace impostor
