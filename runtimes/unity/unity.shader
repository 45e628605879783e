// An impostor for the Universal Render Pipeline of Unity 6.0 to 6.6. Its mode and its maps are constants.
Shader "Impostor/@@name@@"
{
    Properties
    {
@@properties@@        _Translucency ("Translucency", Range(0, 1)) = 0.5
        _Value ("Value for the hooks", Range(0, 1)) = 0
        [Enum(Spherical, 0, Screen, 1, Cylindrical, 2, Snapped, 3)] _Card ("Card", Float) = 0
        [ToggleUI] _Flipped ("Maps were flipped on import", Float) = 1
        [ToggleUI] _DataFlipped ("The frames and the table were flipped on import", Float) = 1
    }

    SubShader
    {
        Tags { "RenderPipeline" = "UniversalPipeline" @@tags@@ "DisableBatching" = "True" }
        Cull Off

        HLSLINCLUDE
        #pragma target 3.5
        #pragma vertex CardVertex
        #pragma multi_compile_instancing
        #pragma multi_compile _ LOD_FADE_CROSSFADE
@@defines@@        ENDHLSL
@@solids@@
        Pass
        {
            Name "Forward"
            Tags { "LightMode" = "UniversalForwardOnly" }
@@state@@            HLSLPROGRAM
            #pragma fragment ForwardFragment
@@lighting@@            #include_with_pragmas "Packages/com.unity.render-pipelines.universal/ShaderLibrary/RenderingLayers.hlsl"
            #include "@@passes@@"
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
            #pragma instancing_options renderinglayer
            #include_with_pragmas "Packages/com.unity.render-pipelines.universal/ShaderLibrary/RenderingLayers.hlsl"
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
