// Loads KTX2 files with three.js's loader, and reads back what the GPU samples from each level.

import { FloatType, GLSL3, Mesh, PlaneGeometry, RawShaderMaterial, Camera, WebGLRenderer, WebGLRenderTarget } from 'three';
import { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';
import { upload } from '../../browser/page/upload.mjs';

/** @param {{ file: string, output: string }[]} jobs Each output is float32 RGBA, level after level. */
export async function readLevels(jobs) {
  const renderer = new WebGLRenderer();
  const loader = new KTX2Loader().detectSupport(renderer);
  const material = new RawShaderMaterial({
    glslVersion: GLSL3,
    uniforms: { map: { value: null }, level: { value: 0 } },
    vertexShader: 'in vec3 position; void main() { gl_Position = vec4(position, 1); }',
    fragmentShader: `precision highp float; uniform highp sampler2D map; uniform int level; out vec4 color;
      void main() { color = texelFetch(map, ivec2(gl_FragCoord.xy), level); }`,
  });
  const screen = new Mesh(new PlaneGeometry(2, 2), material);
  screen.frustumCulled = false;
  for (const { file, output } of jobs) {
    const texture = (material.uniforms.map.value = await loader.loadAsync(file));
    const levels = texture.mipmaps.map(({ width, height }, level) => {
      const target = new WebGLRenderTarget(width, height, { type: FloatType });
      const pixels = new Float32Array(4 * width * height);
      material.uniforms.level.value = level;
      renderer.setRenderTarget(target);
      renderer.render(screen, new Camera());
      renderer.readRenderTargetPixels(target, 0, 0, width, height, pixels);
      return pixels;
    });
    await upload(output, new Blob(levels));
  }
}
