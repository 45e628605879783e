import { FloatType, NearestFilter, ShaderMaterial, WebGLRenderTarget } from 'three';
import { FullScreenQuad } from 'three/addons/postprocessing/Pass.js';

const SAMPLES_PER_SIDE = 8;
const FLOAT_TARGET = { type: FloatType, minFilter: NearestFilter, magFilter: NearestFilter };

const VERTEX_SHADER = 'void main() { gl_Position = vec4(position, 1.0); }';

// Writes each texel as two neighbouring pixels, top row first, so that one read-back is already the file's layout.
const AVERAGE_SHADER = /* glsl */ `
  uniform sampler2D colors;
  uniform sampler2D normalsAndHeights;
  const int SIDE = ${SAMPLES_PER_SIDE};

  vec4 average(sampler2D samples, ivec2 texel) {
    ivec2 corner = ivec2(texel.x * SIDE, textureSize(samples, 0).y - (texel.y + 1) * SIDE);
    vec4 sum = vec4(0.0);
    for (int y = 0; y < SIDE; ++y)
      for (int x = 0; x < SIDE; ++x) sum += texelFetch(samples, corner + ivec2(x, y), 0);
    return sum / float(SIDE * SIDE);
  }

  void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    ivec2 texel = ivec2(pixel.x / 2, pixel.y);
    gl_FragColor = pixel.x % 2 == 0 ? average(colors, texel) : average(normalsAndHeights, texel);
  }
`;

/** Draws tiles of one size on a regular grid of samples, and averages them on the GPU. */
export class Supersampler {
  /**
   * @param {import('three').WebGLRenderer} renderer
   * @param {number} width In texels.
   * @param {number} height
   */
  constructor(renderer, width, height) {
    this.renderer = renderer;
    this.samples = new WebGLRenderTarget(width * SAMPLES_PER_SIDE, height * SAMPLES_PER_SIDE, {
      ...FLOAT_TARGET,
      count: 2,
    });
    this.averages = new WebGLRenderTarget(2 * width, height, { ...FLOAT_TARGET, depthBuffer: false });

    const [colors, normalsAndHeights] = this.samples.textures.map((value) => ({ value }));
    this.averagePass = new FullScreenQuad(
      new ShaderMaterial({
        uniforms: { colors, normalsAndHeights },
        vertexShader: VERTEX_SHADER,
        fragmentShader: AVERAGE_SHADER,
      }),
    );
  }

  /**
   * @param {import('three').Object3D} model With materials that write both targets.
   * @param {import('three').Camera} camera
   * @returns {Float32Array<ArrayBuffer>} Eight floats per texel, top row first.
   */
  draw(model, camera) {
    const { renderer, averages } = this;
    renderer.setRenderTarget(this.samples);
    renderer.render(model, camera);
    renderer.setRenderTarget(averages);
    this.averagePass.render(renderer);

    const texels = new Float32Array(averages.width * averages.height * 4);
    renderer.readRenderTargetPixels(averages, 0, 0, averages.width, averages.height, texels);
    return texels;
  }

  dispose() {
    this.samples.dispose();
    this.averages.dispose();
    this.averagePass.material.dispose();
  }
}
