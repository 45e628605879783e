
        // URP draws this pass of a transparent material just before its forward one.
        Pass
        {
            Name "Solids"
            Tags { "LightMode" = "SRPDefaultUnlit" }
            ColorMask 0
            HLSLPROGRAM
            #pragma fragment DepthFragment
            #include "@@passes@@"
            ENDHLSL
        }
