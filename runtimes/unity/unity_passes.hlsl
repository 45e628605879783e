// The passes of every impostor's shader, which defines its constants first.

#include "@@common@@"

CBUFFER_START(UnityPerMaterial)
#ifndef PACK
float4 @@vectors@@;
float _Value;
#endif
float _Translucency, _Card, _Flipped, _DataFlipped;
#ifdef LEVEL
// The viewer, with the pixels that a unit has at a distance of 1; and the ends of the switch and of the far limit.
float4 _Viewer, _Ranges;
#endif
CBUFFER_END
Texture2D @@textures@@;
SamplerState impostor_trilinear_clamp_sampler;  // Unity makes the sampler from this name.
#define impostorSampler impostor_trilinear_clamp_sampler

// Unity turns a DDS file upside down as it imports it, and cannot do so to ASTC blocks. So this turns the core's reads to match.
float2 FlippedUv(float2 uv) {
  return float2(uv.x, _Flipped > 0 ? 1 - uv.y : uv.y);
}

#define impostorStyle float4(MODE, _Card, FOUR_TAPS, ALPHA_STYLE)
#ifdef PACK
@@table@@// Set these for each instance, with a MaterialPropertyBlock. A slot is the asset's, plus the frame.
UNITY_INSTANCING_BUFFER_START(ImpostorInstance)
UNITY_DEFINE_INSTANCED_PROP(float, _Slot)
UNITY_DEFINE_INSTANCED_PROP(float4, _Tint)
UNITY_DEFINE_INSTANCED_PROP(float, _Value)
#ifdef LEVEL
UNITY_DEFINE_INSTANCED_PROP(float4, _StandIn)  // Its rank, its grain and its group.
#endif
UNITY_INSTANCING_BUFFER_END(ImpostorInstance)
Texture2D<float4> impostorTable;
float4 impostorTable_TexelSize;

float4 TableAt(int column) {
  float slot = UNITY_ACCESS_INSTANCED_PROP(ImpostorInstance, _Slot);
  return impostorTable.Load(int3(column, _DataFlipped > 0 ? impostorTable_TexelSize.w - 1 - slot : slot, 0));
}

#define CORNER(uv) TableAt(FIRST_CORNER + (int)round(uv.x)).xy
#define TINT UNITY_ACCESS_INSTANCED_PROP(ImpostorInstance, _Tint).rgb
#define VALUE UNITY_ACCESS_INSTANCED_PROP(ImpostorInstance, _Value)
#else
#define CORNER(uv) uv
@@places@@#define TINT 1
#define VALUE _Value
#endif

// The frames are always a DDS file, whatever the maps are. This undoes or adds the flip that the maps get.
float4 FramesPlace() {
  return _Flipped == _DataFlipped ? impostorFramesPlace : impostorFramesPlace * float4(1, -1, 1, -1) + float4(0, 1, 0, 0);
}
#undef impostorFramesPlace
#define impostorFramesPlace FramesPlace()

#define SampleLevel(state, uv, level) SampleLevel(state, FlippedUv(uv), level)
#include "@@core@@"
#undef SampleLevel

