#include "bake/shade.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bake/shade.cpp"
#include <hwy/foreach_target.h>

#include "bake/open_sky-inl.h"
#include "bake/sample_texture-inl.h"
#include "bake/surface_point-inl.h"

HWY_BEFORE_NAMESPACE();
namespace impostor::HWY_NAMESPACE {
namespace {

// A vector of fragments, unpacked.
struct Fragments {
  Ints triangle;   // Within the mesh.
  Floats2 middle;  // Of the samples, in tile coordinates.
  Floats samples;
  Ints texel;  // Into the piece's texels.
};

// How many samples each fragment has, and the sums of their columns and rows within the block.
struct Moments {
  Ints count, columns, rows;
};

HWY_INLINE Ints sumOfNibbles(Ints nibbles) {
  const Ints bytes = hn::And(nibbles, all(0x0F0F)) + hn::And(hn::ShiftRight<4>(nibbles), all(0x0F0F));
  return hn::And(bytes + hn::ShiftRight<8>(bytes), all(0xFF));
}

// Each row of a block is one nibble, so all four are counted at once.
HWY_INLINE Moments momentsOf(Ints samples) {
  const Ints lowBits = all(0x1111);
  const Ints last = hn::And(hn::ShiftRight<3>(samples), lowBits);
  const Ints lastTwo = last + hn::And(hn::ShiftRight<2>(samples), lowBits);
  const Ints lastThree = lastTwo + hn::And(hn::ShiftRight<1>(samples), lowBits);
  const Ints perRow = lastThree + hn::And(samples, lowBits);
  const Ints rowsBelow = hn::ShiftRight<4>(perRow) + hn::ShiftRight<8>(perRow) + hn::ShiftRight<12>(perRow);
  return {sumOfNibbles(perRow), sumOfNibbles(last + lastTwo + lastThree), sumOfNibbles(rowsBelow)};
}

// Spare lanes repeat the last fragment.
HWY_INLINE Fragments unpack(const ShadingJob& job, std::span<const Fragment> fragments, int firstTriangle) {
  static_assert(sizeof(Fragment) == 2 * sizeof(int32_t));
  const Ints word = hn::ShiftLeft<1>(hn::Min(laneNumbers(), all(static_cast<int>(fragments.size()) - 1)));
  const auto words = gatherRecords<2>(&fragments[0].triangle, word);
  const Ints blockAndSamples = words[1];
  const Moments moments = momentsOf(hn::And(hn::ShiftRight<16>(blockAndSamples), all(0xFFFF)));

  const Floats block = bitField<0, 16>(blockAndSamples);
  const Floats perRow = all(static_cast<float>(job.blocksPerRow));
  const Floats blockRow = toFloats(truncated((block + all(0.5F)) / perRow));
  const Floats2 corner =
      Floats2{block - blockRow * perRow, blockRow} * all(float{VisibleTriangles::kBlockSide});
  const Floats count = toFloats(moments.count);
  const Floats2 inBlock{toFloats(moments.columns) / count, toFloats(moments.rows) / count};

  const int shift = job.camera.texelShift;
  const Ints texel = hn::ShiftRightSame(truncated(corner.y + inBlock.y), shift) * all(job.texels.size.x) +
                     hn::ShiftRightSame(truncated(corner.x + inBlock.x), shift);
  const glm::vec2 origin(job.pieceOrigin);
  return {words[0] - all(firstTriangle), corner + Floats2{all(origin.x), all(origin.y)} + inBlock, count,
          texel};
}

glm::mat3 withUnitScale(const glm::dmat3& matrix) {
  return matrix / largestEntry(matrix);
}

class InstanceShader {
 public:
  InstanceShader(const ShadingJob& job, const Instance& instance)
      : job_(job),
        instance_(instance),
        mesh_(job.scene.meshOf(instance)),
        material_(job.scene.materialOf(mesh_)),
        projection_(job.camera, instance.transform),
        handedness_(static_cast<float>(handedness(instance.transform))),
        tangentToWorld_(withUnitScale(instance.transform)),
        normalToWorld_(withUnitScale(cofactors(instance.transform)) * handedness_) {}

