// Generated from shaders/runtime/impostor.glsl by scripts/generate.
// clang-format off
// It is included once for each instruction set.

#include "runtime/glsl_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace impostor::HWY_NAMESPACE::glsl {

// NOLINTBEGIN
struct PixelCore {
  const BoundLevels& impostorDepth;
  const BoundLevels& impostorDiffuse;
  const BoundLevels& impostorNormal;
  Vec4 impostorGrid;
  Vec4 impostorTile;
  Vec4 impostorDepthChannel;
  Vec4 impostorMaps;
  Vec4 impostorStyle;
  Vec4 impostorDiffusePlace;
  Vec4 impostorNormalPlace;
  Vec4 impostorDepthPlace;
  static constexpr float IMPOSTOR_TEXEL_IN_PIXELS = 0.63F;

  PixelCore(const ShaderVectors& vectors, const BoundLevels& impostorDepth, const BoundLevels& impostorDiffuse, const BoundLevels& impostorNormal)
      : impostorDepth(impostorDepth),
        impostorDiffuse(impostorDiffuse),
        impostorNormal(impostorNormal),
        impostorGrid(broadcast(vectors[ShaderVector::Grid])),
        impostorTile(broadcast(vectors[ShaderVector::Tile])),
        impostorDepthChannel(broadcast(vectors[ShaderVector::DepthChannel])),
        impostorMaps(broadcast(vectors[ShaderVector::Maps])),
        impostorStyle(broadcast(vectors[ShaderVector::Style])),
        impostorDiffusePlace(Vec4(0.0F, 0.0F, 1.0F, 1.0F)),
        impostorNormalPlace(Vec4(0.0F, 0.0F, 1.0F, 1.0F)),
        impostorDepthPlace(Vec4(0.0F, 0.0F, 1.0F, 1.0F)) {}

  Vec2 impostorPlaced([[maybe_unused]] Lanes live, const Vec2& uv, const Vec4& place) const {
    return swizzle<0, 1>(place) + uv * swizzle<2, 3>(place);
  }

  Float impostorLargest([[maybe_unused]] Lanes live, const Vec4& values) const {
    return max(max(values[0], values[1]), max(values[2], values[3]));
  }

  Float impostorSurfaceAt([[maybe_unused]] Lanes live, const Vec4& start, const Vec4& rate, const Vec4& window, const Float& level, const Float& along) const {
    Vec2 uv = swizzle<2, 3>(rate) + clamp(swizzle<0, 1>(start) + swizzle<0, 1>(rate) * along, -swizzle<0, 1>(window), swizzle<0, 1>(window));
    Float stored = dot(textureLod(impostorDepth, impostorPlaced(live, uv, impostorDepthPlace), ceil(level)), impostorDepthChannel);
    return start[2] + (2.0F * stored - 1.0F) * start[3];
  }

  Vec4 impostorTap([[maybe_unused]] Lanes live, const Vec4& start, const Vec4& rate, const Vec4& window, const Float& level, const Float& along, Vec2& uv) const {
    Vec2 place = swizzle<0, 1>(start) + swizzle<0, 1>(rate) * along;
    Vec2 inside = clamp(place, -swizzle<0, 1>(window), swizzle<0, 1>(window));
    uv = select(uv, swizzle<2, 3>(rate) + inside, live);
    Vec2 kept = max(Vec2(1.0F) - abs(place - inside) * swizzle<2, 3>(window), Vec2(0.0F));
    Vec4 color = textureLod(impostorDiffuse, impostorPlaced(live, uv, impostorDiffusePlace), level);
    return Vec4(swizzle<0, 1, 2>(color), color[3] * kept[0] * kept[1]);
  }

  Vec3 impostorNormalAt([[maybe_unused]] Lanes live, const Vec2& uv, const Float& level) const {
    return swizzle<0, 1, 2>(textureLod(impostorNormal, impostorPlaced(live, uv, impostorNormalPlace), floor(level + 0.5F))) * 2.0F - Vec3(1.0F);
  }

  Vec3 impostorStep([[maybe_unused]] Lanes live, const Mat4& starts, const Mat4& rates) const {
    Vec3 result{};
    const Lanes taken1 = live && (impostorStyle[0] < 1.5F);
    if (any(taken1)) {
      result = select(result, Vec3(starts[0][2], starts[1][2], starts[2][2]), taken1);
      live = live && !taken1;
      if (!any(live)) return result;
    }
    Float level = starts[3][3];
    Float guess = impostorSurfaceAt(live, starts[0], rates[0], rates[3], level, starts[0][2]);
    Vec3 own = Vec3(impostorSurfaceAt(live, starts[0], rates[0], rates[3], level, guess), impostorSurfaceAt(live, starts[1], rates[1], rates[3], level, guess), impostorSurfaceAt(live, starts[2], rates[2], rates[3], level, guess));
    return select(result, mix(own, Vec3(dot(own, swizzle<0, 1, 2>(starts[3])) / dot(swizzle<0, 1, 2>(starts[3]), Vec3(1.0F))), 0.3F), live);
  }

