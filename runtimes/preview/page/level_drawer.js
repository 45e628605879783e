// A level's cards, chosen and thinned as an engine's are, over a flat ground.

import { CardList, ORDER_WIDTH } from '../../common/page/card_list.js';
import { GlTarget } from './gl_target.js';
import { PAGE } from './page_data.js';
import { BACKDROPS, LINEAR } from './picture_maths.js';

/** @import { Placements } from '../../common/page/placements.js' */
/** @import { Shot } from './gl_target.js' */
/** @import { LevelData } from './page_data.js' */

export const ZOOM = 2.1; // The projection's scale, for a view of about 50 degrees.

const colorOf = (/** @type {number[]} */ bytes) => `vec3(${bytes.map((byte) => LINEAR[byte].toFixed(4))})`;

/** @param {LevelData['manifest']['runtime']} runtime */
const coreWithTable = ({ textures, table: { columns }, uniforms }) => /* glsl */ `
uniform sampler2D ${Object.keys(textures)}, table;
uniform vec3 place;
uniform vec2 pictureSize;
uniform bool isBackdrop;
vec4 ${columns};
void loadSlot(int slot) {
${columns.map((name, column) => `  ${name} = texelFetch(table, ivec2(${column}, slot), 0);`).join('\n')}
  impostorStyle = vec4(${uniforms.impostorStyle});
}
${PAGE.core.replace(/^const vec4 \w+Place.*/gm, '')}`;

const varyings = (/** @type {string} */ way) =>
  `${way} mat3x4 starts, rates; ${way} vec3 ray; flat ${way} vec4 weightsAndLevel, window, correction, tintAndSlot; flat ${way} mat3 turn;`;

const vertexShader = (/** @type {number} */ firstCorner) => /* glsl */ `${varyings('out')}
uniform sampler2D instances, order;
vec4 texel(sampler2D list, int index) {
  int width = textureSize(list, 0).x;
  return texelFetch(list, ivec2(index % width, index / width), 0);
}
void main() {
  vec2 toClip = ${ZOOM.toFixed(2)} * vec2(pictureSize.y / pictureSize.x, -1.0);
  gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0);
  ray = camera * vec3(gl_Position.xy / toClip, -1.0);
  if (isBackdrop) return;
  int first = 4 * int(texel(order, gl_InstanceID).r);
  mat4 toWorld = transpose(mat4(texel(instances, first), texel(instances, first + 1), texel(instances, first + 2), vec4(0, 0, 0, 1)));
  vec4 extras = texel(instances, first + 3);
  tintAndSlot = vec4(impostorTint(extras.x), mod(extras.y, 16384.0));
  loadSlot(int(tintAndSlot.w));
  mat3 toModel = inverse(mat3(toWorld));
  vec4 eye = vec4(toModel * (place - toWorld[3].xyz), 1.0);
  vec3 toCenter = (toWorld * vec4(impostorFrame.xyz, 1.0)).xyz - place;
  float magnification = -toClip.y * pictureSize.y;
  float pixelSize = impostorPixelSize(dot(toCenter, camera[2]), magnification, toModel * camera[0], toModel * camera[1]);
  vec3 point;
  mat4 allStarts, allRates;
  impostorCorner(texelFetch(table, ivec2(${firstCorner} + gl_VertexID, tintAndSlot.w), 0).xy, eye, pixelSize, point, allStarts, allRates);
  vec4 gain = impostorStandIn(length(toCenter), vec2(1e30, 2e30), extras.z * magnification / 2.0, floor(extras.y / 16384.0), extras.w);
  vec3 stretch = impostorStretch(eye, pixelSize, gain.w, extras.w);
  tintAndSlot.rgb *= gain.rgb;
  starts = mat3x4(allStarts);
  rates = mat3x4(allRates);
  weightsAndLevel = vec4(allStarts[3].xyz * stretch.z, allStarts[3].w);
  window = allRates[3];
  correction = impostorCorrection(eye);
  turn = mat3(impostorNormalAxes(toWorld));
  ray = mat3(toWorld) * impostorRay(point, eye);
  vec3 inView = ((toWorld * vec4(impostorStretched(point, eye, stretch), 1.0)).xyz - place) * camera;
  gl_Position = vec4(inView.xy * toClip, 0.0, -inView.z);
}`;