struct Attributes {
  float2 uv : TEXCOORD0;
  UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct Varyings {
  float4 positionCS : SV_POSITION;
  float4 startA : TEXCOORD0;
  float4 startB : TEXCOORD1;
  float4 startC : TEXCOORD2;
  float4 rateA : TEXCOORD3;
  float4 rateB : TEXCOORD4;
  float4 rateC : TEXCOORD5;
  nointerpolation float4 weightsAndLevel : TEXCOORD6;
  nointerpolation float4 window : TEXCOORD7;
  float3 originWS : TEXCOORD8;  // The surface lies at origin + height * ray.
  float4 rayAndSeed : TEXCOORD9;
  nointerpolation float4 correction : TEXCOORD10;
#ifdef LEVEL
  nointerpolation float4 gainAndFade : TEXCOORD11;
#endif
  UNITY_VERTEX_INPUT_INSTANCE_ID
  UNITY_VERTEX_OUTPUT_STEREO
};

struct Surface {
  float4 color;  // As it was baked, with the share of the pixel that it covers.
  float3 meanNormalWS;
  float3 positionWS;
  float4x4 taps;
};

struct Targets {
  half4 color : SV_Target0;
#if defined(_WRITE_RENDERING_LAYERS) && UNITY_VERSION >= 60020000  // Unity 6.2 made this an integer target.
  uint layers : SV_Target1;
#elif defined(_WRITE_RENDERING_LAYERS)
  float4 layers : SV_Target1;
#endif
  float depth : SV_Depth;
};

Targets TargetsOf(half4 color, float depth) {
  Targets targets;
  targets.color = color;
#if defined(_WRITE_RENDERING_LAYERS) && UNITY_VERSION >= 60020000
  targets.layers = EncodeMeshRenderingLayer();
#elif defined(_WRITE_RENDERING_LAYERS)
  targets.layers = float4(EncodeMeshRenderingLayer(GetMeshRenderingLayer()), 0, 0, 0);
#endif
  targets.depth = depth;
  return targets;
}

float4x4 InverseOf(float4x4 affine) {
  float4x4 columns = transpose(affine);
  float3 x = cross(columns[1].xyz, columns[2].xyz), y = cross(columns[2].xyz, columns[0].xyz), z = cross(columns[0].xyz, columns[1].xyz);
  float3 origin = columns[3].xyz;
  float volume = dot(x, columns[0].xyz);
  return float4x4(float4(x, -dot(x, origin)) / volume, float4(y, -dot(y, origin)) / volume, float4(z, -dot(z, origin)) / volume, float4(0, 0, 0, 1));
}

float4 EyeOfPass(float4x4 toModel) {
#if !defined(IMPOSTOR_SHADOW_PASS)
  float3 camera = GetCurrentViewPosition(), axis = -GetViewForwardDir();
  bool orthographic = !IsPerspectiveProjection();
#elif defined(_CASTING_PUNCTUAL_LIGHT_SHADOW)
  float3 camera = _LightPosition, axis = _LightPosition - TransformObjectToWorld(float3(0, 0, 0));
  bool orthographic = false;
#else
  float3 camera = float3(0, 0, 0), axis = _LightDirection;
  bool orthographic = true;
#endif
  return impostorEye(mul(toModel, float4(camera, 1)).xyz, mul(toModel, float4(axis, 0)).xyz, orthographic);
}

Varyings CardVertex(Attributes input) {
  Varyings output = (Varyings)0;
  UNITY_SETUP_INSTANCE_ID(input);
  UNITY_TRANSFER_INSTANCE_ID(input, output);
  UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(output);
  float4x4 atRest = mul(GetObjectToWorldMatrix(), MIRROR);
  // The core's matrices of vectors hold them as rows.
  float4x4 toWorld = atRest + transpose(impostorBend(atRest, impostorFrame, impostorSway, WeatherFor(VALUE)));
  float4x4 toModel = InverseOf(toWorld);
  float4 eye = EyeOfPass(toModel);
  float3 corner;
  float4x4 starts, rates;
#ifdef IMPOSTOR_SHADOW_PASS  // It does not know its viewport, so each pixel finds its own size.
  float pixelSize = 0;
  corner = impostorCardPoint(CORNER(input.uv), eye);
  impostorCardRays(corner, eye, starts, rates);
#else
  float clipW = TransformWorldToHClip(mul(toWorld, float4(impostorFrame.xyz, 1)).xyz).w;
  float3 right = mul(toModel, float4(UNITY_MATRIX_V[0].xyz, 0)).xyz, up = mul(toModel, float4(UNITY_MATRIX_V[1].xyz, 0)).xyz;
  float pixelSize = impostorPixelSize(clipW, UNITY_MATRIX_P[1][1] * _ScaledScreenParams.y, right, up);
  impostorCorner(CORNER(input.uv), eye, pixelSize, corner, starts, rates);
#endif
#ifdef LEVEL
  float3 standIn = UNITY_ACCESS_INSTANCED_PROP(ImpostorInstance, _StandIn).xyz;
  float range = distance(_Viewer.xyz, mul(atRest, float4(impostorFrame.xyz, 1)).xyz);
  float4 gain = impostorStandIn(range, _Ranges.zw, standIn.y * _Viewer.w, standIn.x, standIn.z);
  float3 stretch = impostorStretch(eye, pixelSize, gain.w, standIn.z);
  float2 ends = _Ranges.xy * (impostorSwitch.x * length(mul(atRest, float4(0, 1, 0, 0)).xyz));
  output.gainAndFade = float4(gain.rgb, saturate((range - ends.x) / (ends.y - ends.x)));
  corner = impostorStretched(corner, eye, stretch) * sign(gain.w * output.gainAndFade.w);
  starts[3] *= float4(stretch.zzz, 1);
#endif
  output.startA = starts[0];
  output.startB = starts[1];
  output.startC = starts[2];
  output.weightsAndLevel = starts[3];
  output.rateA = rates[0];
  output.rateB = rates[1];
  output.rateC = rates[2];
  output.window = rates[3];
  output.originWS = mul(toWorld, float4(impostorFrame.xyz + impostorOrigin(corner, eye) * impostorFrame.w, 1)).xyz;
  output.rayAndSeed = float4(mul(toWorld, float4(impostorRay(corner, eye) * impostorFrame.w, 0)).xyz, impostorSeed(TransformObjectToWorld(float3(0, 0, 0))));
  output.correction = impostorCorrection(eye);
  output.positionCS = TransformWorldToHClip(mul(toWorld, float4(corner, 1)).xyz);
#ifdef IMPOSTOR_SHADOW_PASS
  output.positionCS = ClampedForShadow(output.positionCS);
#endif
  return output;
}

float DepthOf(float3 positionWS) {
  float4 positionCS = TransformWorldToHClip(positionWS);
#if UNITY_REVERSED_Z
  return positionCS.z / positionCS.w;
#else
  return (positionCS.z / positionCS.w - UNITY_NEAR_CLIP_VALUE) / (1 - UNITY_NEAR_CLIP_VALUE);
#endif
}

// `samples` is 0 in a pass that draws no colour. Such a pass keeps the very pixels of an opaque impostor that the
// forward one does, at the same depth, since depth priming tests for equality. Of a blended one it keeps what is solid.
Surface FindSurface(Varyings input, float samples, out float depth) {
  UNITY_SETUP_INSTANCE_ID(input);
  UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input);
  float4x4 starts = float4x4(input.startA, input.startB, input.startC, input.weightsAndLevel);
  float4x4 rates = float4x4(input.rateA, input.rateB, input.rateC, input.window);
  float4x4 axes = impostorNormalAxes(mul(GetObjectToWorldMatrix(), MIRROR));
  float3 ray = input.rayAndSeed.xyz;
#ifdef IMPOSTOR_SHADOW_PASS
  impostorSizeRays(starts, rates, max(length(ddx(input.originWS)), length(ddy(input.originWS))) * impostorFrame.w / length(ray), starts, rates);
  bool keepsSolids = false;
#else
  bool keepsSolids = ALPHA_STYLE > 2.5 && samples == 0;
  samples = max(samples, 1);
#endif
  if (keepsSolids && !impostorMayBeSolid(starts, rates)) discard;
  Surface surface;
  float height;
  float3 weights;
  surface.taps = impostorTrace(starts, rates, impostorModelRay(axes, ray), surface.color, height, weights);
#ifdef LEVEL
  if (impostorDither(input.positionCS.xy) >= input.gainAndFade.w) discard;
  surface.color.a = impostorLayered(surface.color.a, starts[3].xyz);
#endif
  float2 jitter = float2(UNITY_MATRIX_P[0][2] + UNITY_MATRIX_P[0][3], UNITY_MATRIX_P[1][2] + UNITY_MATRIX_P[1][3]);
  float alpha = impostorAlpha(surface.color.a, surface.taps, samples, impostorNoise(input.positionCS.xy, jitter, input.rayAndSeed.w));
  if (alpha < (keepsSolids ? IMPOSTOR_SOLID : 0.002)) discard;
#ifdef LOD_FADE_CROSSFADE
  LODFadeCrossFade(input.positionCS);
#endif
  surface.color.a = alpha;
  surface.meanNormalWS = impostorWorldNormal(surface.taps, axes, input.correction.xyz, ray);
#ifdef IMPOSTOR_SHADOW_PASS
  height -= impostorStandBack(surface.meanNormalWS) / impostorFrame.w;
#endif
  surface.positionWS = input.originWS + ray * (keepsSolids ? height - IMPOSTOR_SOLID_SETBACK : height);
  depth = DepthOf(surface.positionWS);
  if (ALPHA_STYLE < 2.5) depth = impostorRoundedDepth(depth, DepthOf(input.originWS) - DepthOf(input.originWS - ray));
  depth = saturate(depth);
  return surface;
}

