import { MeshStandardMaterial } from 'three';
import { blendAsCoverage } from './blend-as-coverage.mjs';

const SURFACE_PROPERTIES = [
  'color', 'opacity', 'map', 'alphaMap', 'alphaTest', 'vertexColors', 'normalMap', 'normalScale', 'flatShading', 'side',
];
const LAST_SURFACE_CHUNK = '#include <normal_fragment_maps>';

/**
 * A standard material with only the colour, opacity and normal of any loaded one, unlit ones included.
 * It writes them to two targets instead of lighting them, never blends, and always writes depth.
 * @param {import('three').Material} source
 * @param {number} meshIndex Seeds BLEND's random thresholds.
 */
export function surfaceMaterial(source, meshIndex) {
  const present = SURFACE_PROPERTIES.filter((name) => name in source);
  const properties = Object.fromEntries(present.map((name) => [name, Reflect.get(source, name)]));
  const material = new MeshStandardMaterial(properties);
  material.customProgramCacheKey = () => (source.transparent ? 'blended' : 'solid');
  material.onBeforeCompile = (shader) => {
    shader.fragmentShader = replaceLighting(shader.fragmentShader);
    if (source.transparent) blendAsCoverage(shader, meshIndex);
  };
  for (const texture of texturesOf(material)) {
    texture.generateMipmaps = false;
    texture.minFilter = texture.magFilter;
  }
  return material;
}

/** @param {MeshStandardMaterial} material From `surfaceMaterial`. */
export function texturesOf(material) {
  return [material.map, material.alphaMap, material.normalMap].filter((texture) => texture !== null);
}

/**
 * Height is view-space z because of where `viewCamera` stands.
 * @param {string} fragmentShader three.js's standard one.
 */
function replaceLighting(fragmentShader) {
  const [surface] = fragmentShader.split(LAST_SURFACE_CHUNK);
  return /* glsl */ `
    layout(location = 1) out vec4 normalAndHeight;
    ${surface}
      ${LAST_SURFACE_CHUNK}
      gl_FragColor = vec4(diffuseColor.rgb, 1.0);
      normalAndHeight = vec4(normal * mat3(viewMatrix), -vViewPosition.z);
    }`;
}