const FRAGMENT_SHADER = /* glsl */ `${varyings('in')}
out vec4 pixel;
void main() {
  pixel = vec4(ray.y > 0.0 ? ${colorOf(BACKDROPS.sky)} : ${colorOf([150, 152, 132])}, 1.0);
  if (isBackdrop) return;
  loadSlot(int(tintAndSlot.w));
  vec4 color;
  float height;
  vec3 weights;
  mat4 taps = impostorTrace(mat4(starts[0], starts[1], starts[2], weightsAndLevel), mat4(rates[0], rates[1], rates[2], window), impostorModelRay(mat4(turn), ray), color, height, weights);
  float light = 0.3 + 0.9 * impostorFacing(impostorWorldNormal(taps, mat4(turn), correction.xyz, ray), sun);
  float alpha = impostorAlpha(impostorLayered(color.a, weightsAndLevel.xyz), taps, 1.0, impostorNoise(gl_FragCoord.xy, vec2(0.0), impostorSeed(turn[0])));
  pixel = vec4(color.rgb * tintAndSlot.rgb * correction.w * light, alpha);
}`;

export class LevelDrawer {
  #target = new GlTarget(document.createElement('canvas'));
  #program;
  #corners;
  /** @type {Record<string, WebGLTexture | null>} */
  #textures = {};

  /**
   * @param {LevelData['manifest']['runtime']} runtime
   * @param {Map<string, ImageBitmap[]>} levels By file.
   * @param {Placements} placements
   */
  constructor(runtime, levels, placements) {
    const { textures, table } = runtime;
    this.list = new CardList(placements);
    this.#corners = table.size[0] - table.columns.length;
    this.#program = this.#target.program(coreWithTable(runtime) + vertexShader(table.columns.length), coreWithTable(runtime) + FRAGMENT_SHADER);
    /** @type {Record<string, WebGLTexture>} */
    const byFile = {};
    for (const [uniform, { file, colorSpace }] of Object.entries(textures)) {
      this.#textures[uniform] = byFile[file] ??= this.#target.texture(levels.get(file) ?? [], colorSpace === 'srgb');
    }
    this.#setFloats('table', new Float32Array(table.values), table.size[0], 4);
    this.#setFloats('instances', placements.texels, placements.width, 4);
  }

  /**
   * @param {Shot} shot
   * @param {number[]} place
   * @param {number} width
   * @param {number} height
   */
  draw(shot, place, width, height) {
    const { gl } = this.#target;
    const [right, up, back] = [0, 3, 6].map((first) => shot.camera.slice(first, first + 3));
    const planeOf = (/** @type {number[]} */ side, /** @type {number} */ zoom) => {
      const normal = side.map((part, axis) => (part * zoom - back[axis]) / Math.hypot(zoom, 1));
      return [...normal, -normal.reduce((sum, part, axis) => sum + part * place[axis], 0)];
    };
    const planes = [1, -1].flatMap((sign) => [planeOf(right, (sign * ZOOM * height) / width), planeOf(up, sign * ZOOM)]);
    this.list.update({ place, magnification: (ZOOM * height) / 2, farLimit: Infinity, showsMeshes: false }, { planes, eye: place });
    this.#setFloats('order', this.list.indices, ORDER_WIDTH, 1);
    return this.#target.scene(this.#program, shot, { width, height, samples: 0, backdrop: [0, 0, 0] }, (at) => {
      Object.entries(this.#textures).forEach(([uniform, texture], unit) => {
        gl.activeTexture(gl.TEXTURE0 + unit);
        gl.bindTexture(gl.TEXTURE_2D, texture);
        gl.uniform1i(at(uniform), unit);
      });
      gl.uniform3fv(at('place'), place);
      gl.uniform2f(at('pictureSize'), width, height);
      gl.enable(gl.BLEND);
      gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
      gl.uniform1i(at('isBackdrop'), 1);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
      gl.uniform1i(at('isBackdrop'), 0);
      gl.drawArraysInstanced(gl.TRIANGLE_FAN, 0, this.#corners, this.list.count);
    });
  }

  /**
   * @param {string} uniform
   * @param {Float32Array} values
   * @param {number} width
   * @param {1 | 4} channels
   */
  #setFloats(uniform, values, width, channels) {
    const { gl } = this.#target;
    gl.bindTexture(gl.TEXTURE_2D, (this.#textures[uniform] ??= gl.createTexture()));
    gl.texImage2D(gl.TEXTURE_2D, 0, channels === 1 ? gl.R32F : gl.RGBA32F, width, values.length / channels / width, 0, channels === 1 ? gl.RED : gl.RGBA, gl.FLOAT, values);
    for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) gl.texParameteri(gl.TEXTURE_2D, filter, gl.NEAREST);
  }
}