  Float impostorSideways([[maybe_unused]] Lanes live, const Vec4& rate, const Float& level) const {
    return max(length(swizzle<0, 1>(rate) * swizzle<1, 2>(impostorGrid) * swizzle<0, 1>(impostorTile)), 0.001F) * IMPOSTOR_TEXEL_IN_PIXELS / exp2(level);
  }

  Vec2 impostorMarch([[maybe_unused]] Lanes live, const Vec4& start, const Vec4& rate, const Vec4& window, const Float& level, const Float& weight) const {
    Vec2 result{};
    const Lanes taken1 = live && (weight <= 0.0F);
    if (any(taken1)) {
      result = select(result, Vec2(0.0F), taken1);
      live = live && !taken1;
      if (!any(live)) return result;
    }
    Float wanted = 1.5F / impostorSideways(live, rate, level);
    Float stride = clamp(wanted, 0.125F, 2.0F);
    Float along = 1.0F - 0.4F * stride;
    Float rise = impostorSurfaceAt(live, start, rate, window, level - 0.5F, along) - along;
    Float before = rise - stride;
    Lanes looping2 = live;
    for (int probe = 0; probe < 15; probe++) {
      const Lanes taken3 = looping2 && (rise > -0.25F * min(stride, 2.0F * wanted) || along - stride < -1.0F);
      if (any(taken3)) {
        looping2 = looping2 && !taken3;
        if (!any(looping2)) break;
      }
      along = select(along, along - (stride), looping2);
      before = select(before, rise, looping2);
      rise = select(rise, impostorSurfaceAt(looping2, start, rate, window, level - 0.5F, along) - along, looping2);
    }
    Lanes looping4 = live;
    for (int halving = 0; halving < 3; halving++) {
      const Lanes taken5 = looping4 && (stride < 2.0F * wanted || rise < 0.0F);
      if (any(taken5)) {
        looping4 = looping4 && !taken5;
        if (!any(looping4)) break;
      }
      stride = select(stride, stride * (0.5F), looping4);
      Float between = impostorSurfaceAt(looping4, start, rate, window, level - 0.5F, along + stride) - (along + stride);
      const Lanes taken6 = looping4 && (between < 0.0F);
      if (any(taken6)) {
        before = select(before, between, taken6);
      }
      if (const Lanes other6 = looping4 && !taken6; any(other6)) {
        along = select(along, along + (stride), other6);
        rise = select(rise, between, other6);
      }
    }
    Float slope = max((rise - before) / stride, 0.6F);
    return select(result, Vec2(along + rise / slope, weight / (max(0.25F * start[3] * start[3], 1.0F) * max(2.0F * slope - 1.0F, 1.0F))), live);
  }

  Vec4 impostorColorAt([[maybe_unused]] Lanes live, const Vec4& start, const Vec4& rate, const Vec4& window, const Float& level, const Float& along, Vec2& uv) const {
    Vec4 result{};
    const Lanes taken1 = live && (impostorStyle[0] < 2.5F || impostorStyle[2] < 0.5F);
    if (any(taken1)) {
      result = select(result, impostorTap(taken1, start, rate, window, level, along, uv), taken1);
      live = live && !taken1;
      if (!any(live)) return result;
    }
    Float texels = exp2(level) / IMPOSTOR_TEXEL_IN_PIXELS;
    const Lanes taken2 = live && (texels < 1.25F);
    if (any(taken2)) {
      result = select(result, impostorTap(taken2, start, rate, window, level, along, uv), taken2);
      live = live && !taken2;
      if (!any(live)) return result;
    }
    Float finer = max(log2(0.36F * texels), 0.0F);
    Vec2 side = Vec2(0.24F * sqrt(texels * texels - 1.56F)) / (swizzle<0, 1>(impostorTile) * swizzle<1, 2>(impostorGrid));
    Vec2 size = swizzle<0, 1>(impostorTile) * swizzle<1, 2>(impostorGrid) / exp2(ceil(finer));
    Vec4 wider = Vec4(Vec2(0.5F) / swizzle<1, 2>(impostorGrid) - Vec2(0.5F) / size, size);
    Vec4 a = impostorTap(live, start + Vec4(side, 0.0F, 0.0F), rate, wider, finer, along, uv);
    Vec4 b = impostorTap(live, start - Vec4(side, 0.0F, 0.0F), rate, wider, finer, along, uv);
    Vec4 c = impostorTap(live, start + Vec4(side[0], -side[1], 0.0F, 0.0F), rate, wider, finer, along, uv);
    Vec4 d = impostorTap(live, start - Vec4(side[0], -side[1], 0.0F, 0.0F), rate, wider, finer, along, uv);
    uv = select(uv, swizzle<2, 3>(rate) + clamp(swizzle<0, 1>(start) + swizzle<0, 1>(rate) * along, -swizzle<0, 1>(window), swizzle<0, 1>(window)), live);
    Float sum = a[3] + b[3] + c[3] + d[3];
    return select(result, Vec4((swizzle<0, 1, 2>(a) * a[3] + swizzle<0, 1, 2>(b) * b[3] + swizzle<0, 1, 2>(c) * c[3] + swizzle<0, 1, 2>(d) * d[3]) / max(sum, 0.000001F), 0.25F * sum), live);
  }

