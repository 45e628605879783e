// An impostor's material for WebGPURenderer. impostor.js loads this when it is given one.

import * as THREE from 'three/webgpu';
import { ORDER_WIDTH } from '../../common/page/card_list.js';
import { Core, TSL } from './core_nodes.js';
import { textureOf } from './float_texture.js';
import { InstanceOrders, TEXELS_PER_INSTANCE } from './instance_order.js';
import { COLUMNS } from './pack_table.js';
import { SolidPass } from './solid_pass.js';

/** @import { TslNode } from './core_nodes.js' */
/** @import { Slot } from './instance_order.js' */
/** @import { LevelCards } from './level_cards.js' */
/** @import { Table } from './pack_table.js' */

const { cameraProjectionMatrix, float, Fn, mat4, select, uniform, varying, vec3, vec4 } = TSL;
const REVISION = parseInt(THREE.REVISION);
const MATRIX_COLUMNS = [0, 1, 2, 3].map((column) => `impostorInstance${column}`);

/**
 * TSL does not give an instance's matrix out, so a mesh that fades gets a geometry of its own that also holds the matrices.
 * @param {THREE.Mesh} mesh
 */
function exposeMatrices(mesh) {
  if (!(mesh instanceof THREE.InstancedMesh)) return;
  const matrices = new THREE.InstancedInterleavedBuffer(mesh.instanceMatrix.array, 16);
  Object.defineProperty(matrices, 'version', { get: () => mesh.instanceMatrix.version });
  const { attributes, index, groups, drawRange, morphAttributes, boundingBox, boundingSphere } = mesh.geometry;
  mesh.geometry = Object.assign(new THREE.BufferGeometry(), { attributes: { ...attributes }, index, groups, drawRange, morphAttributes, boundingBox, boundingSphere });
  MATRIX_COLUMNS.forEach((name, column) => mesh.geometry.setAttribute(name, new THREE.InterleavedBufferAttribute(matrices, 4, 4 * column)));
}

const instanceMatrix = Fn((/** @type {TslNode} */ { geometry }) =>
  geometry.hasAttribute(MATRIX_COLUMNS[0]) ? mat4(...MATRIX_COLUMNS.map((name) => TSL.attribute(name, 'vec4'))) : mat4(new THREE.Matrix4()), 'mat4');

/** @param {TslNode} matrix TSL's own inverse() lacks WGSL in r180. */
function inverseOfAxes(matrix) {
  const [x, y, z] = [0, 1, 2].map((column) => matrix.element(column).xyz);
  return TSL.mat3(...[y.cross(z), z.cross(x), x.cross(y)].map((row) => row.div(x.cross(y).dot(z)))).transpose();
}

/** @param {TslNode} value */
const flat = (value) => varying(value).setInterpolation('flat');

/** @param {TslNode} position In view space. */
const depthOf = (position) => Fn((/** @type {TslNode} */ { renderer, camera }) => {
  if (renderer.logarithmicDepthBuffer) {
    return TSL[camera.isPerspectiveCamera ? 'viewZToLogarithmicDepth' : 'viewZToOrthographicDepth'](position.z, TSL.cameraNear, TSL.cameraFar);
  }
  const clip = cameraProjectionMatrix.mul(vec4(position, 1)).toVar();
  const startsAtZero = renderer.coordinateSystem === THREE.WebGPUCoordinateSystem || renderer.reversedDepthBuffer;
  return startsAtZero ? clip.z.div(clip.w) : clip.z.div(clip.w).mul(0.5).add(0.5);
}, 'float')();

/** @param {TslNode} renderer While it draws. */
function coverageSamplesOf(renderer) {
  const lacksCoverage = REVISION === 180 && renderer.backend.isWebGLBackend && renderer.samples <= 1;
  return lacksCoverage ? 1 : Math.max((renderer.getRenderTarget() ?? renderer).samples, 1);
}

/** Lights each pixel's spread of normals, and passes light on from behind. */
class SpreadLighting extends THREE.PhysicalLightingModel {
  /**
   * @param {Core} core
   * @param {TslNode} meanNormal
   * @param {TslNode} passing
   */
  constructor(core, meanNormal, passing) {
    super();
    this.impostor = { core, meanNormal, passing };
  }

