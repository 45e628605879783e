// The page's one WebGL context. It draws off screen, and its pixels are read back.

/** @typedef {{ size: number, rgba: Uint8ClampedArray<ArrayBuffer> }} Picture Square, top row first: sRGB, and straight coverage. */
/** @typedef {{ camera: number[], sun: number[] }} Shot The camera's right, up and back, and the way to the sun. */

export const GLSL_HEAD = /* glsl */ `#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
uniform mat3 camera;
uniform vec3 sun;
vec3 encoded(vec3 linear) {
  return mix(linear * 12.92, 1.055 * pow(max(linear, 0.0), vec3(1.0 / 2.4)) - 0.055, step(0.0031308, linear));
}
// Upside down, so that rows are read from the top. The place is in radii from the frame's centre.
vec4 clipOf(vec3 place) {
  return vec4(place * camera * vec3(1.0, -1.0, -0.25), 1.0);
}
`;

/**
 * @param {number} azimuth Degrees.
 * @param {number} elevation
 */
function axesAt(azimuth, elevation) {
  const [[sinA, cosA], [sinE, cosE]] = [azimuth, elevation].map((degrees) => [Math.sin, Math.cos].map((each) => each((degrees * Math.PI) / 180)));
  return [cosA, 0, -sinA, -sinE * sinA, cosE, -sinE * cosA, cosE * sinA, sinE, cosE * cosA];
}

/** @type {(view: { azimuth: number, elevation: number, sunAzimuth: number, sunElevation: number }) => Shot} */
export const shotOf = ({ azimuth, elevation, sunAzimuth, sunElevation }) =>
  ({ camera: axesAt(azimuth, elevation), sun: axesAt(sunAzimuth, sunElevation).slice(6) });

export class GlTarget {
  /** @type {Map<string, WebGLProgram>} */
  #programs = new Map();
  /** @type {(() => void)[]} */
  #releases = [];

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    const gl = canvas.getContext('webgl2', { antialias: false });
    if (!gl) throw new Error('This page needs WebGL 2.');
    this.gl = gl;
  }

  /** Frees all that an asset took. */
  release() {
    for (const release of this.#releases.splice(0)) release();
  }

  /**
   * @param {string} vertex
   * @param {string} fragment
   */
  program(vertex, fragment) {
    const { gl } = this;
    const known = this.#programs.get(vertex + fragment);
    if (known) return known;
    const program = gl.createProgram();
    for (const stage of [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER]) {
      const shader = /** @type {WebGLShader} */ (gl.createShader(stage));
      gl.shaderSource(shader, GLSL_HEAD + (stage === gl.VERTEX_SHADER ? vertex : fragment));
      gl.compileShader(shader);
      if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(`A shader did not compile: ${gl.getShaderInfoLog(shader)}`);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(`A shader did not link: ${gl.getProgramInfoLog(program)}`);
    this.#programs.set(vertex + fragment, program);
    return program;
  }

  /**
   * @param {ImageBitmap[]} levels
   * @param {boolean} isSrgb
   */
  texture(levels, isSrgb) {
    const { gl } = this;
    const { width, height } = levels[0];
    if (Math.max(width, height) > gl.getParameter(gl.MAX_TEXTURE_SIZE)) throw new Error(`A texture of ${width}×${height} is too large for this GPU.`);
    const texture = gl.createTexture();
    this.#releases.push(() => gl.deleteTexture(texture));
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texStorage2D(gl.TEXTURE_2D, levels.length, isSrgb ? gl.SRGB8_ALPHA8 : gl.RGBA8, width, height);
    levels.forEach((image, level) => gl.texSubImage2D(gl.TEXTURE_2D, level, 0, 0, gl.RGBA, gl.UNSIGNED_BYTE, image));
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
    return texture;
  }

  /**
   * It is left bound.
   * @param {GLenum} target
   * @param {ArrayBufferView} data
   */
  buffer(target, data) {
    const buffer = this.gl.createBuffer();
    this.#releases.push(() => this.gl.deleteBuffer(buffer));
    this.gl.bindBuffer(target, buffer);
    this.gl.bufferData(target, data, this.gl.STATIC_DRAW);
    return buffer;
  }

  /**
   * @param {WebGLProgram} program
   * @param {Shot} shot
   * @param {number} size
   * @param {(at: (uniform: string) => WebGLUniformLocation | null) => void} draw
   * @returns {Picture}
   */
  picture(program, shot, size, draw) {
    const { gl } = this;
    const rgba = this.#inFramebuffer(size, size, 0, [gl.RGBA8, gl.DEPTH_COMPONENT24], () => {
      gl.clearColor(0, 0, 0, 0);
      this.#run(program, shot, draw);
      return this.#read(size, size);
    });
    return { size, rgba };
  }

  /**
   * An opaque picture that is blended in linear light, with no depth test.
   * @param {WebGLProgram} program
   * @param {Shot} shot
   * @param {{ width: number, height: number, samples: number, backdrop: number[] }} frame The backdrop is linear.
   * @param {(at: (uniform: string) => WebGLUniformLocation | null) => void} draw
   */
  scene(program, shot, { width, height, samples, backdrop: [red, green, blue] }, draw) {
    const { gl } = this;
    return this.#inFramebuffer(width, height, samples, [gl.SRGB8_ALPHA8], (drawn) => {
      gl.clearColor(red, green, blue, 1);
      this.#run(program, shot, draw);
      return this.#inFramebuffer(width, height, 0, [gl.SRGB8_ALPHA8], (resolved) => {
        gl.bindFramebuffer(gl.READ_FRAMEBUFFER, drawn);
        gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
        gl.bindFramebuffer(gl.READ_FRAMEBUFFER, resolved);
        return new ImageData(this.#read(width, height).map((byte, at) => (at % 4 === 3 ? 255 : byte)), width);
      });
    });
  }

  /**
   * @template Result
   * @param {number} width
   * @param {number} height
   * @param {number} samples
   * @param {GLenum[]} formats Of the colour, and of any depth.
   * @param {(framebuffer: WebGLFramebuffer) => Result} use
   */
  #inFramebuffer(width, height, samples, formats, use) {
    const { gl } = this;
    const framebuffer = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    const stores = formats.map((format, index) => {
      const store = gl.createRenderbuffer();
      gl.bindRenderbuffer(gl.RENDERBUFFER, store);
      gl.renderbufferStorageMultisample(gl.RENDERBUFFER, samples, format, width, height);
      gl.framebufferRenderbuffer(gl.FRAMEBUFFER, index === 0 ? gl.COLOR_ATTACHMENT0 : gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, store);
      return store;
    });
    gl.viewport(0, 0, width, height);
    const result = use(framebuffer);
    gl.deleteFramebuffer(framebuffer);
    for (const store of stores) gl.deleteRenderbuffer(store);
    return result;
  }

  /**
   * @param {WebGLProgram} program
   * @param {Shot} shot
   * @param {(at: (uniform: string) => WebGLUniformLocation | null) => void} draw
   */
  #run(program, { camera, sun }, draw) {
    const { gl } = this;
    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.LEQUAL);
    gl.disable(gl.DITHER);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.useProgram(program);
    const at = (/** @type {string} */ uniform) => gl.getUniformLocation(program, uniform);
    gl.uniformMatrix3fv(at('camera'), false, camera);
    gl.uniform3fv(at('sun'), sun);
    draw(at);
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  #read(width, height) {
    const rgba = new Uint8ClampedArray(4 * width * height);
    this.gl.readPixels(0, 0, width, height, this.gl.RGBA, this.gl.UNSIGNED_BYTE, rgba);
    return rgba;
  }
}