  Float impostorTrustInFace([[maybe_unused]] Lanes live, const Vec2& uv, const Float& alpha, const Float& level, const Vec3& ray) const {
    Float result{};
    Lanes isHeld = ray[1] < -0.25F && abs(impostorGrid[0] - 1.5F) > 1.0F;
    const Lanes taken1 = live && (isHeld || alpha * impostorMaps[0] <= 0.0F);
    if (any(taken1)) {
      result = select(result, 1.0F, taken1);
      live = live && !taken1;
      if (!any(live)) return result;
    }
    Vec3 normal = impostorNormalAt(live, uv, level);
    return select(result, clamp(10.0F * (abs(dot(normal, ray)) + 0.5F * (1.0F - length(normal))), 0.05F, 1.0F), live);
  }

  Float impostorTrustInMiss([[maybe_unused]] Lanes live, const Vec4& start, const Vec4& rate, const Vec4& window, const Float& level, const Float& found, const Float& doubt) const {
    Float result{};
    Vec2 uv{};
    Float share = clamp(0.25F * doubt - 1.0F, 0.0F, 0.98F);
    const Lanes taken1 = live && (share <= 0.0F);
    if (any(taken1)) {
      result = select(result, 1.0F, taken1);
      live = live && !taken1;
      if (!any(live)) return result;
    }
    return select(result, 1.0F - share * impostorTap(live, start, rate, window, level, found, uv)[3], live);
  }

  Vec3 impostorLeeway([[maybe_unused]] Lanes live, const Mat4& rates, const Float& level) const {
    return Vec3(0.5F) / Vec3(impostorSideways(live, rates[0], level), impostorSideways(live, rates[1], level), impostorSideways(live, rates[2], level));
  }

  Vec3 impostorMarchAll([[maybe_unused]] Lanes live, const Mat4& starts, const Mat4& rates, Vec3& weights) const {
    Vec2 a = impostorMarch(live, starts[0], rates[0], rates[3], starts[3][3], starts[3][0]);
    Vec2 b = impostorMarch(live, starts[1], rates[1], rates[3], starts[3][3], starts[3][1]);
    Vec2 c = impostorMarch(live, starts[2], rates[2], rates[3], starts[3][3], starts[3][2]);
    weights = select(weights, Vec3(a[1], b[1], c[1]) / (a[1] + b[1] + c[1]), live);
    return Vec3(a[0], b[0], c[0]);
  }

  Vec3 impostorReweigh([[maybe_unused]] Lanes live, const Mat4& starts, const Mat4& rates, const Mat4& taps, const Vec3& ray, const Vec3& own, const Vec3& along, const Vec3& given) const {
    Float level = starts[3][3];
    Vec3 alphas = Vec3(taps[0][2], taps[1][2], taps[2][2]);
    Float found = dot(own, given * alphas) / max(dot(given, alphas), 0.000001F);
    Vec3 lack = (Vec3(impostorLargest(live, Vec4(alphas * sign(given), 0.0F))) - alphas) * sign(given);
    Vec3 doubt = lack * abs(along - Vec3(found)) / impostorLeeway(live, rates, level);
    Vec3 trust = Vec3(impostorTrustInMiss(live, starts[0], rates[0], rates[3], level, found, doubt[0]) * impostorTrustInFace(live, swizzle<0, 1>(taps[0]), alphas[0], level, ray), impostorTrustInMiss(live, starts[1], rates[1], rates[3], level, found, doubt[1]) * impostorTrustInFace(live, swizzle<0, 1>(taps[1]), alphas[1], level, ray), impostorTrustInMiss(live, starts[2], rates[2], rates[3], level, found, doubt[2]) * impostorTrustInFace(live, swizzle<0, 1>(taps[2]), alphas[2], level, ray));
    Vec3 weights = given * trust / (Vec3(1.0F) + 7.0F * lack * max(own - Vec3(found), Vec3(0.0F)));
    Vec3 dissent = abs(alphas - Vec3(dot(weights, alphas) / dot(weights, Vec3(1.0F))));
    weights = weights / (Vec3(1.0F) + 30.0F * max(dissent - Vec3(0.55F), Vec3(0.0F)));
    return weights * (dot(swizzle<0, 1, 2>(starts[3]), Vec3(1.0F)) / dot(weights, Vec3(1.0F)));
  }