  /**
   * @param {TslNode} light
   * @param {TslNode} builder
   */
  direct(light, builder) {
    const { core, meanNormal, passing } = this.impostor;
    TSL.normalView.assign(core.call('vec3')`impostorLitNormal(${meanNormal}, ${light.lightDirection})`);
    super.direct(light, builder);
    TSL.normalView.assign(meanNormal.normalize());
    const behind = core.call('float')`impostorFacing(-${meanNormal}, ${light.lightDirection})`;
    light.reflectedLight.directDiffuse.addAssign(light.lightColor.mul(TSL.diffuseColor.rgb).mul(behind.mul(passing).div(Math.PI)));
  }
}

/** @param {TslNode} renderer While it draws. */
function viewportHeightOf(renderer) {
  return renderer.getRenderTarget()?.viewport.w ?? renderer.getViewport(new THREE.Vector4()).w * renderer.getPixelRatio();
}

/**
 * three.js would place and tint each instance by its own number, and not by its place in the order.
 * @template {THREE.NodeMaterial} T
 * @param {T} material
 */
function withOwnInstancing(material) {
  return Object.assign(material, {
    setupPosition: () => TSL.positionLocal.assign(TSL.subBuild(material.positionNode, 'POSITION', 'vec3')),
    setupDiffuseColor: () => TSL.diffuseColor.assign(vec4(material.colorNode ?? vec3(0), material.opacityNode ?? 1)),
  });
}

export class NodeMaterials {
  #uniforms;
  #orders;
  #table;
  #cards;
  #blends;
  #solidMaterial = withOwnInstancing(new THREE.MeshBasicNodeMaterial({ side: THREE.DoubleSide, colorWrite: false }));

  /**
   * @param {Record<string, { value: any }>} uniforms
   * @param {THREE.MeshStandardMaterialParameters} settings
   * @param {Slot[]} slots
   * @param {Table} [table]
   * @param {LevelCards} [cards] Of a level.
   */
  constructor(uniforms, settings, slots, table, cards) {
    this.#cards = cards;
    this.#uniforms = uniforms;
    this.#orders = new InstanceOrders(slots);
    this.#table = table;
    this.#blends = Boolean(settings.transparent);
    this.material = withOwnInstancing(new THREE.MeshStandardNodeMaterial(settings));
    this.restyle();
  }

