// Stands in for URP's Lit on a near mesh, with wind and the hooks. It has the properties that the prefab's materials
// set, under the same names.
Shader "Impostor/@@name@@ near"
{
    Properties
    {
        [MainTexture] [NoScaleOffset] _BaseMap ("Base map", 2D) = "white" {}
        [MainColor] _BaseColor ("Base colour", Color) = (1, 1, 1, 1)
        _Cutoff ("Alpha cut-off", Range(0, 1)) = 0.5
        _Smoothness ("Smoothness", Range(0, 1)) = 0.5
        _Metallic ("Metallic", Range(0, 1)) = 0
        [Normal] [NoScaleOffset] _BumpMap ("Normal map", 2D) = "bump" {}
        _BumpScale ("Normal scale", Float) = 1
        [NoScaleOffset] _EmissionMap ("Emission map", 2D) = "white" {}
        [HDR] _EmissionColor ("Emission", Color) = (0, 0, 0, 1)
        _Tint ("Tint", Color) = (1, 1, 1, 1)
        _Value ("Value for the hooks", Range(0, 1)) = 0
        impostorFrame ("impostorFrame", Vector) = (0, 0, 0, 1)
        impostorSway ("impostorSway", Vector) = (0, 1, 0, 0)
        impostorFoliage ("impostorFoliage", Vector) = (0, 0, 0, 0)
        [HideInInspector] _Cull ("Cull", Float) = 2
        [HideInInspector] _SrcBlend ("Source blend", Float) = 1
        [HideInInspector] _DstBlend ("Destination blend", Float) = 0
        [HideInInspector] _ZWrite ("Depth write", Float) = 1
    }

    SubShader
    {
        Tags { "RenderPipeline" = "UniversalPipeline" "RenderType" = "Opaque" "DisableBatching" = "True" }
        Cull [_Cull]

        // Its materials are made as the game runs, so a build must keep every variant.
        HLSLINCLUDE
        #pragma target 3.5
        #pragma vertex NearVertex
        #pragma multi_compile_instancing
        #pragma multi_compile _ LOD_FADE_CROSSFADE
        #pragma multi_compile_local_fragment _ _ALPHATEST_ON _SURFACE_TYPE_TRANSPARENT
        ENDHLSL

        Pass
        {
            Name "Forward"
            Tags { "LightMode" = "UniversalForwardOnly" }
            Blend [_SrcBlend] [_DstBlend], One OneMinusSrcAlpha
            ZWrite [_ZWrite]
            HLSLPROGRAM
            #pragma fragment ForwardFragment
@@lighting@@            #include "@@passes@@"
            ENDHLSL
        }

        Pass
        {
            Name "DepthOnly"
            Tags { "LightMode" = "DepthOnly" }
            ColorMask R
            HLSLPROGRAM
            #pragma fragment DepthFragment
            #include "@@passes@@"
            ENDHLSL
        }

        Pass
        {
            Name "DepthNormals"
            Tags { "LightMode" = "DepthNormalsOnly" }
            HLSLPROGRAM
            #pragma fragment NormalFragment
            #pragma multi_compile_fragment _ _GBUFFER_NORMALS_OCT
            #include "@@passes@@"
            ENDHLSL
        }

        Pass
        {
            Name "ShadowCaster"
            Tags { "LightMode" = "ShadowCaster" }
            ColorMask 0
            HLSLPROGRAM
            #pragma fragment DepthFragment
            #pragma multi_compile _ _CASTING_PUNCTUAL_LIGHT_SHADOW
            #define IMPOSTOR_SHADOW_PASS
            #include "@@passes@@"
            ENDHLSL
        }
    }
}