  Mat4 impostorTrace([[maybe_unused]] Lanes live, const Mat4& starts, const Mat4& rates, const Vec3& ray, Vec4& color, Float& height, Vec3& weights) const {
    Float level = starts[3][3];
    Vec3 own{};
    Vec3 along{};
    const Lanes taken1 = live && (impostorStyle[0] > 2.5F);
    if (any(taken1)) {
      own = select(own, impostorMarchAll(taken1, starts, rates, weights), taken1);
      Vec3 leeway = impostorLeeway(taken1, rates, level);
      along = select(along, own + clamp(0.3F * (Vec3(dot(own, weights)) - own), -leeway, leeway), taken1);
    }
    if (const Lanes other1 = live && !taken1; any(other1)) {
      along = select(along, impostorStep(other1, starts, rates), other1);
      weights = select(weights, select(Vec3(starts[3][0], 0.0F, 0.0F), swizzle<0, 1, 2>(starts[3]), impostorStyle[0] > 0.5F), other1);
    }
    Vec2 uvA{};
    Vec2 uvB = Vec2(0.0F);
    Vec2 uvC = Vec2(0.0F);
    Vec4 a = impostorColorAt(live, starts[0], rates[0], rates[3], level, along[0], uvA);
    Vec4 b = Vec4(0.0F);
    Vec4 c = Vec4(0.0F);
    const Lanes taken2 = live && (impostorStyle[0] > 0.5F);
    if (any(taken2)) {
      b = select(b, impostorColorAt(taken2, starts[1], rates[1], rates[3], level, along[1], uvB), taken2);
      c = select(c, impostorColorAt(taken2, starts[2], rates[2], rates[3], level, along[2], uvC), taken2);
    }
    const Lanes taken3 = live && (impostorStyle[0] > 2.5F);
    if (any(taken3)) {
      weights = select(weights, impostorReweigh(taken3, starts, rates, Mat4(Vec4(uvA, a[3], 0.0F), Vec4(uvB, b[3], 0.0F), Vec4(uvC, c[3], 0.0F), Vec4(0.0F)), ray, own, along, weights), taken3);
    }
    Vec3 shares = weights * Vec3(a[3], b[3], c[3]);
    Float coverage = shares[0] + shares[1] + shares[2];
    Vec3 parts = shares / max(coverage, 0.000001F);
    color = select(color, Vec4(swizzle<0, 1, 2>(a) * parts[0] + swizzle<0, 1, 2>(b) * parts[1] + swizzle<0, 1, 2>(c) * parts[2], coverage), live);
    height = select(height, dot(along, parts), live);
    return Mat4(Vec4(uvA, shares[0], level), Vec4(uvB, shares[1], level), Vec4(uvC, shares[2], level), Vec4(0.0F));
  }

  Vec3 impostorMeanNormal([[maybe_unused]] Lanes live, const Mat4& taps) const {
    Vec3 sum = impostorNormalAt(live, swizzle<0, 1>(taps[0]), taps[0][3]) * taps[0][2];
    const Lanes taken1 = live && (impostorStyle[0] > 0.5F);
    if (any(taken1)) {
      sum = select(sum, sum + (impostorNormalAt(taken1, swizzle<0, 1>(taps[1]), taps[1][3]) * taps[1][2] + impostorNormalAt(taken1, swizzle<0, 1>(taps[2]), taps[2][3]) * taps[2][2]), taken1);
    }
    return sum * (impostorMaps[0] / max(taps[0][2] + taps[1][2] + taps[2][2], 0.000001F));
  }
};
// NOLINTEND

}  // namespace impostor::HWY_NAMESPACE::glsl
HWY_AFTER_NAMESPACE();