  /** Compiles the mode and the maps in, so that the others cost nothing. */
  restyle() {
    const lit = this.#findSurface(this.material);
    this.#shade(lit);
    // The one node that shadow passes take from the material in every release.
    this.material.depthNode = Fn((/** @type {TslNode} */ { material }) => {
      lit.alpha.greaterThan(0.002).and(lit.isShown).not().discard();
      if (!material.isShadowPassMaterial) return depthOf(lit.position);
      const standBack = lit.core.call('float')`(impostorStandBack(${lit.meanNormal}) / ${lit.core.vectors.impostorFrame}.w)`.mul(lit.ray.length());
      return depthOf(lit.position.add(select(cameraProjectionMatrix.element(3).w.equal(1), vec3(0, 0, -1), lit.position.normalize()).mul(standBack)));
    }, 'float')();

    const solid = this.#findSurface(this.#solidMaterial);
    this.#solidMaterial.depthNode = Fn(() => {
      solid.core.call('bool')`(${solid.color.a} >= IMPOSTOR_SOLID)`.and(solid.isShown).not().discard();
      return depthOf(solid.core.call('vec3')`(${solid.position} - ${solid.ray} * IMPOSTOR_SOLID_SETBACK)`);
    }, 'float')();
    this.material.needsUpdate = this.#solidMaterial.needsUpdate = true;
  }

  dispose() {
    this.material.dispose();
    this.#solidMaterial.dispose();
  }

  /** @param {THREE.Mesh} card */
  prepareCard(card) {
    if (this.#blends) card.add(new SolidPass(card.geometry, this.#solidMaterial));
  }

  /**
   * @param {THREE.Mesh} mesh
   * @param {THREE.Vector4} own Its frame's centre, and its share of the switch's distance.
   */
  fadeOut(mesh, own) {
    // impostorDither(), without bringing the core's textures into the mesh's material.
    const dither = TSL.screenCoordinate.xy.dot(TSL.vec2(0.06711056, 0.00583715)).fract().mul(52.9829189).fract();
    const maskNode = dither.greaterThanEqual(flat(this.#fadeOf(instanceMatrix(), uniform(own))));
    exposeMatrices(mesh);
    for (const material of [mesh.material].flat()) Object.assign(material, { maskNode, needsUpdate: true });
  }

  /**
   * @param {TslNode} instance Its matrix.
   * @param {TslNode} own As for fadeOut().
   */
  #fadeOf(instance, own) {
    const [viewer, range] = [this.#uniforms.impostorViewer, this.#uniforms.impostorFadeRange].map(({ value }) => uniform(value));
    const toWorld = TSL.modelWorldMatrix.mul(instance);
    const distance = viewer.distance(toWorld.mul(vec4(own.xyz, 1)).xyz).div(toWorld.mul(vec4(0, own.w, 0, 0)).length());
    return distance.sub(range.x).div(range.y.sub(range.x)).saturate();
  }

  /** The instance's three rows, and its tint and slot, as columns; and the viewport's height. */
  #readInstance() {
    const [instances, order] = [0, 1].map(() => TSL.texture(textureOf(new Float32Array(4), 1, 4)));
    const sorts = (/** @type {TslNode} */ material) => this.#blends && !material.isShadowPassMaterial;
    const height = uniform(1).onObjectUpdate((/** @type {TslNode} */ { renderer, object, camera, material }) => {
      const card = object instanceof SolidPass ? object.parent : object;
      if (this.#cards) {
        const seen = this.#cards.seenBy(camera, card.matrixWorld);
        [instances.value, order.value, card.geometry.instanceCount] = [this.#cards.instances, seen.order, seen.list.count];
      } else if (card instanceof THREE.InstancedMesh) {
        const own = this.#orders.of(card);
        instances.value = own.instances();
        if (sorts(material)) order.value = own.seenBy(new THREE.Matrix4().multiplyMatrices(camera.matrixWorldInverse, card.matrixWorld)).texture;
      }
      return viewportHeightOf(renderer);
    });
    const texelOf = (/** @type {TslNode} */ list, /** @type {TslNode} */ index) => {
      const width = TSL.int(list === instances && this.#cards ? this.#cards.instances.image.width : ORDER_WIDTH);
      return list.load(TSL.ivec2(index.mod(width), index.div(width)));
    };
    const columns = Fn((/** @type {TslNode} */ { object, material }) => {
      if (!object.isInstancedMesh && !this.#cards) return mat4(vec4(1, 0, 0, 0), vec4(0, 1, 0, 0), vec4(0, 0, 1, 0), vec4(1, 1, 1, this.#table ? TSL.attribute('impostorSlot', 'float') : 0));
      const place = TSL.int(TSL.instanceIndex);
      const first = (sorts(material) || this.#cards ? TSL.int(texelOf(order, place).r) : place).mul(TSL.int(TEXELS_PER_INSTANCE)).toVar();
      return mat4(...[0, 1, 2, 3].map((texel) => texelOf(instances, first.add(TSL.int(texel)))));
    }, 'mat4')().toVar();
    return { columns, height };
  }

  /**
   * Sets the material's vertex stage, and returns its varyings. They are laid out as those of webgl_shaders.js are.
   * @param {THREE.NodeMaterial} material
   */
  #placeCorner(material) {
    const { columns, height } = this.#readInstance();
    const instance = mat4(columns.element(0), columns.element(1), columns.element(2), vec4(0, 0, 0, 1)).transpose().toVar();
    const extras = columns.element(3); // A level's are as `texels` of placements.js has them.
    const rank = extras.y.div(16384).floor();
    const slot = this.#cards ? extras.y.sub(rank.mul(16384)) : extras.w;
    const core = new Core(this.#uniforms, this.#table, slot);
    const gain = this.#cards && this.#gainOf(core, instance, rank, extras);
    const tint = gain ? core.call('vec3')`impostorTint(${extras.x})`.mul(gain.xyz) : extras.xyz;
    const { impostorFrame: frame, impostorSwitch: share } = core.vectors;
    const toView = TSL.modelViewMatrix.mul(instance).toVar();
    const fromView = inverseOfAxes(toView).toVar();
    const isOrthographic = cameraProjectionMatrix.element(3).w.equal(1);
    const eye = core.call('vec4')`impostorEye(${fromView.mul(toView.element(3).xyz.negate())}, ${fromView.element(2)}, ${isOrthographic})`;
    const clipW = cameraProjectionMatrix.mul(toView.mul(vec4(frame.xyz, 1))).w;
    const pixelSize = core.call('float')`impostorPixelSize(${clipW}, ${cameraProjectionMatrix.element(1).y.mul(height)}, ${fromView.element(0)}, ${fromView.element(1)})`;
    // A shadow's alpha is tested, so its card must not be enlarged and thinned.
    const sizeOfPass = Fn((/** @type {TslNode} */ builder) => (builder.material.isShadowPassMaterial ? pixelSize.min(frame.w) : pixelSize), 'float')();
    const corner = core.call('vec3')`impostorPlace(${this.#table ? core.tableAt(TSL.uv().x.add(COLUMNS.length)).xy : TSL.uv()}, ${eye}, ${sizeOfPass})`;
    const sizeToStretch = Fn((/** @type {TslNode} */ builder) => (builder.material.isShadowPassMaterial ? float(0) : pixelSize), 'float')();
    // An instance that is not drawn shrinks to nothing.
    const stretch = gain && core.call('vec3')`impostorStretch(${eye}, ${sizeToStretch}, ${gain.w}, ${extras.w})`.mul(gain.w.sign());
    const point = stretch ? core.call('vec3')`impostorStretched(${corner}, ${eye}, ${stretch})` : corner;
    // Before r185, a shadow pass applies an instance's matrix after this node.
    material.positionNode = Fn((/** @type {TslNode} */ builder) =>
      (REVISION < 185 && builder.material.isShadowPassMaterial ? point : instance.mul(vec4(point, 1)).xyz), 'vec3')();

    const raysIn = (/** @type {string} */ matrix, /** @type {TslNode} */ density = float(1)) => {
      const [a, b, c, last] = [0, 1, 2, 3].map((column) => core.call('vec4', corner)([`${matrix}[${column}]`]));
      return mat4(varying(a), varying(b), varying(c), flat(vec4(last.xyz.mul(density), last.w)));
    };
    const origin = toView.mul(vec4(frame.xyz.add(core.call('vec3')`impostorOrigin(${point}, ${eye})`.mul(frame.w)), 1)).xyz;
    const ray = toView.mul(vec4(core.call('vec3')`impostorRay(${point}, ${eye})`.mul(frame.w), 0)).xyz;
    const axes = core.call('mat4')`impostorNormalAxes(${toView})`;
    const correction = core.call('vec4')`impostorCorrection(${eye})`;
    const [x, y, z] = ['x', 'y', 'z'].map((part, column) => vec4(axes.element(column).xyz, correction[part]));
    const tintAndFade = vec4(tint.mul(correction.w), this.#fadeOf(instance, vec4(frame.xyz, share.x)));
    return {
      starts: raysIn('impostorStarts', stretch?.z),
      rates: raysIn('impostorRates'),
      originAndSlot: varying(vec4(origin, slot.add(0.5))),
      rayAndSeed: varying(vec4(ray, core.call('float')`impostorSeed(${TSL.modelWorldMatrix.mul(instance.element(3)).xyz})`)),
      halves: [[x, y], [z, tintAndFade]].map(([first, second]) => flat(core.call('uvec4')`impostorHalves(${first}, ${second})`)),
    };
  }

  /**
   * The result of impostorStandIn(), for an instance of a level.
   * @param {Core} core
   * @param {TslNode} instance
   * @param {TslNode} rank
   * @param {TslNode} extras
   */
  #gainOf(core, instance, rank, extras) {
    const { impostorViewer, impostorFarRange, impostorMagnification } = this.#uniforms;
    const range = uniform(impostorViewer.value).distance(TSL.modelWorldMatrix.mul(instance).mul(vec4(core.vectors.impostorFrame.xyz, 1)).xyz);
    const pixels = extras.z.mul(TSL.reference('value', 'float', impostorMagnification));
    return core.call('vec4')`impostorStandIn(${range}, ${uniform(impostorFarRange.value)}, ${pixels}, ${rank}, ${extras.w})`;
  }

  /** @param {THREE.NodeMaterial} material */
  #findSurface(material) {
    const { starts, rates, originAndSlot, rayAndSeed, halves } = this.#placeCorner(material);
    const core = new Core(this.#uniforms, this.#table, originAndSlot.w);
    const [x, y, z, tintAndFade] = halves.flatMap(({ xy, zw }) => [xy, zw]).map((pair) => core.call('vec4')`impostorWholes(${pair})`);
    const [axes, ray] = [mat4(x, y, z, vec4(0)).toVar(), rayAndSeed.xyz];
    const surface = core.call('mat4')`impostorSurface(${starts}, ${rates}, impostorModelRay(${axes}, ${ray}))`;
    const traced = surface.element(0);
    const color = this.#cards ? vec4(traced.rgb, core.call('float')`impostorLayered(${traced.a}, ${starts.element(3).xyz})`) : traced;

    const samples = uniform(1).onRenderUpdate((/** @type {TslNode} */ { renderer }) => coverageSamplesOf(renderer));
    const samplesOfPass = Fn((/** @type {TslNode} */ builder) => (builder.material.isShadowPassMaterial ? float(0) : samples), 'float')();
    const jitter = cameraProjectionMatrix.element(2).xy.add(cameraProjectionMatrix.element(3).xy);
    const noise = core.call('float')`impostorNoise(${TSL.screenCoordinate.xy}, ${jitter}, ${rayAndSeed.w})`;
    return {
      core,
      surface,
      color,
      ray,
      tint: tintAndFade.xyz,
      isShown: core.call('float')`impostorDither(${TSL.screenCoordinate.xy})`.lessThan(tintAndFade.w),
      position: originAndSlot.xyz.add(ray.mul(surface.element(1).x)),
      meanNormal: core.call('vec3', surface)`impostorWorldNormal(impostorTaps, ${axes}, ${vec3(x.w, y.w, z.w)}, ${ray})`,
      alpha: core.call('float')`impostorAlpha(${color.a}, impostorTaps, ${samplesOfPass}, ${noise})`,
    };
  }

  /** @param {Record<string, TslNode>} found */
  #shade({ core, surface, color, tint, alpha, meanNormal, position }) {
    const sample = (/** @type {string} */ map) => core.call('vec3', surface)([`impostorSample(${map}, impostorPlacedTaps(impostorTaps, ${map}Place))`]);
    const [, hasOrm, emission, hasTranslucency] = this.#uniforms.impostorMaps.value;
    const own = core.vectors.impostorMaps; // An asset may lack a map that its pack has.
    const { impostorFinish: finish, impostorEmission: evenGlow } = core.vectors;
    const orm = hasOrm > 0 ? TSL.mix(finish.xyz, sample('impostorOrm'), own.y) : finish.xyz;
    // What is unlit is a black metal, which reflects nothing, and glows in its colour.
    const [albedo, unlit] = [TSL.materialColor.rgb.mul(color.rgb).mul(tint), finish.w];
    const glow = TSL.materialEmissive.add(evenGlow.xyz).add(albedo.mul(unlit));
    const backlight = TSL.reference('value', 'float', this.#uniforms.impostorBacklight);
    const passing = hasTranslucency > 0 ? sample('impostorTranslucency').g.mul(backlight).mul(own.w) : float(0);
    Object.assign(this.material, {
      colorNode: albedo.mul(unlit.oneMinus()),
      opacityNode: this.#blends || this.material.alphaToCoverage ? TSL.materialOpacity.mul(alpha) : null,
      normalNode: meanNormal.normalize(),
      aoNode: orm.r,
      roughnessNode: TSL.materialRoughness.mul(orm.g),
      metalnessNode: TSL.materialMetalness.mul(orm.b).max(unlit),
      emissiveNode: emission > 0 ? glow.add(sample('impostorEmissive').mul(own.z)) : glow,
      receivedShadowPositionNode: TSL.cameraWorldMatrix.mul(vec4(position, 1)).xyz,
      setupLightingModel: () => new SpreadLighting(core, meanNormal, passing),
    });
  }
}
