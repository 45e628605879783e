import * as THREE from 'three';

/**
 * Numbers for a shader to fetch. They must fill whole rows.
 * @param {Float32Array} values
 * @param {number} width
 * @param {1 | 4} channels
 */
export const textureOf = (values, width, channels) => Object.assign(
  new THREE.DataTexture(values, width, values.length / channels / width, channels === 1 ? THREE.RedFormat : THREE.RGBAFormat, THREE.FloatType), { needsUpdate: true });
