// An impostor's material for WebGPURenderer. impostor.js loads this when it is given one.

import * as THREE from 'three/webgpu';
import { ORDER_WIDTH } from '../../common/page/card_list.js';
import { Core, flat, TSL } from './core_nodes.js';
import { EffectNodes } from './effect_nodes.js';
import { textureOf } from './float_texture.js';
import { InstanceOrders, TEXELS_PER_INSTANCE } from './instance_order.js';
import { fadeOf, NearNodes } from './near_nodes.js';
import { COLUMNS } from './shader_inputs.js';
import { SolidPass } from './solid_pass.js';

/** @import { TslNode } from './core_nodes.js' */
/** @import { Parts } from './impostor.js' */

const { cameraProjectionMatrix, float, Fn, mat4, select, uniform, varying, vec3, vec4 } = TSL;
const REVISION = parseInt(THREE.REVISION);

/** @param {TslNode} matrix TSL's own inverse() lacks WGSL in r180. */
function inverseOfAxes(matrix) {
  const [x, y, z] = [0, 1, 2].map((column) => matrix.element(column).xyz);
  return TSL.mat3(...[y.cross(z), z.cross(x), x.cross(y)].map((row) => row.div(x.cross(y).dot(z)))).transpose();
}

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

const cardOf = (/** @type {TslNode} */ object) => (object instanceof SolidPass ? object.parent : object);

export class NodeMaterials {
  #parts;
  #uniforms;
  #orders;
  #table;
  #cards;
  #blends;
  #effects;
  #near;
  /** @type {Set<THREE.MeshStandardNodeMaterial>} The first, and its clones. */
  #materials = new Set();
  #solidMaterial = withOwnInstancing(new THREE.MeshBasicNodeMaterial({ side: THREE.DoubleSide, colorWrite: false }));

  /** @param {Parts} parts */
  constructor(parts) {
    this.#parts = parts;
    this.#cards = parts.cards;
    this.#uniforms = parts.uniforms;
    this.#orders = new InstanceOrders(parts.slots);
    this.#table = parts.table;
    this.#blends = Boolean(parts.settings.transparent);
    this.#effects = new EffectNodes(parts.effects, parts.glsl);
    this.#near = new NearNodes(parts.effects, this.#effects);
    this.material = this.#adopt(new THREE.MeshStandardNodeMaterial(parts.settings));
    this.material.addEventListener('dispose', () => this.#solidMaterial.dispose());
    this.restyle();
  }

  /** @param {import('../package/impostor.js').Hooks} hooks */
  checkHooks({ glsl }) {
    if (glsl) throw new Error('WebGPURenderer takes hooks as TSL functions, in `displacement` and `surface`; text is for WebGLRenderer');
  }

  /** After the mode or the effects have changed. What is not used costs nothing, since it is not compiled in. */
  restyle() {
    for (const material of this.#materials) this.#style(material);
    const solid = this.#findSurface(this.#solidMaterial);
    this.#solidMaterial.depthNode = Fn(() => {
      solid.core.call('bool')`(${solid.color.a} >= IMPOSTOR_SOLID)`.and(solid.isShown).not().discard();
      return depthOf(solid.core.call('vec3')`(${solid.position} - ${solid.ray} * IMPOSTOR_SOLID_SETBACK)`);
    }, 'float')();
    this.#solidMaterial.needsUpdate = true;
    this.#near.restyle();
  }

  /** @param {THREE.Mesh} card */
  prepareCard(card) {
    if (this.#blends) card.add(new SolidPass(card.geometry, this.#solidMaterial));
  }

  /** @type {NearNodes['fadeOut']} */
  fadeOut(mesh, near) {
    this.#near.fadeOut(mesh, near);
  }

  /**
   * @param {THREE.MeshStandardNodeMaterial} material
   * @returns {THREE.MeshStandardNodeMaterial}
   */
  #adopt(material) {
    const clone = () => {
      const copy = new THREE.MeshStandardNodeMaterial().copy(material);
      THREE.MeshStandardMaterial.prototype.copy.call(copy, /** @type {any} */ (material)); // Before r182, that copies only the nodes.
      return this.#style(this.#adopt(copy));
    };
    this.#materials.add(material);
    return this.#parts.counted(Object.assign(withOwnInstancing(material), { clone, solidMaterial: this.#solidMaterial }));
  }

