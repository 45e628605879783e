// What games do to three.js's own meshes and materials, done to an impostor and to its near mesh.

import * as THREE from 'three';
import { CSM } from 'three/addons/csm/CSM.js';
import { BokehPass } from 'three/addons/postprocessing/BokehPass.js';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { OutlinePass } from 'three/addons/postprocessing/OutlinePass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { RenderPixelatedPass } from 'three/addons/postprocessing/RenderPixelatedPass.js';
import { SIZE, Stage } from './game-stage.mjs';

const meshesOf = (model) => model.getObjectsByProperty('isMesh', true);

// As games write it: chained, with a uniform and a function in both stages, and varyings between them.
function bendAndWhiten(material, bend) {
  const earlier = material.onBeforeCompile;
  const shared = 'uniform float bend; varying vec3 vWorldPosition; varying float vUp;\nfloat twice(float x) { return 2.0 * x; }\n';
  material.onBeforeCompile = (shader, renderer) => {
    earlier(shader, renderer);
    shader.uniforms.bend = bend;
    shader.vertexShader = shader.vertexShader.replace('#include <common>', `#include <common>\n${shared}`).replace('#include <begin_vertex>', `#include <begin_vertex>
      transformed.x += twice(bend) * position.y;
      vWorldPosition = (modelMatrix * vec4(transformed, 1.0)).xyz;
      vUp = normal.y;`);
    shader.fragmentShader = shader.fragmentShader.replace('#include <common>', `#include <common>\n${shared}`).replace('#include <color_fragment>', `#include <color_fragment>
      if (vWorldPosition.x > twice(bend) * vWorldPosition.y) diffuseColor.rgb = vec3(0.7 + 0.2 * vUp);`);
  };
  material.needsUpdate = true;
}

async function cloneAndPatch(stage) {
  const { card, near, impostor } = stage;
  await stage.shootBoth('plain');
  const red = card.clone();
  red.material = card.material.clone();
  red.material.color.set(0xff0000);
  await stage.shoot('red clone', red);
  await stage.shoot('beside its clone', card);
  const group = new THREE.Group().add(impostor.createInstances(1)).clone();
  await stage.shoot('cloned instances', group);

  stage.sun.castShadow = stage.ground.visible = true;
  stage.look(0, 60);
  await stage.shootBoth('shadow');
  await stage.shootBoth('cloned shadow', near.clone(), card.clone());
  stage.sun.castShadow = stage.ground.visible = false;
  stage.look(0, 10);

  const [bend, bentCard, bentNear] = [{ value: 0 }, impostor.createInstances(1), near.clone()];
  for (const mesh of [bentCard, ...meshesOf(bentNear)]) bendAndWhiten((mesh.material = mesh.material.clone()), bend);
  await stage.shootBoth('whitened', bentNear, bentCard);
  bend.value = 0.1;
  await stage.shootBoth('bent', bentNear, bentCard);
}

async function throughPasses(stage) {
  const { scene, camera, renderer, near, card } = stage;
  for (const [name, material] of [['normals', new THREE.MeshNormalMaterial()], ['depth', new THREE.MeshDepthMaterial()], ['matte', new THREE.MeshLambertMaterial()]]) {
    scene.overrideMaterial = material;
    await stage.shootBoth(name);
  }
  scene.overrideMaterial = null;

  renderer.setSize(SIZE, SIZE);
  const passes = {
    bokeh: () => new BokehPass(scene, camera, { focus: 12 * stage.radius, aperture: 0.001 / stage.radius, maxblur: 0.03 }),
    outline: () => new OutlinePass(new THREE.Vector2(SIZE, SIZE), scene, camera, [near, card]),
    pixelated: () => new RenderPixelatedPass(2, scene, camera),
  };
  if (THREE.REVISION === '180') {
    const [{ GTAOPass }, { SSAOPass }] = await Promise.all(['GTAO', 'SSAO'].map((name) => import(`three/addons/postprocessing/${name}Pass.js`)));
    Object.assign(passes, { gtao: () => new GTAOPass(scene, camera, SIZE, SIZE), ssao: () => new SSAOPass(scene, camera, SIZE, SIZE) });
  }
  scene.add(near, card);
  for (const [name, make] of Object.entries(passes)) {
    const composer = Object.assign(new EffectComposer(renderer), { renderToScreen: false });
    for (const pass of [new RenderPass(scene, camera), make()]) composer.addPass(pass);
    for (const side of ['mesh', 'card']) {
      stage.show(side);
      composer.render();
      await stage.keep(`${name} ${side}`, composer.readBuffer);
    }
  }
  scene.remove(near, card);
  return Object.keys(passes);
}

async function inCascades(stage) {
  const { scene, camera, near, card, ground } = stage;
  const chunks = { ...THREE.ShaderChunk };
  stage.sun.visible = false;
  stage.sun.castShadow = ground.visible = true;
  stage.look(0, 60);
  const csm = new CSM({ camera, parent: scene, cascades: 3, maxFar: camera.far, shadowMapSize: 512, lightDirection: new THREE.Vector3(-2, -4, -3).normalize(), lightIntensity: 2 });
  for (const mesh of [card, ground, ...meshesOf(near)]) Object.assign(mesh.material, { needsUpdate: true }, csm.setupMaterial(mesh.material));
  csm.update();
  await stage.shootBoth('cascades');
  csm.remove();
  csm.dispose();
  Object.assign(THREE.ShaderChunk, chunks);
  stage.sun.visible = true;
  await stage.shootBoth('after cascades');
  stage.sun.castShadow = ground.visible = false;
  stage.look(0, 10);
}

/** How many vectors a shader declares that it passes on. */
const varyingsOf = (source) => [...source.matchAll(/^\s*(?:flat )?varying (\w+) ([^;]+);/gm)]
  .reduce((sum, [, type, names]) => sum + names.split(',').length * Number(type.match(/mat(\d)/)?.[1] ?? 1), 0);

export async function drawAsAGame(given) {
  const stage = await Stage.open(given);
  const [gl, sources] = [stage.renderer.getContext(), []];
  const shaderSource = gl.shaderSource.bind(gl);
  gl.shaderSource = (shader, source) => shaderSource(shader, (sources[sources.length] = source));
  stage.renderer.shadowMap.enabled = true;
  stage.sun.castShadow = false;
  await cloneAndPatch(stage);
  const passes = await throughPasses(stage);
  await inCascades(stage);
  return stage.finish(given.output, { passes, varyings: Math.max(...sources.filter((source) => source.includes('vImpostorStarts')).map(varyingsOf)) });
}
