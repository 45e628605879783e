// Both sides of the swap, in wind and snow.

import * as THREE from 'three';
import { SNOW } from '../../../samples/forest/page/snow.js';
import { Stage } from './game-stage.mjs';

const SURFACE = 'vec4 impostorSurface(vec3 position, vec3 normal, vec3 color, float roughness, float foliage, float value)';

function hooksFor(usesNodes) {
  const { float, mix, smoothstep, vec3, vec4 } = THREE.TSL ?? {};
  if (!usesNodes) {
    return {
      snow: SNOW,
      crust: { glsl: `${SURFACE} { return vec4(mix(color, vec3(0.9), smoothstep(0.4, 0.6, normal.y)), roughness); }` },
      inputs: { glsl: `${SURFACE} { return vec4(foliage, value, 0.0, 1.0); }` },
      sunk: { glsl: 'vec3 impostorDisplacement(vec3 p, vec3 root, float height, float value, float time) { return vec3(0.0, -0.1 * height - 0.2 * (p.x - root.x), 0.0); }' },
    };
  }
  return {
    snow: {
      surface(_, normal, color, roughness, foliage, value) {
        const snow = value.oneMinus().mul(smoothstep(-0.2, 1, normal.y)).mul(mix(0.6, 0.9, foliage));
        return vec4(mix(color, vec3(0.85, 0.88, 0.92), snow), mix(roughness, float(1), snow));
      },
    },
    crust: { surface: (_, normal, color, roughness) => vec4(mix(color, vec3(0.9), smoothstep(0.4, 0.6, normal.y)), roughness) },
    inputs: { surface: (...given) => vec4(given[4], given[5], 0, 1) },
    sunk: { displacement: (position, root, height) => vec3(0, height.mul(-0.1).sub(position.x.sub(root.x).mul(0.2)), 0) },
  };
}

export async function drawWeather(given) {
  const stage = await Stage.open(given);
  const { impostor, near, card, renderer } = stage;
  const hooks = hooksFor(given.usesNodes);
  const round = async (name) => {
    for (const [index, view] of given.views.entries()) {
      stage.look(...view);
      await stage.shootBoth(`${name} ${index}`);
    }
    stage.look(0, 10);
  };
  await round('calm');
  impostor.setWind({ x: 1, z: 0 }, 3);
  impostor.setHooks(hooks.snow);
  await round('winter');
  impostor.setHooks(hooks.crust);
  await round('crust');

  impostor.setHooks(hooks.sunk);
  impostor.setWind({ x: 0, z: 0 }, 0);
  await stage.shootBoth('sunk');

  // The second of two instances, since a sort moves it.
  impostor.setHooks(hooks.inputs);
  const [meshes, cards] = [new THREE.Group(), impostor.createInstances(2)];
  near.traverse((node) => node.isMesh && meshes.add(new THREE.InstancedMesh(node.geometry, node.material, 2)));
  impostor.fadeMesh(meshes, given.asset);
  for (const mesh of [...meshes.children, cards]) mesh.setMatrixAt(0, new THREE.Matrix4().makeTranslation(9 * stage.radius, 0, stage.radius));
  if (given.asset) impostor.setAsset(cards, 1, given.asset);
  for (const object of [meshes, cards]) impostor.setValueAt(object, 1, 0.5);
  stage.sun.visible = false;
  await stage.shootBoth('inputs', meshes, cards);
  stage.sun.visible = true;

  impostor.setHooks({});
  impostor.setWind({ x: 3, z: 0 }, 3);
  await stage.shootBoth('gale');
  impostor.setWind({ x: 3, z: 0 }, 7.5);
  await stage.shootBoth('later');

  renderer.shadowMap.enabled = stage.ground.visible = true;
  stage.sun.position.set(0, 3, 4).multiplyScalar(stage.radius);
  stage.look(0, 89, new THREE.Vector3(0, 0, -2.1 * stage.radius));
  for (const [name, x] of [['still shadow', 0], ['blown shadow', 3]]) {
    impostor.setWind({ x, z: 0 }, 3);
    await stage.shootBoth(name, near, card);
  }
  return stage.finish(given.output);
}