  // `first` is their place in `through`.
  void shade(std::span<const Fragment> packed, const SeenThrough& through, size_t first) const {
    const Fragments fragments = unpack(job_, packed, instance_.firstTriangle);
    const SurfacePoint point(mesh_, projection_, fragments.triangle, fragments.middle, fragments.samples);
    Floats coverage = fragments.samples * all(1.0F / static_cast<float>(1 << (2 * job_.camera.texelShift)));
    if (!through.shares.empty())
      coverage = coverage * weightThroughGlass(point, through, first, packed.size());
    const bool isPlain = job_.extras.wantsOnlyHeight;
    const Floats3 color =
        isPlain || material_.glowsInItsColor ? all(glm::vec3(0)) : baseColor(point) * coverage;
    const Floats3 normal = isPlain ? all(glm::vec3(0)) : worldNormal(point) * coverage;
    const Floats height = (point.nearness - all(kMiddleZ)) * all(kRadiiPerZ) * coverage;
    static_assert(sizeof(Texel) == 8 * sizeof(float));
    const Ints starts = hn::ShiftLeft<3>(fragments.texel);
    Texel& firstTexel = job_.texels.pixels[0];
    const auto count = static_cast<int>(packed.size());
    addToRecords(&firstTexel.color.x, starts, {color.x, color.y, color.z, coverage}, count);
    addToRecords(&firstTexel.normal.x, starts, {normal.x, normal.y, normal.z, height}, count);
    for (int lane = 0; job_.extras.lit != nullptr && lane < count; ++lane) {
      const float facing = glm::dot(vectorIn(normal, lane), job_.extras.sun) / laneOf(coverage, lane);
      job_.extras.lit->pixels[laneOf(fragments.texel, lane)] += vectorIn(color, lane) * matteLight(facing);
    }
    if (job_.extras.finish != nullptr) shadeFinish(point, normal, coverage, fragments.texel, count);
  }

 private:
  [[nodiscard]] HWY_NOINLINE Floats weightThroughGlass(const SurfacePoint& point, const SeenThrough& through,
                                                       size_t first, size_t count) const {
    const Floats shares =
        gather(&through.shares[first], hn::Min(laneNumbers(), all(static_cast<int>(count) - 1)));
    const ShadingTextures::Glass* glass = job_.textures.glassOf(instance_.mesh);
    if (glass == nullptr || through.alphas.empty()) return shares;
    Floats alpha = all(glass->factor);
    if (glass->alpha) {
      const OverTriangle<Floats2> uv = point.overTriangle(mesh_.uvs[Slot::BaseColor]);
      alpha = alpha * sample(*glass->alpha, Slot::BaseColor, point, uv).x;
    }
    alpha = clamped(alpha, kFaintestGlass, 1);
    for (size_t lane = 0; lane < count; ++lane)
      through.alphas[first + lane] = laneOf(alpha, static_cast<int>(lane));
    return shares * alpha;
  }

  HWY_NOINLINE void shadeFinish(const SurfacePoint& point, const Floats3& normal, Floats coverage, Ints texel,
                                int count) const {
    const auto textureOrWhite = [&](Slot slot) {
      return material_.textures[slot] ? sample(slot, point, point.overTriangle(mesh_.uvs[slot]))
                                      : all(glm::vec3(1));
    };
    const Floats roughness = textureOrWhite(Slot::Roughness).y * all(material_.roughness);
    const Floats3 orm =
        Floats3{mix(all(1.0F), textureOrWhite(Slot::Occlusion).x, all(material_.occlusionStrength)) *
                    openSkyAt(point, normal),
                material_.isGlossiness ? all(1.0F) - roughness : roughness,
                textureOrWhite(Slot::Metalness).z * all(material_.metalness)} *
        coverage;
    const Floats3 emission =
        (material_.glowsInItsColor ? baseColor(point)
                                   : textureOrWhite(Slot::Emissive) * all(material_.emission)) *
        coverage;
    const Floats passing =
        textureOrWhite(Slot::Translucency).x * all(job_.textures.translucencyOf(instance_.mesh)) * coverage;
    for (int lane = 0; lane < count; ++lane) {
      FinishTexel& finish = job_.extras.finish->pixels[laneOf(texel, lane)];
      finish[Map::Orm] += vectorIn(orm, lane);
      finish[Map::Emissive] += vectorIn(emission, lane);
      finish[Map::Translucency] += laneOf(passing, lane);
    }
  }

  [[nodiscard]] HWY_INLINE Floats openSkyAt(const SurfacePoint& point, const Floats3& normal) const {
    if (job_.sky.axes.empty()) return all(1.0F);
    const Sphere& frame = job_.sky.frame;
    const glm::mat3 linear(glm::dmat3(instance_.transform) / frame.radius);
    const glm::vec3 offset((glm::dvec3(instance_.transform[3]) - frame.center) / frame.radius);
    const Floats3 face = faceNormal(point);
    return openSky(job_.sky, linear * point.valueOf(point.position) + all(offset),
                   material_.doubleSided ? select(point.showsBack, face * all(-1.0F), face) : face, normal);
  }

  static HWY_INLINE glm::vec3 vectorIn(const Floats3& vectors, int lane) {
    return {laneOf(vectors.x, lane), laneOf(vectors.y, lane), laneOf(vectors.z, lane)};
  }

  [[nodiscard]] HWY_INLINE Floats3 sample(Slot slot, const SurfacePoint& point,
                                          const OverTriangle<Floats2>& uv) const {
    return sample(job_.textures.of(instance_.mesh, slot), slot, point, uv);
  }

