// Moves the camera over the ground, by mouse, touch and keys.

import { MOUSE, TOUCH } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';

/** @type {Record<string, number>} */
const ZOOM_KEYS = { '+': 0.8, '=': 0.8, '-': 1.25 };

/**
 * MapControls would drag the ground point under the pointer, which near the horizon is miles away.
 * @param {import('three').PerspectiveCamera} camera
 * @param {HTMLCanvasElement} canvas
 * @param {number} reach How far from the origin it may look.
 * @param {() => void} onChange
 */
export function addControls(camera, canvas, reach, onChange) {
  const controls = Object.assign(new OrbitControls(camera, canvas), {
    mouseButtons: { LEFT: MOUSE.PAN, MIDDLE: MOUSE.DOLLY, RIGHT: MOUSE.ROTATE },
    touches: { ONE: TOUCH.PAN, TWO: TOUCH.DOLLY_ROTATE },
    screenSpacePanning: false,
    keyPanSpeed: 40,
    keyRotateSpeed: 8,
    maxPolarAngle: 1.52,
    minDistance: 20,
    maxDistance: 2200,
    maxTargetRadius: reach,
  });
  controls.target.y = 2; // At eye level, so the camera never reaches the ground.
  controls.update();
  controls.listenToKeyEvents(window);
  controls.addEventListener('change', onChange);
  addEventListener('keydown', ({ key, ctrlKey, metaKey }) => {
    if (!(key in ZOOM_KEYS) || ctrlKey || metaKey) return;
    camera.position.lerpVectors(controls.target, camera.position.clone(), ZOOM_KEYS[key]);
    controls.update();
  });
}
