// BLEND as coverage: a sample keeps a fragment with probability alpha, independently for every triangle.
// three.js's own `alphaHash` hashes the position, which would tie coincident layers and neighbouring samples together.

const HASH = /* glsl */ `
  // The PCG hash of Jarzynski and Olano, "Hash Functions for GPU Rendering", 2020.
  uint pcgHash(uint value) {
    uint state = value * 747796405u + 2891336453u;
    uint word = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;
    return (word >> 22u) ^ word;
  }
  flat varying uint triangleSeed;
`;

const SEED_TRIANGLE = /* glsl */ `
  triangleSeed = pcgHash(pcgHash(pcgHash(meshSeed) + uint(gl_InstanceID)) + uint(gl_VertexID / 3));
`;

const DISCARD_AT_RANDOM = /* glsl */ `
  uint sampleHash = pcgHash(pcgHash(triangleSeed + uint(gl_FragCoord.x)) + uint(gl_FragCoord.y));
  if (diffuseColor.a <= float(sampleHash >> 8u) / 16777216.0) discard;
`;

/**
 * WebGL has no primitive ID, so the mesh must be non-indexed for its vertex IDs to tell the triangles apart.
 * @param {import('three').WebGLProgramParametersWithUniforms} shader A standard material's.
 * @param {number} meshSeed An integer that no other mesh of the model has.
 */
export function blendAsCoverage(shader, meshSeed) {
  shader.uniforms.meshSeed = { value: meshSeed };
  shader.vertexShader = `${HASH} uniform uint meshSeed;\n${shader.vertexShader}`
    .replace('#include <begin_vertex>', `$& ${SEED_TRIANGLE}`);
  shader.fragmentShader = HASH + shader.fragmentShader.replace('#include <alphahash_fragment>', DISCARD_AT_RANDOM);
}
