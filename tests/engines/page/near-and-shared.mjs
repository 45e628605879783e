// Near meshes that share materials, have casters of their own or are batched; rays; glow; and disposal.

import * as THREE from 'three';
import { SIZE, Stage } from './game-stage.mjs';

const meshesOf = (model) => model.getObjectsByProperty('isMesh', true);

/** The pack's assets `small` and `large` are one model at two scales, so they switch at different distances. */
export async function drawShared(given) {
  const stage = await Stage.open({ ...given, asset: 'large' });
  const { impostor, near, camera, renderer } = stage;
  const small = await impostor.loadNearMesh('small');
  meshesOf(small).forEach((mesh, index) => Object.assign(mesh, { material: meshesOf(near)[index].material }));
  impostor.fadeMesh(small, 'small');
  small.position.x = 0.9 * stage.radius;
  const farthest = impostor.updateSwitch(camera, SIZE, 1);
  const switchAt = (share) => impostor.updateSwitch(camera, SIZE, (share * farthest) / camera.position.distanceTo(stage.center));
  stage.show('mesh');
  await stage.shoot('both near', small, near);
  await stage.shoot('large alone', near);
  switchAt(0.7);
  await stage.shoot('small has switched', small, near);
  if (given.usesNodes) return stage.finish(given.output);

  const bystander = new THREE.Group().add(...meshesOf(near).map(({ geometry, material }) => new THREE.Mesh(geometry.clone(), material)));
  stage.show('card');
  await stage.shoot('bystander', small, bystander);

  // The batch stands far off, and its one instance is moved back to where the model is.
  const batches = new THREE.Group().add(...meshesOf(near).map(({ geometry, material }) => {
    const batch = new THREE.BatchedMesh(1, geometry.attributes.position.count, geometry.index.count, material);
    batch.setMatrixAt(batch.addInstance(batch.addGeometry(geometry)), new THREE.Matrix4().makeTranslation(0, 0, 50 * stage.radius));
    return batch.translateZ(-50 * stage.radius);
  }));
  impostor.fadeMesh(batches, 'large');
  switchAt(0.7);
  await stage.shoot('batch near', batches);
  switchAt(1.1);
  await stage.shoot('batch far', batches);

  const moved = bystander.clone();
  for (const mesh of meshesOf(moved)) {
    const caster = new THREE.MeshDepthMaterial({ depthPacking: THREE.RGBADepthPacking });
    caster.onBeforeCompile = (shader) => void (shader.vertexShader = shader.vertexShader.replace('#include <begin_vertex>', `$&\ntransformed.x += ${stage.radius.toFixed(3)};`));
    Object.assign(mesh, { customDepthMaterial: caster, castShadow: true });
  }
  impostor.fadeMesh(moved, 'large');
  renderer.shadowMap.enabled = stage.ground.visible = true;
  stage.sun.position.set(0, 3, 4).multiplyScalar(stage.radius);
  stage.look(0, 89, new THREE.Vector3(0, 0, -2.1 * stage.radius));
  stage.show('mesh');
  await stage.shoot('usual caster', near);
  await stage.shoot('own caster', moved);
  stage.show('card');
  await stage.shoot('own caster, faded', moved);
  return stage.finish(given.output);
}

/** For a grid of rays from each view: the distances to the mesh and to the impostor, in radii, or null. */
export async function castRays(given) {
  const stage = await Stage.open(given);
  const { camera, near, impostor, radius } = stage;
  const placing = new THREE.Matrix4().makeRotationY(2).scale(new THREE.Vector3(1.2, 1.2, 1.2));
  const cards = impostor.createInstances(3);
  [-9, 0, 9].forEach((x, index) => cards.setMatrixAt(index, placing.clone().setPosition(0, 4 * x * radius, 0)));
  if (given.asset) impostor.setAsset(cards, 1, given.asset);
  near.applyMatrix4(placing);
  near.updateMatrixWorld();
  const raycaster = new THREE.Raycaster();
  const rays = given.views.flatMap((view) => {
    stage.look(...view);
    return Array.from({ length: 900 }, (_, at) => {
      raycaster.setFromCamera(new THREE.Vector2((at % 30) / 15 - 1, Math.floor(at / 30) / 15 - 1), camera);
      const [mesh, card] = [near, cards].map((object) => raycaster.intersectObject(object)[0]);
      if (card && (card.instanceId !== 1 || card.object !== cards)) throw new Error('the hit is of another instance');
      return [mesh, card].map((hit) => (hit ? hit.distance / radius : null));
    });
  });
  await stage.shoot('cards', cards);
  return stage.finish(given.output, { rays });
}

export async function dimAndDispose(given) {
  const stage = await Stage.open(given);
  const { card, renderer } = stage;
  stage.scene.clear();
  stage.show('card');
  await stage.shoot('nothing');
  const textures = [renderer.info.memory.textures];
  const second = card.clone();
  second.material = card.material.clone();
  second.material.emissiveIntensity = 0;
  await stage.shoot('glowing', card);
  await stage.shoot('dimmed', second);
  textures.push(renderer.info.memory.textures);
  for (const mesh of [card, card, second]) {
    mesh.dispose();
    textures.push(renderer.info.memory.textures);
  }
  await stage.shoot('drawn again', stage.impostor.createMesh());
  return stage.finish(given.output, { textures });
}