  [[nodiscard]] HWY_INLINE Floats3 sample(const MipChain& chain, Slot slot, const SurfacePoint& point,
                                          const OverTriangle<Floats2>& uv) const {
    return sampleTexture(chain, material_.textures[slot].sampler, point.valueOf(uv),
                         footprintArea(chain, uv.toSecond, uv.toThird, point.share));
  }

  [[nodiscard]] HWY_INLINE Floats3 baseColor(const SurfacePoint& point) const {
    Floats3 color = all(glm::vec3(material_.baseColor));
    if (material_.textures[Slot::BaseColor]) {
      color = color * sample(Slot::BaseColor, point, point.overTriangle(mesh_.uvs[Slot::BaseColor]));
    }
    return mesh_.colors.empty() ? color : color * point.interpolate(mesh_.colors);
  }

  [[nodiscard]] HWY_INLINE Floats3 faceNormal(const SurfacePoint& point) const {
    return normalizedOr(normalToWorld_ * cross(point.position.toSecond, point.position.toThird),
                        all(glm::vec3(0)));
  }

  [[nodiscard]] HWY_INLINE Floats3 worldNormal(const SurfacePoint& point) const {
    Floats3 normal = faceNormal(point);
    if (!mesh_.normals.empty())
      normal = normalizedOr(normalToWorld_ * point.interpolate(mesh_.normals), normal);
    if (material_.textures[Slot::Normal]) normal = mappedNormal(point, normal);
    if (!material_.doubleSided || !material_.flipsBackNormals) return normal;
    return select(point.showsBack, normal * all(-1.0F), normal);
  }

  struct TangentFrame {
    Floats3 tangent;
    Floats bitangentSign;
  };

  // Without stored tangents, the frame follows the triangle's UVs. The map's +Y is up the image, against v.
  [[nodiscard]] HWY_INLINE TangentFrame tangentFrame(const SurfacePoint& point,
                                                     const OverTriangle<Floats2>& uv,
                                                     const Floats3& normal) const {
    if (!mesh_.tangents.empty()) {
      return {tangentToWorld_ * point.interpolate(mesh_.tangents),
              gather(&mesh_.tangents[0].w, hn::ShiftLeft<2>(point.vertices[0])) * all(handedness_)};
    }
    const Floats3 toSecond = tangentToWorld_ * point.position.toSecond;
    const Floats3 toThird = tangentToWorld_ * point.position.toThird;
    const Floats winding = hn::CopySign(all(1.0F), cross(uv.toSecond, uv.toThird));
    const Floats3 alongU = (toSecond * uv.toThird.y - toThird * uv.toSecond.y) * winding;
    const Floats3 againstV = (toSecond * uv.toThird.x - toThird * uv.toSecond.x) * winding;
    return {alongU, dot(cross(normal, alongU), againstV)};
  }

  [[nodiscard]] HWY_INLINE Floats3 mappedNormal(const SurfacePoint& point, const Floats3& normal) const {
    const OverTriangle<Floats2> uv = point.overTriangle(mesh_.uvs[Slot::Normal]);
    const Floats3 local = sample(Slot::Normal, point, uv) * all(2.0F) - all(glm::vec3(1));
    const TangentFrame frame = tangentFrame(point, uv, normal);
    const Floats3 tangent =
        normalizedOr(frame.tangent - normal * dot(normal, frame.tangent), all(glm::vec3(0)));
    const Floats3 bitangent = cross(normal, tangent) * hn::CopySign(all(1.0F), frame.bitangentSign);
    const Floats3 sideways = (tangent * local.x + bitangent * local.y) * all(material_.normalScale);
    return normalizedOr(sideways + normal * local.z, normal);
  }

  const ShadingJob& job_;
  const Instance& instance_;
  const Mesh& mesh_;
  const Material& material_;
  Projection projection_;
  float handedness_;
  glm::mat3 tangentToWorld_;
  glm::mat3 normalToWorld_;
};

}  // namespace

void shadeWithLanes(const ShadingJob& job, const Instance& instance, std::span<const Fragment> fragments,
                    const SeenThrough& through) {
  const InstanceShader shader(job, instance);
  for (size_t first = 0; first < fragments.size(); first += kLanes) {
    shader.shade(fragments.subspan(first, std::min<size_t>(kLanes, fragments.size() - first)), through,
                 first);
  }
}

}  // namespace impostor::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace impostor {

HWY_EXPORT(shadeWithLanes);

void shade(const ShadingJob& job, const Instance& instance, std::span<const Fragment> fragments,
           const SeenThrough& through) {
  HWY_DYNAMIC_DISPATCH(shadeWithLanes)(job, instance, fragments, through);
}

float whiteOf(Map map, const Scene& scene) {
  return map == Map::Emissive ? emissiveStrengthOf(scene) : 1;
}

}  // namespace impostor
#endif
