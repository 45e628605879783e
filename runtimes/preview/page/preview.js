// The preview page: the impostor beside its atlas, both drawn with the shipped GLSL core.

/**
 * @typedef {object} Bake
 * @property {string} name
 * @property {string} core
 * @property {Record<string, string>} files Base64, by name.
 * @property {{ maps: Record<string, unknown>, atlas: { size: number[] }, views: unknown[], layout: { type: string },
 *   runtime: { uniforms: Record<string, number[]>, textures: Record<string, TextureEntry> } }} manifest
 */

/** @typedef {{ file: string, mips: string[], colorSpace: string }} TextureEntry */

const LOOKS = ['lit', 'diffuse', 'normal', 'depth', 'orm', 'emissive', 'translucency'];
const MODES = ['nearest', 'blend', 'parallax', 'march'];

/** @param {string} selector */
const element = (selector) => /** @type {HTMLInputElement} */ (document.querySelector(selector));

/** @type {Bake} */
const { name, core, files, manifest } = JSON.parse(element('#bake').textContent ?? '');
const { uniforms, textures } = manifest.runtime;
const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector('canvas'));
const orbit = { azimuth: 30, elevation: 15, zoom: 1 };

const VERTEX_SHADER = `#version 300 es
out vec2 screen;
void main() {
  screen = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
  gl_Position = vec4(screen, 0.0, 1.0);
}`;

const FRAGMENT_SHADER = `#version 300 es
precision highp float;
precision highp sampler2D;
uniform vec4 ${Object.keys(uniforms).join(', ')};
uniform sampler2D ${Object.keys(textures).join(', ')};
uniform vec3 toCamera, toSun;
uniform vec2 scale;
uniform int look;
uniform bool showsAtlas;
in vec2 screen;
out vec4 pixel;
${core}
vec3 encoded(vec3 linear) {
  return mix(linear * 12.92, 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, linear));
}

vec3 shown(mat4 taps, vec3 color, vec3 normal, float height) {
  vec3 emission = impostorSample(impostorEmissive, taps);
  if (look == 0) return encoded(color * (0.3 + 0.9 * impostorFacing(normal, toSun)) + emission * impostorMaps.z);
  if (look == 2) return normalize(normal) * 0.5 + 0.5;
  if (look == 3) return vec3(height * 0.5 + 0.5);
  if (look == 6) return impostorSample(impostorTranslucency, taps);
  return look == 4 ? impostorSample(impostorOrm, taps) : encoded(look == 1 ? color : emission);
}

vec3 impostorPane(vec2 at) {
  vec3 right = impostorRight(toCamera), normal, position;
  vec3 point = impostorFrame.xyz + (right * at.x + cross(toCamera, right) * at.y) * impostorFrame.w;
  vec4 color;
  mat4 starts, rates;
  impostorCardRays(point, vec4(toCamera, 0.0), starts, rates);
  mat4 taps = impostorFind(point, vec4(toCamera, 0.0), starts, rates, length(dFdx(point)), mat4(1.0), color, normal, position);
  vec3 sky = mix(vec3(0.86, 0.88, 0.87), vec3(0.62, 0.74, 0.86), screen.y * 0.5 + 0.5);
  float height = dot(position - impostorFrame.xyz, toCamera) / impostorFrame.w;
  return max(abs(at.x), abs(at.y)) > 1.0 ? sky : mix(sky, shown(taps, color.rgb, normal, height), color.a);
}

vec3 atlasPane(vec2 at) {
  vec2 uv = vec2(at.x, -at.y) * 0.5 + 0.5, grid = uv * impostorGrid.yz;
  vec2 toEdge = (0.5 - abs(fract(grid) - 0.5)) / fwidth(grid);
  float level = clamp(log2(fwidth(grid.x) * impostorTile.x), 0.0, impostorTile.z);
  if (max(abs(at.x), abs(at.y)) > 1.0) return vec3(0.133, 0.149, 0.169);
  mat4 taps = mat4(0.0);
  taps[0] = vec4(uv, 1.0, level);
  vec4 color = textureLod(impostorDiffuse, uv, level), views, weights;
  vec3 normal = impostorMaps.x > 0.0 ? impostorSample(impostorNormal, taps) * 2.0 - 1.0 : toSun;
  float height = dot(textureLod(impostorDepth, uv, level), impostorDepthChannel) * 2.0 - 1.0;
  impostorChooseViews(toCamera, views, weights);
  float view = floor(grid.y) * impostorGrid.y + floor(grid.x);
  float weight = impostorStyle.x < 0.5 ? float(view == impostorNearestView(views, weights)) : dot(weights, vec4(equal(views, vec4(view))));
  if (weight > 0.0 && min(toEdge.x, toEdge.y) < 1.0 + 3.0 * weight) return vec3(1.0, 0.6, 0.0);
  return mix(vec3(0.42 + 0.4 * weight), shown(taps, color.rgb, normal, height), color.a);
}

void main() {
  pixel = vec4(showsAtlas ? atlasPane(screen * scale) : impostorPane(screen * scale), 1.0);
}`;

