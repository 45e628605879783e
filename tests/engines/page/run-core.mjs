// Runs a shader core over a list of draws, in WebGL 2 or WebGPU. tests/support/cores.py makes the jobs.

import { upload } from '../../browser/page/upload.mjs';

const SCENE_FLOATS = 44; // Two matrices and three vectors, after the core's own.

const bytesAt = async (url) => (await fetch(url)).arrayBuffer();

/** Each texture's levels, as {width, height, bytes}. */
async function levelsOf(texture) {
  return Promise.all(texture.levels.map(async ({ file, size: [width, height] }) => ({ width, height, bytes: await bytesAt(file) })));
}

export async function runInWebGl({ vertex, fragment, size, jobs }) {
  const gl = new OffscreenCanvas(1, 1).getContext('webgl2');
  gl.getExtension('EXT_color_buffer_float');
  const program = gl.createProgram();
  for (const [stage, source] of [[gl.VERTEX_SHADER, vertex], [gl.FRAGMENT_SHADER, fragment]]) {
    const shader = gl.createShader(stage);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(gl.getShaderInfoLog(shader));
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  const target = gl.createRenderbuffer();
  gl.bindRenderbuffer(gl.RENDERBUFFER, target);
  gl.renderbufferStorage(gl.RENDERBUFFER, gl.RGBA32F, size, size);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, target);
  gl.viewport(0, 0, size, size);
  gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, gl.createBuffer());
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
  const formats = {
    'rgba8unorm-srgb': [gl.SRGB8_ALPHA8, gl.RGBA, gl.UNSIGNED_BYTE, Uint8Array],
    rgba8unorm: [gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, Uint8Array],
    r16float: [gl.R16F, gl.RED, gl.HALF_FLOAT, Uint16Array],
  };

  for (const { textures, uvs, draws, output } of jobs) {
    for (const [unit, texture] of textures.entries()) {
      const [internal, layout, type, Items] = formats[texture.format];
      const levels = await levelsOf(texture);
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
      gl.texStorage2D(gl.TEXTURE_2D, levels.length, internal, levels[0].width, levels[0].height);
      levels.forEach(({ width, height, bytes }, level) => gl.texSubImage2D(gl.TEXTURE_2D, level, 0, 0, width, height, layout, type, new Items(bytes)));
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
      gl.uniform1i(gl.getUniformLocation(program, texture.name), unit);
    }
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(uvs), gl.STATIC_DRAW);
    await upload(output, new Blob(draws.map((values) => {
      const pixels = new Float32Array(4 * size * size);
      gl.bufferData(gl.UNIFORM_BUFFER, new Float32Array(values), gl.DYNAMIC_DRAW);
      gl.clear(gl.COLOR_BUFFER_BIT);
      gl.drawArrays(gl.TRIANGLES, 0, uvs.length / 2);
      gl.readPixels(0, 0, size, size, gl.RGBA, gl.FLOAT, pixels);
      return pixels;
    })));
  }
}

export async function runInWebGpu({ code, size, jobs }) {
  const device = await (await navigator.gpu.requestAdapter()).requestDevice();
  const module = device.createShaderModule({ code });
  const pipeline = await device.createRenderPipelineAsync({
    layout: 'auto',
    vertex: { module, buffers: [{ arrayStride: 8, attributes: [{ shaderLocation: 0, offset: 0, format: 'float32x2' }] }] },
    fragment: { module, targets: [{ format: 'rgba32float' }] },
  });
  const target = device.createTexture({ size: [size, size], format: 'rgba32float', usage: GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC });
  const sampler = device.createSampler({ magFilter: 'linear', minFilter: 'linear', mipmapFilter: 'linear' });
  const bufferOf = (values, usage) => {
    const buffer = device.createBuffer({ size: 4 * values.length, usage: usage | GPUBufferUsage.COPY_DST });
    device.queue.writeBuffer(buffer, 0, new Float32Array(values));
    return buffer;
  };

  for (const { textures, uvs, draws, output } of jobs) {
    const views = await Promise.all(textures.map(async (entry) => {
      const levels = await levelsOf(entry);
      const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST;
      const texture = device.createTexture({ size: [levels[0].width, levels[0].height], format: entry.format, mipLevelCount: levels.length, usage });
      levels.forEach(({ width, height, bytes }, mipLevel) =>
        device.queue.writeTexture({ texture, mipLevel }, bytes, { bytesPerRow: bytes.byteLength / height }, [width, height]));
      return texture.createView();
    }));
    const bytesPerRow = 256 * Math.ceil(size / 16);
    const pictureBytes = bytesPerRow * size;
    const pictures = device.createBuffer({ size: pictureBytes * draws.length, usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ });
    const encoder = device.createCommandEncoder();
    for (const [index, values] of draws.entries()) {
      const resources = [...views, sampler, ...[values.slice(0, -SCENE_FLOATS), values.slice(-SCENE_FLOATS)].map((part) => ({ buffer: bufferOf(part, GPUBufferUsage.UNIFORM) }))];
      const pass = encoder.beginRenderPass({ colorAttachments: [{ view: target.createView(), loadOp: 'clear', storeOp: 'store' }] });
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries: resources.map((resource, binding) => ({ binding, resource })) }));
      pass.setVertexBuffer(0, bufferOf(uvs, GPUBufferUsage.VERTEX));
      pass.draw(uvs.length / 2);
      pass.end();
      encoder.copyTextureToBuffer({ texture: target }, { buffer: pictures, offset: index * pictureBytes, bytesPerRow }, [size, size]);
    }
    device.queue.submit([encoder.finish()]);
    await pictures.mapAsync(GPUMapMode.READ);
    const padded = pictures.getMappedRange();
    await upload(output, new Blob(Array.from({ length: size * draws.length }, (_, row) => new Uint8Array(padded, row * bytesPerRow, 16 * size))));
  }
}
