// The baseline's shader, kept lean so that the comparison never flatters the baker. It leaves normal maps out, and
// copies sRGB texels instead of decoding and encoding them, which is slow when the browser has no GPU.

import { NoColorSpace, ShaderMaterial } from 'three';

const VERTEX_SHADER = /* glsl */ `
  varying vec2 texCoord;
  varying vec3 worldNormal;
  #ifdef USE_COLOR
    varying vec3 vertexColor;
  #endif

  void main() {
    texCoord = uv;
    worldNormal = (normalMatrix * normal) * mat3(viewMatrix);
    #ifdef USE_COLOR
      vertexColor = pow(color.rgb, vec3(1.0 / 2.2));
    #endif
    gl_Position = projectionMatrix * (modelViewMatrix * vec4(position, 1.0));
  }
`;

const FRAGMENT_SHADER = /* glsl */ `
  layout(location = 1) out vec4 normalAndDepth;
  uniform vec3 factor;
  uniform sampler2D map;
  uniform float cutoff;
  varying vec2 texCoord;
  varying vec3 worldNormal;
  #ifdef USE_COLOR
    varying vec3 vertexColor;
  #endif

  void main() {
    vec4 base = vec4(factor, 1.0);
    #ifdef TEXTURED
      base *= texture(map, texCoord);
    #endif
    #ifdef CUT_OUT
      if (base.a < cutoff) discard;
    #endif
    #ifdef USE_COLOR
      base.rgb *= vertexColor;
    #endif
    gl_FragColor = vec4(base.rgb, 1.0);
    // The camera's depth range is twice the frame's diameter. White is nearest.
    normalAndDepth = vec4(normalize(worldNormal) * (gl_FrontFacing ? 0.5 : -0.5) + 0.5, 1.5 - 2.0 * gl_FragCoord.z);
  }
`;

/**
 * Writes sRGB base colour to the first target, and world normal and depth to the second.
 * @param {import('three').MeshStandardMaterial} source
 */
export function bakeMaterial({ color, map, alphaTest, transparent, side, vertexColors }) {
  if (map) map.colorSpace = NoColorSpace;
  // Normals and depths cannot be blended, so BLEND becomes a cut-out.
  const cutoff = transparent ? 0.5 : alphaTest;
  return new ShaderMaterial({
    vertexShader: VERTEX_SHADER,
    fragmentShader: FRAGMENT_SHADER,
    defines: { TEXTURED: map !== null, CUT_OUT: cutoff > 0 },
    uniforms: {
      factor: { value: color.clone().convertLinearToSRGB() },
      map: { value: map },
      cutoff: { value: cutoff },
    },
    side,
    vertexColors,
  });
}
