import { AnimationMixer, LoopOnce, Mesh } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

/** @import { Object3D } from 'three' */
/** @import { GLTF } from 'three/addons/loaders/GLTFLoader.js' */

/**
 * @typedef {object} Selection
 * @property {number} [scene] Index; the file's default scene otherwise.
 * @property {string} [variant] Name of a KHR_materials_variants variant.
 * @property {string} [animation] Name; three.js calls unnamed ones `animation_INDEX`.
 * @property {number} [time] Seconds into the animation, which holds its last pose.
 */

const loader = new GLTFLoader()
  .setDRACOLoader(new DRACOLoader().setDecoderPath(import.meta.resolve('three/addons/libs/draco/gltf/')))
  .setMeshoptDecoder(MeshoptDecoder);

/**
 * @param {string} url
 * @param {Selection} selection
 * @returns {Promise<Object3D>}
 */
export async function loadGltf(url, { scene, variant, animation, time = 0 }) {
  const gltf = await loader.loadAsync(url);
  const root = scene === undefined ? gltf.scene : gltf.scenes[scene];
  if (!root) throw new Error(`no scene ${scene ?? 'to draw'}`);
  if (variant !== undefined) await applyVariant(gltf, root, variant);
  if (animation !== undefined) applyPose(gltf, root, animation, time);
  return root;
}

/**
 * GLTFLoader leaves this extension in `userData` for the application to apply.
 * @param {GLTF} gltf
 * @param {Object3D} root
 * @param {string} name
 */
async function applyVariant(gltf, root, name) {
  /** @type {{ name: string }[]} */
  const variants = gltf.userData.gltfExtensions?.KHR_materials_variants?.variants ?? [];
  const index = variants.findIndex((variant) => variant.name === name);
  if (index < 0) throw new Error(`no variant "${name}"`);

  for (const mesh of root.getObjectsByProperty('isMesh', true)) {
    /** @type {{ material: number, variants: number[] }[]} */
    const mappings = mesh.userData.gltfExtensions?.KHR_materials_variants?.mappings ?? [];
    const mapping = mappings.find((candidate) => candidate.variants.includes(index));
    if (mapping && mesh instanceof Mesh) {
      mesh.material = await gltf.parser.getDependency('material', mapping.material);
      gltf.parser.assignFinalMaterial(mesh);
    }
  }
}

/**
 * @param {GLTF} gltf
 * @param {Object3D} root
 * @param {string} name
 * @param {number} seconds
 */
function applyPose(gltf, root, name, seconds) {
  const clip = gltf.animations.find((candidate) => candidate.name === name);
  if (!clip) throw new Error(`no animation "${name}"`);

  const mixer = new AnimationMixer(root);
  const action = mixer.clipAction(clip).setLoop(LoopOnce, 1);
  action.clampWhenFinished = true;
  action.play();
  mixer.setTime(seconds);
}