half4 DepthFragment(Varyings input, out float depth : SV_Depth) : SV_Target {
  FindSurface(input, 0, depth);
  return half4(depth, 0, 0, 0);
}

Targets NormalFragment(Varyings input) {
  float depth;
  half4 normal = EncodedNormal(normalize(FindSurface(input, 0, depth).meanNormalWS));
  return TargetsOf(normal, depth);
}

// The main light that reaches the surface from behind, with its shadow, cookie, culling mask and layers.
half3 BackLight(InputData lighting, float3 meanNormalWS) {
  Light sun = GetMainLight(lighting.shadowCoord, lighting.positionWS, lighting.shadowMask);
  float share = sun.distanceAttenuation * sun.shadowAttenuation * impostorFacing(-meanNormalWS, sun.direction);
#ifdef _LIGHT_LAYERS
  if (!IsMatchingLightLayer(sun.layerMask, GetMeshRenderingLayer())) share = 0;
#endif
  return sun.color * share;
}

Targets ForwardFragment(Varyings input) {
  float depth;
  Surface surface = FindSurface(input, _AlphaToMaskAvailable != 0 ? 4 : 1, depth);
  float3 orm = impostorFinish.xyz;
#ifdef HAS_ORM
  orm = lerp(orm, impostorSample(impostorOrm, impostorPlacedTaps(surface.taps, impostorOrmPlace)), impostorMaps.y);
#endif
  float3 tinted = surface.color.rgb * TINT;
#ifdef LEVEL
  tinted *= input.gainAndFade.rgb;
#endif
  float3 meanNormalWS;
  float4 hooked = impostorMeanSurface(surface.positionWS, surface.meanNormalWS, tinted, orm.g,
                                      impostorFoliageOf(surface.color.rgb, impostorFoliage), VALUE, impostorSway, meanNormalWS);
  SurfaceData material = (SurfaceData)0;
  material.albedo = hooked.rgb * input.correction.w;
  material.alpha = 1;
  material.occlusion = orm.r;
  material.smoothness = 1 - hooked.w;
  material.metallic = orm.b;
  material.emission = impostorEmission.rgb;
#ifdef HAS_EMISSIVE
  material.emission += impostorSample(impostorEmissive, impostorPlacedTaps(surface.taps, impostorEmissivePlace)) * impostorMaps.z;
#endif

  InputData lighting = LightingAt(surface.positionWS, input.positionCS, normalize(meanNormalWS));
  lighting.normalWS = impostorLitNormal(meanNormalWS, _MainLightPosition.xyz);
  half3 color = UniversalFragmentPBR(lighting, material).rgb;
#ifdef HAS_TRANSLUCENCY
  float passing = impostorSample(impostorTranslucency, impostorPlacedTaps(surface.taps, impostorTranslucencyPlace)).g * impostorMaps.w;
  color += material.albedo * passing * _Translucency * BackLight(lighting, meanNormalWS);
#endif
  if (impostorFinish.w > 0) color = material.albedo;
  return TargetsOf(half4(Fogged(color, surface.positionWS), surface.color.a), depth);
}