/** @param {WebGL2RenderingContext} gl */
function linkProgram(gl) {
  const program = gl.createProgram();
  for (const stage of [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER]) {
    const shader = /** @type {WebGLShader} */ (gl.createShader(stage));
    gl.shaderSource(shader, stage === gl.VERTEX_SHADER ? VERTEX_SHADER : FRAGMENT_SHADER);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(gl.getShaderInfoLog(shader) ?? '');
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  return program;
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {TextureEntry} entry
 * @param {number} unit
 */
async function uploadTexture(gl, { file, mips, colorSpace }, unit) {
  const levels = await Promise.all([file, ...mips].map((each) => {
    const bytes = Uint8Array.from(atob(files[each]), (letter) => letter.charCodeAt(0));
    return createImageBitmap(new Blob([bytes]), { premultiplyAlpha: 'none', colorSpaceConversion: 'none' });
  }));
  if (Math.max(levels[0].width, levels[0].height) > gl.getParameter(gl.MAX_TEXTURE_SIZE)) throw new Error('The atlas is too large for this GPU.');
  gl.activeTexture(gl.TEXTURE0 + unit);
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.texStorage2D(gl.TEXTURE_2D, levels.length, colorSpace === 'srgb' ? gl.SRGB8_ALPHA8 : gl.RGBA8, levels[0].width, levels[0].height);
  levels.forEach((image, level) => gl.texSubImage2D(gl.TEXTURE_2D, level, 0, 0, gl.RGBA, gl.UNSIGNED_BYTE, image));
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
}

/**
 * @param {number} azimuth Degrees.
 * @param {number} elevation
 */
function directionAt(azimuth, elevation) {
  const [around, up] = [azimuth, elevation].map((degrees) => (degrees * Math.PI) / 180);
  return [Math.cos(up) * Math.sin(around), Math.sin(up), Math.cos(up) * Math.cos(around)];
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {WebGLProgram} program
 */
function draw(gl, program) {
  const at = (/** @type {string} */ uniform) => gl.getUniformLocation(program, uniform);
  uniforms.impostorStyle[0] = MODES.indexOf(element('#mode').value);
  for (const [uniform, value] of Object.entries(uniforms)) gl.uniform4fv(at(uniform), value);
  gl.uniform3fv(at('toCamera'), directionAt(orbit.azimuth, orbit.elevation));
  gl.uniform3fv(at('toSun'), directionAt(element('#sun-azimuth').valueAsNumber, element('#sun-elevation').valueAsNumber));
  gl.uniform1i(at('look'), LOOKS.indexOf(element('#map').value));

  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const isWide = canvas.width > canvas.height;
  const [width, height] = isWide ? [canvas.width >> 1, canvas.height] : [canvas.width, canvas.height >> 1];
  for (const showsAtlas of [false, true]) {
    const [across, down] = showsAtlas ? manifest.atlas.size : [1, 1];
    const fit = Math.min(width / across, height / down) * (showsAtlas ? 0.96 : 0.9 * orbit.zoom);
    gl.viewport(isWide && showsAtlas ? width : 0, isWide || showsAtlas ? 0 : height, width, height);
    gl.uniform1i(at('showsAtlas'), Number(showsAtlas));
    gl.uniform2f(at('scale'), width / (across * fit), height / (down * fit));
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }
  element('#status').textContent = `${manifest.views.length} ${manifest.layout.type} views; azimuth ${Math.round(orbit.azimuth)}°, ` +
    `elevation ${Math.round(orbit.elevation)}°, ${Math.round((Math.min(width, height) * 0.9 * orbit.zoom))} px`;
}

/** @param {() => void} redraw */
function listen(redraw) {
  const turn = (/** @type {number} */ across, /** @type {number} */ up) => {
    orbit.azimuth = (((orbit.azimuth + across) % 360) + 360) % 360;
    orbit.elevation = Math.min(Math.max(orbit.elevation + up, -90), 90);
    redraw();
  };
  /** @type {Record<string, [number, number]>} */
  const arrows = { ArrowLeft: [-5, 0], ArrowRight: [5, 0], ArrowUp: [0, 5], ArrowDown: [0, -5] };
  canvas.onkeydown = (event) => void (event.key in arrows && turn(...arrows[event.key]));
  canvas.onpointerdown = (event) => canvas.setPointerCapture(event.pointerId);
  canvas.onpointermove = (event) => void (event.buttons !== 0 && turn(-0.4 * event.movementX, 0.4 * event.movementY));
  canvas.onwheel = (event) => {
    event.preventDefault();
    orbit.zoom = Math.min(Math.max(orbit.zoom * Math.exp(-0.002 * event.deltaY), 0.02), 4);
    redraw();
  };
  document.oninput = redraw;
  new ResizeObserver(redraw).observe(canvas);
}

async function start() {
  document.title = element('h1').textContent = name;
  const looks = LOOKS.filter((look) => (look === 'lit' ? 'normal' : look) in manifest.maps);
  element('#map').append(...looks.map((look) => new Option(look)));
  element('#mode').append(...MODES.slice(0, 'depth' in manifest.maps ? 4 : 2).map((mode) => new Option(mode)));
  element('#mode').value = MODES[uniforms.impostorStyle[0]];

  const gl = canvas.getContext('webgl2', { alpha: false, antialias: false });
  if (!gl) throw new Error('This page needs WebGL 2.');
  const program = linkProgram(gl);
  const distinct = [...new Map(Object.values(textures).map((entry) => [entry.file, entry])).values()];
  await Promise.all(distinct.map((entry, unit) => uploadTexture(gl, entry, unit)));
  for (const [uniform, { file }] of Object.entries(textures)) {
    gl.uniform1i(gl.getUniformLocation(program, uniform), distinct.findIndex((entry) => entry.file === file));
  }

  let pending = 0;
  listen(() => {
    cancelAnimationFrame(pending);
    pending = requestAnimationFrame(() => draw(gl, program));
  });
}

start().catch((error) => {
  element('#status').textContent = error.message;
  throw error;
});
