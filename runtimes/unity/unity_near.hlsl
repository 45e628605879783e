// The passes of a near mesh with wind and the hooks.

#include "@@common@@"

CBUFFER_START(UnityPerMaterial)
float4 impostorFrame, impostorSway, impostorFoliage;
float4 _BaseColor, _EmissionColor, _Tint;
float _Cutoff, _BumpScale, _Metallic, _Smoothness, _Value;
CBUFFER_END
TEXTURE2D(_BaseMap);
SAMPLER(sampler_BaseMap);
TEXTURE2D(_BumpMap);
SAMPLER(sampler_BumpMap);
TEXTURE2D(_EmissionMap);
SAMPLER(sampler_EmissionMap);

struct Attributes {
  float3 positionOS : POSITION;
  float3 normalOS : NORMAL;
  float4 tangentOS : TANGENT;
  float2 uv : TEXCOORD0;
  UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct Varyings {
  float4 positionCS : SV_POSITION;
  float3 positionWS : TEXCOORD0;
  float3 normalWS : TEXCOORD1;
  float4 tangentWS : TEXCOORD2;
  float2 uv : TEXCOORD3;
  UNITY_VERTEX_INPUT_INSTANCE_ID
  UNITY_VERTEX_OUTPUT_STEREO
};

Varyings NearVertex(Attributes input) {
  Varyings output = (Varyings)0;
  UNITY_SETUP_INSTANCE_ID(input);
  UNITY_TRANSFER_INSTANCE_ID(input, output);
  UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(output);
  float3 inModel = mul(MIRROR, float4(input.positionOS, 1)).xyz;
  output.positionWS = TransformObjectToWorld(input.positionOS) +
                      impostorOffset(inModel, mul(GetObjectToWorldMatrix(), MIRROR), impostorFrame, impostorSway, WeatherFor(_Value));
  output.normalWS = TransformObjectToWorldNormal(input.normalOS);
  output.tangentWS = float4(TransformObjectToWorldDir(input.tangentOS.xyz), input.tangentOS.w * GetOddNegativeScale());
  output.uv = input.uv;
#if !defined(IMPOSTOR_SHADOW_PASS)
  output.positionCS = TransformWorldToHClip(output.positionWS);
#else
#ifdef _CASTING_PUNCTUAL_LIGHT_SHADOW
  float3 toLight = normalize(_LightPosition - output.positionWS);
#else
  float3 toLight = _LightDirection;
#endif
  output.positionCS = ClampedForShadow(TransformWorldToHClip(ApplyShadowBias(output.positionWS, output.normalWS, toLight)));
#endif
  return output;
}

// It also discards what is cut out, or has faded.
float4 OwnColor(Varyings input) {
  UNITY_SETUP_INSTANCE_ID(input);
  UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input);
  float4 color = SAMPLE_TEXTURE2D(_BaseMap, sampler_BaseMap, input.uv) * _BaseColor;
#ifdef _ALPHATEST_ON
  clip(color.a - _Cutoff);
#endif
#ifdef LOD_FADE_CROSSFADE
  LODFadeCrossFade(input.positionCS);
#endif
#ifndef _SURFACE_TYPE_TRANSPARENT
  color.a = 1;
#endif
  return color;
}

// A back face has it turned round, as in the bake.
float3 NormalOf(Varyings input, float side) {
  float3 bump = UnpackNormalScale(SAMPLE_TEXTURE2D(_BumpMap, sampler_BumpMap, input.uv), _BumpScale);
  float3 bitangent = cross(input.normalWS, input.tangentWS.xyz) * input.tangentWS.w;
  return normalize(input.tangentWS.xyz * bump.x + bitangent * bump.y + input.normalWS * bump.z) * side;
}

half4 DepthFragment(Varyings input) : SV_Target {
  OwnColor(input);
  return half4(input.positionCS.z, 0, 0, 0);
}

half4 NormalFragment(Varyings input, FRONT_FACE_TYPE face : FRONT_FACE_SEMANTIC) : SV_Target {
  OwnColor(input);
  return EncodedNormal(NormalOf(input, IS_FRONT_VFACE(face, 1.0, -1.0)));
}

half4 ForwardFragment(Varyings input, FRONT_FACE_TYPE face : FRONT_FACE_SEMANTIC) : SV_Target {
  float4 own = OwnColor(input);
  float3 normalWS = NormalOf(input, IS_FRONT_VFACE(face, 1.0, -1.0));
  float4 hooked = impostorSurface(input.positionWS, normalWS, own.rgb * _Tint.rgb, 1 - _Smoothness, impostorFoliageOf(own.rgb, impostorFoliage), _Value);
  SurfaceData material = (SurfaceData)0;
  material.albedo = hooked.rgb;
  material.alpha = own.a;
  material.occlusion = 1;
  material.smoothness = 1 - hooked.w;
  material.metallic = _Metallic;
  material.emission = SAMPLE_TEXTURE2D(_EmissionMap, sampler_EmissionMap, input.uv).rgb * _EmissionColor.rgb;
  half3 color = UniversalFragmentPBR(LightingAt(input.positionWS, input.positionCS, normalWS), material).rgb;
  return half4(Fogged(color, input.positionWS), own.a);
}