  /** @param {THREE.MeshStandardNodeMaterial} material */
  #style(material) {
    const lit = this.#findSurface(material);
    this.#shade(material, lit);
    // The one node that shadow passes take from the material in every release.
    material.depthNode = Fn((/** @type {TslNode} */ builder) => {
      lit.alpha.greaterThan(0.002).and(lit.isShown).not().discard();
      if (!builder.material.isShadowPassMaterial) return depthOf(lit.position);
      const standBack = lit.core.call('float')`(impostorStandBack(${lit.meanNormal}) / ${lit.core.vectors.impostorFrame}.w)`.mul(lit.ray.length());
      return depthOf(lit.position.add(select(cameraProjectionMatrix.element(3).w.equal(1), vec3(0, 0, -1), lit.position.normalize()).mul(standBack)));
    }, 'float')();
    return Object.assign(material, { needsUpdate: true });
  }

  /** The instance's three rows, and its tint and slot, as columns; its number; and the viewport's height. */
  #readInstance() {
    const [instances, order] = [0, 1].map(() => TSL.texture(textureOf(new Float32Array(4), 1, 4)));
    const sorts = (/** @type {TslNode} */ material) => this.#blends && !material.isShadowPassMaterial;
    const height = uniform(1).onObjectUpdate((/** @type {TslNode} */ { renderer, object, camera, material }) => {
      const card = cardOf(object);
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
    const texelOf = (/** @type {TslNode} */ list, /** @type {TslNode} */ at) => {
      const width = TSL.int(list === instances && this.#cards ? this.#cards.instances.image.width : ORDER_WIDTH);
      return list.load(TSL.ivec2(at.mod(width), at.div(width)));
    };
    const index = Fn((/** @type {TslNode} */ { object, material }) => {
      const place = TSL.int(TSL.instanceIndex);
      return this.#cards || (object.isInstancedMesh && sorts(material)) ? TSL.int(texelOf(order, place).r) : place;
    }, 'int')().toVar();
    const columns = Fn((/** @type {TslNode} */ { object }) => {
      if (!object.isInstancedMesh && !this.#cards) return mat4(vec4(1, 0, 0, 0), vec4(0, 1, 0, 0), vec4(0, 0, 1, 0), vec4(1, 1, 1, this.#table ? TSL.attribute('impostorSlot', 'float') : 0));
      const first = index.mul(TSL.int(TEXELS_PER_INSTANCE)).toVar();
      return mat4(...[0, 1, 2, 3].map((texel) => texelOf(instances, first.add(TSL.int(texel)))));
    }, 'mat4')().toVar();
    return { columns, index, height };
  }

  /**
   * Sets the material's vertex stage, and returns its varyings. They are laid out as those of webgl_shaders.js are.
   * @param {THREE.NodeMaterial} material
   */
  #placeCorner(material) {
    const { columns, index, height } = this.#readInstance();
    const instance = mat4(columns.element(0), columns.element(1), columns.element(2), vec4(0, 0, 0, 1)).transpose().toVar();
    const extras = columns.element(3); // A level's are as `texels` of placements.js has them.
    const rank = extras.y.div(16384).floor();
    const slot = this.#cards ? extras.y.sub(rank.mul(16384)) : extras.w;
    const core = new Core(this.#parts, slot);
    const gain = this.#cards && this.#gainOf(core, instance, rank, extras);
    const tint = gain ? core.call('vec3')`impostorTint(${extras.x})`.mul(gain.xyz) : extras.xyz;
    const { impostorFrame: frame, impostorSway: sway, impostorSwitch: share } = core.vectors;
    const [toWorld, value] = [TSL.modelWorldMatrix.mul(instance).toVar(), this.#effects.valueAt(index, cardOf)];
    const bent = this.#parts.effects.moves ? core.call('mat4')`(${instance} + ${this.#effects.bend({ toWorld, frame, sway, value })})` : instance;
    const toView = TSL.modelViewMatrix.mul(bent).toVar();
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
    material.positionNode = Fn((/** @type {TslNode} */ builder) => {
      const placed = bent.mul(vec4(point, 1)).xyz;
      return REVISION < 185 && builder.material.isShadowPassMaterial && !this.#cards ? inverseOfAxes(instance).mul(placed.sub(instance.element(3).xyz)) : placed;
    }, 'vec3')();

    const raysIn = (/** @type {string} */ matrix, /** @type {TslNode} */ density = float(1)) => {
      const [a, b, c, last] = [0, 1, 2, 3].map((column) => core.call('vec4', corner)([`${matrix}[${column}]`]));
      return mat4(varying(a), varying(b), varying(c), flat(vec4(last.xyz.mul(density), last.w)));
    };
    const origin = toView.mul(vec4(frame.xyz.add(core.call('vec3')`impostorOrigin(${point}, ${eye})`.mul(frame.w)), 1)).xyz;
    const ray = toView.mul(vec4(core.call('vec3')`impostorRay(${point}, ${eye})`.mul(frame.w), 0)).xyz;
    const axes = core.call('mat4')`impostorNormalAxes(${TSL.modelViewMatrix.mul(instance)})`;
    const correction = core.call('vec4')`impostorCorrection(${eye})`;
    const [x, y, z] = ['x', 'y', 'z'].map((part, column) => vec4(axes.element(column).xyz, correction[part]));
    const [viewer, range] = [this.#uniforms.impostorViewer, this.#uniforms.impostorFadeRange].map((each) => uniform(each.value));
    const tintAndFade = vec4(tint.mul(correction.w), fadeOf(toWorld, { frame, share: share.x, viewer, range }));
    return {
      starts: raysIn('impostorStarts', stretch?.z),
      rates: raysIn('impostorRates'),
      originAndSlot: varying(vec4(origin, slot.add(0.25).add(value.mul(0.5)))),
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
    const core = new Core(this.#parts, originAndSlot.w);
    const [x, y, z, tintAndFade] = halves.flatMap(({ xy, zw }) => [xy, zw]).map((pair) => core.call('vec4')`impostorWholes(${pair})`);
    const [axes, ray] = [mat4(x, y, z, vec4(0)).toVar(), rayAndSeed.xyz];
    const surface = core.call('mat4')`impostorTraced(${starts}, ${rates}, impostorModelRay(${axes}, ${ray}))`;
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
      value: originAndSlot.w.fract().mul(2).sub(0.5).saturate(),
      bakedNormal: core.call('vec3', surface)`impostorWorldNormal(impostorTaps, ${axes}, ${vec3(0)}, ${ray})`,
      meanNormal: core.call('vec3', surface)`impostorWorldNormal(impostorTaps, ${axes}, ${vec3(x.w, y.w, z.w)}, ${ray})`,
      alpha: core.call('float')`impostorAlpha(${color.a}, impostorTaps, ${samplesOfPass}, ${noise})`,
    };
  }

  /**
   * The hook gets the normals as they were baked. What the export adds to them is for the lights.
   * @param {Record<string, TslNode>} found
   * @param {TslNode} roughness
   */
  #hooked({ core, color: own, tint, meanNormal, bakedNormal, position, value }, roughness) {
    const color = TSL.materialColor.rgb.mul(own.rgb).mul(tint).toVar();
    if (!this.#parts.effects.colors) return { albedo: color, roughness, meanNormal };
    const given = { position: TSL.cameraWorldMatrix.mul(vec4(position, 1)).xyz, color, own: own.rgb, rule: core.vectors.impostorFoliage, sway: core.vectors.impostorSway, roughness, value };
    const { surface, litNormal } = this.#effects.meanSurface(TSL.cameraWorldMatrix.mul(vec4(bakedNormal, 0)).xyz.toVar(), given);
    return { albedo: surface.rgb, roughness: surface.w, meanNormal: meanNormal.add(TSL.cameraViewMatrix.mul(vec4(litNormal, 0)).xyz).sub(bakedNormal).toVar() };
  }

  /**
   * @param {THREE.MeshStandardNodeMaterial} material
   * @param {Record<string, TslNode>} found
   */
  #shade(material, found) {
    const { core, surface, alpha, position } = found;
    const sample = (/** @type {string} */ map) => core.call('vec3', surface)([`impostorSample(${map}, impostorPlacedTaps(impostorTaps, ${map}Place))`]);
    const [, hasOrm, emission, hasTranslucency] = this.#uniforms.impostorMaps.value;
    const own = core.vectors.impostorMaps; // An asset may lack a map that its pack has.
    const { impostorFinish: finish, impostorEmission: evenGlow } = core.vectors;
    const orm = hasOrm > 0 ? TSL.mix(finish.xyz, sample('impostorOrm'), own.y) : finish.xyz;
    // What is unlit is a black metal, which reflects nothing, and glows in its colour.
    const [{ albedo, roughness, meanNormal }, unlit] = [this.#hooked(found, TSL.materialRoughness.mul(orm.g)), finish.w];
    const glow = emission > 0 ? evenGlow.xyz.add(sample('impostorEmissive').mul(own.z)) : evenGlow.xyz;
    const backlight = TSL.reference('value', 'float', this.#uniforms.impostorBacklight);
    const passing = hasTranslucency > 0 ? sample('impostorTranslucency').g.mul(backlight).mul(own.w) : float(0);
    Object.assign(material, {
      colorNode: albedo.mul(unlit.oneMinus()),
      opacityNode: this.#blends || material.alphaToCoverage ? TSL.materialOpacity.mul(alpha) : null,
      normalNode: meanNormal.normalize(),
      aoNode: orm.r,
      roughnessNode: roughness,
      metalnessNode: TSL.materialMetalness.mul(orm.b).max(unlit),
      emissiveNode: TSL.materialEmissive.add(glow.mul(TSL.materialReference('emissiveIntensity', 'float'))).add(albedo.mul(unlit)),
      receivedShadowPositionNode: TSL.cameraWorldMatrix.mul(vec4(position, 1)).xyz,
      setupLightingModel: () => new SpreadLighting(core, meanNormal, passing),
    });
  }
}
