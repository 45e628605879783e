// What the shaders of impostors and of their near meshes share.

#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"
#ifdef LOD_FADE_CROSSFADE
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/LODCrossFade.hlsl"
#endif
#include "@@hooks@@"

@@effects@@
// Between the model's right-handed space and Unity's, as its glTF and OBJ importers convert.
static const float4x4 MIRROR = float4x4(-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);

float3 _LightDirection, _LightPosition;
float4 _ImpostorWind;  // A global: where it blows to, in x and z. A length of 1 is a fresh breeze.

float4 WeatherFor(float value) {
  return float4(_ImpostorWind.xz, fmod(_TimeParameters.x, 3600), value);
}

// Casters before the near plane still cast.
float4 ClampedForShadow(float4 positionCS) {
#if UNITY_REVERSED_Z
  positionCS.z = min(positionCS.z, positionCS.w * UNITY_NEAR_CLIP_VALUE);
#else
  positionCS.z = max(positionCS.z, positionCS.w * UNITY_NEAR_CLIP_VALUE);
#endif
  return positionCS;
}

half4 EncodedNormal(float3 normalWS) {
#ifdef _GBUFFER_NORMALS_OCT  // The deferred renderer's "Accurate G-buffer normals".
  normalWS = PackFloat2To888(saturate(0.5 + 0.5 * PackNormalOctQuadEncode(normalWS)));
#endif
  return half4(normalWS, 0);
}

InputData LightingAt(float3 positionWS, float4 positionCS, float3 normalWS) {
  InputData lighting = (InputData)0;
  lighting.positionWS = positionWS;
  lighting.normalWS = normalWS;
  lighting.viewDirectionWS = GetWorldSpaceNormalizeViewDir(positionWS);
  lighting.normalizedScreenSpaceUV = GetNormalizedScreenSpaceUV(positionCS);
#if defined(_MAIN_LIGHT_SHADOWS_SCREEN) && !defined(_SURFACE_TYPE_TRANSPARENT)
  lighting.shadowCoord = float4(lighting.normalizedScreenSpaceUV, 0, 1);
#else
  lighting.shadowCoord = TransformWorldToShadowCoord(positionWS);
#endif
  lighting.bakedGI = SampleSH(normalWS);
#ifdef _ADDITIONAL_LIGHTS_VERTEX  // A card's corners are not on the surface, so these too are per pixel.
  lighting.vertexLighting = VertexLighting(positionWS, normalWS);
#endif
  lighting.shadowMask = half4(1, 1, 1, 1);
  return lighting;
}

half3 Fogged(half3 color, float3 positionWS) {
  return MixFog(color, ComputeFogFactor(TransformWorldToHClip(positionWS).z));
}
