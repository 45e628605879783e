// The impostor as it ships: the shader core, on its card, from its decoded blocks and their mips.

import { PAGE } from './page_data.js';

/** @import { GlTarget, Shot } from './gl_target.js' */
/** @import { Manifest } from './page_data.js' */

export const LOOKS = ['lit', 'diffuse', 'normal', 'depth', 'orm', 'emissive', 'translucency'];
export const MODES = ['nearest', 'blend', 'parallax', 'march'];
const [TAPS, VIEWS, STAND] = [LOOKS.length, LOOKS.length + 1, LOOKS.length + 2];
const COVERAGE = 1;

/** @param {Manifest['runtime']} runtime */
const coreWithInputs = ({ uniforms, textures }) => /* glsl */ `
uniform vec4 ${Object.keys(uniforms)};
uniform sampler2D ${Object.keys(textures)};
uniform int look;
float tapCount = 0.0;
vec4 countedTap(sampler2D map, vec2 uv, float level) {
  tapCount += 1.0;
  return textureLod(map, uv, level);
}
${PAGE.core.replaceAll('textureLod(', 'countedTap(')}`;

const varyings = (/** @type {string} */ way) =>
  `${way} mat3x4 starts, rates; flat ${way} vec4 weightsAndLevel, window, correction; flat ${way} mat3 turn;`;

// An instance is a place on the ground, a yaw and a scale.
const CARD_VERTEX = /* glsl */ `
uniform float pixelSize;
uniform vec2 halfPicture;  // In radii.
uniform vec3 foot;
layout(location = 0) in vec2 corner;
layout(location = 1) in vec4 instance;
${varyings('out')}
void main() {
  turn = mat3(cos(instance.z), 0.0, -sin(instance.z), 0.0, 1.0, 0.0, sin(instance.z), 0.0, cos(instance.z));
  vec4 eye = vec4(camera[2] * turn, 0.0);
  vec3 point;
  mat4 allStarts, allRates;
  impostorCorner(corner, eye, pixelSize / instance.w, point, allStarts, allRates);
  starts = mat3x4(allStarts);
  rates = mat3x4(allRates);
  weightsAndLevel = allStarts[3];
  window = allRates[3];
  correction = impostorCorrection(eye);
  vec3 place = turn * (point - foot) * instance.w + vec3(instance.x, foot.y, instance.y);
  gl_Position = vec4(look == ${VIEWS} ? 8.0 * corner - 4.0 : clipOf(place).xy / halfPicture, 0.0, 1.0);
}`;

// On a plain backdrop, a multisampled pixel resolves to just the share of samples that impostorAlpha() asks for.
const CARD_FRAGMENT = /* glsl */ `
uniform float samples;
${varyings('in')}
out vec4 pixel;
void main() {
  vec4 color;
  float height;
  vec3 weights;
  mat4 taps = impostorTrace(mat4(starts[0], starts[1], starts[2], weightsAndLevel), mat4(rates[0], rates[1], rates[2], window), camera[2] * turn, color, height, weights);
  color.rgb *= correction.w;
  vec3 normal = impostorWorldNormal(taps, mat4(turn), correction.xyz, camera[2]);
  pixel.a = impostorAlpha(color.a, taps, samples, impostorNoise(gl_FragCoord.xy, vec2(0.0), impostorSeed(turn[0])));
  vec3 orm = impostorMaps.y > 0.0 ? impostorSample(impostorOrm, taps) : vec3(1.0);
  vec3 glow = impostorMaps.z > 0.0 ? impostorSample(impostorEmissive, taps) : vec3(0.0);
  vec3 passing = impostorMaps.w > 0.0 ? impostorSample(impostorTranslucency, taps) : vec3(0.0);
  vec3 lit = color.rgb * (0.3 + 0.9 * impostorFacing(normal, sun));
  vec3 looks[] = vec3[](
    encoded(lit), encoded(color.rgb), normalize(normal) * 0.5 + 0.5,
    vec3(height * 0.5 + 0.5), orm, encoded(glow), passing);
  pixel.rgb = looks[min(look, ${LOOKS.length - 1})];
  if (look == ${STAND}) pixel.rgb = lit;
  if (look == ${TAPS}) pixel = vec4(tapCount / 255.0, 0.0, 0.0, 1.0);
  if (look == ${VIEWS}) {
    int slot = int(gl_FragCoord.x) + 2 * int(gl_FragCoord.y), view = int(dot(floor(rates[slot % 3].zw * impostorGrid.yz), vec2(1.0, impostorGrid.y)));
    pixel = vec4(vec2(view >> 8, view & 255) / 255.0, slot < 3 ? weightsAndLevel[slot] : 0.0, 1.0);
  }
}`;

/** @typedef {Shot & { mode: string, multisampling: boolean }} Drawing */

export class ImpostorDrawer {
  /**
   * @param {GlTarget} target
   * @param {Manifest} manifest
   * @param {Map<string, ImageBitmap[]>} levels By file.
   */
  constructor(target, manifest, levels) {
    const { gl } = target;
    const { runtime, card, frame } = manifest;
    this.target = target;
    this.corners = card.outline.length;
    // In radii from the frame's centre, so that distance from the origin costs no precision.
    /** @type {Record<string, number[]>} */
    this.uniforms = { ...runtime.uniforms, impostorFrame: [0, 0, 0, 1], impostorPivot: [0, 0, 0, 0] };
    this.foot = manifest.pivot.map((part, axis) => (part - frame.center[axis]) / frame.radius);
    this.program = target.program(coreWithInputs(runtime) + CARD_VERTEX, coreWithInputs(runtime) + CARD_FRAGMENT);
    const entries = Object.values(runtime.textures);
    const byFile = new Map([...levels].map(([file, images]) =>
      [file, target.texture(images, entries.find((entry) => entry.file === file)?.colorSpace === 'srgb')]));
    this.textures = Object.entries(runtime.textures).map(([uniform, { file }]) => ({ uniform, texture: byFile.get(file) ?? null }));

    this.card = gl.createVertexArray();
    gl.bindVertexArray(this.card);
    const uvs = card.outline.flatMap(([x, y]) => [0.5 + x / (2 * frame.radius), 0.5 - y / (2 * frame.radius)]);
    target.buffer(gl.ARRAY_BUFFER, new Float32Array([...uvs, 0, 0, 2, 0, 0, 2])); // Then a triangle over the whole picture.
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
    this.instances = target.buffer(gl.ARRAY_BUFFER, new Float32Array(4));
    gl.enableVertexAttribArray(1);
    gl.vertexAttribPointer(1, 4, gl.FLOAT, false, 0, 0);
    gl.vertexAttribDivisor(1, 1);
  }

  /** @type {(drawing: Drawing, size: number, look: string) => import('./gl_target.js').Picture} */
  picture = (drawing, size, look) => this.#draw(drawing, size, LOOKS.indexOf(look));

  /**
   * The mean over the card of the texture reads in its fragment stage.
   * @param {Drawing} drawing
   * @param {number} size
   */
  tapsPerPixel(drawing, size) {
    const { rgba } = this.#draw(drawing, size, TAPS);
    let [taps, pixels] = [0, 0];
    for (let at = 0; at < rgba.length; at += 4) [taps, pixels] = [taps + rgba[at], pixels + rgba[at + 3] / 255];
    return taps / Math.max(pixels, 1);
  }

  /** @param {Drawing} drawing */
  viewsInUse(drawing) {
    const { rgba } = this.#draw(drawing, 2, VIEWS);
    return [0, 4, 8, 12].map((at) => ({ view: 256 * rgba[at] + rgba[at + 1], weight: rgba[at + 2] / 255 })).filter(({ weight }) => weight > 0);
  }

  /**
   * Many instances over a backdrop, each blended or cut out as it ships.
   * @param {Drawing} drawing
   * @param {import('./stand_pane.js').Stand} stand
   */
  stand(drawing, { instances, halfPicture, pixels, backdrop }) {
    const { gl } = this.target;
    const alpha = this.uniforms.impostorStyle[3];
    const covers = alpha === COVERAGE && drawing.multisampling;
    const [width, height] = halfPicture.map((half) => half * pixels);
    return this.target.scene(this.program, drawing, { width, height, samples: covers ? 4 : 0, backdrop }, (at) => {
      this.#setInputs(at, drawing, STAND, 2 / pixels, instances);
      gl.uniform2fv(at('halfPicture'), halfPicture);
      gl.uniform3fv(at('foot'), this.foot);
      const way = covers ? gl.SAMPLE_ALPHA_TO_COVERAGE : gl.BLEND;
      gl.enable(way);
      gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
      gl.drawArraysInstanced(gl.TRIANGLE_FAN, 0, this.corners, instances.length);
      gl.disable(way);
    });
  }

  /**
   * @param {Drawing} drawing
   * @param {number} size
   * @param {number} look
   */
  #draw(drawing, size, look) {
    const { gl } = this.target;
    return this.target.picture(this.program, drawing, size, (at) => {
      this.#setInputs(at, drawing, look, look === VIEWS ? 0 : 2 / size, [[0, 0, 0, 1]]);
      gl.uniform2f(at('halfPicture'), 1, 1);
      gl.uniform3f(at('foot'), 0, 0, 0);
      gl.drawArraysInstanced(gl.TRIANGLE_FAN, look === VIEWS ? this.corners : 0, look === VIEWS ? 3 : this.corners, 1);
    });
  }

  /**
   * @param {(uniform: string) => WebGLUniformLocation | null} at
   * @param {Drawing} drawing
   * @param {number} look
   * @param {number} pixelSize In radii.
   * @param {number[][]} instances
   */
  #setInputs(at, drawing, look, pixelSize, instances) {
    const { gl } = this.target;
    const impostorStyle = [MODES.indexOf(drawing.mode), ...this.uniforms.impostorStyle.slice(1)];
    for (const [name, value] of Object.entries({ ...this.uniforms, impostorStyle })) gl.uniform4fv(at(name), value);
    this.textures.forEach(({ uniform, texture }, unit) => {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.uniform1i(at(uniform), unit);
    });
    gl.uniform1i(at('look'), look);
    gl.uniform1f(at('samples'), drawing.multisampling ? 4 : 1);
    gl.uniform1f(at('pixelSize'), pixelSize);
    gl.bindVertexArray(this.card);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.instances);
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(instances.flat()), gl.DYNAMIC_DRAW);
  }
}
