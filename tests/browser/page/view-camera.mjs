import { Matrix4, OrthographicCamera, Vector3 } from 'three';

/**
 * The sphere that the views are built round, as in the manifest.
 * @typedef {{ center: number[], radius: number }} Frame
 */

/**
 * One orthographic view, as in the manifest. `direction` points towards the camera.
 * @typedef {{ direction: number[], right: number[], up: number[], center: number[], size: number[] }} View
 */

/**
 * The camera stands level with the frame's centre and sees both ways, so that view-space z is the height
 * h = (p - frame.center)·direction.
 * @param {View} view
 * @param {Frame} frame
 */
export function viewCamera(view, frame) {
  const [right, up, direction, center, frameCenter] = [view.right, view.up, view.direction, view.center, frame.center]
    .map((coordinates) => new Vector3().fromArray(coordinates));
  const [width, height] = view.size;
  const reach = 2 * frame.radius;

  const camera = new OrthographicCamera(-width / 2, width / 2, height / 2, -height / 2, -reach, reach);
  camera.position.copy(center).addScaledVector(direction, frameCenter.sub(center).dot(direction));
  camera.quaternion.setFromRotationMatrix(new Matrix4().makeBasis(right, up, direction));
  return camera;
}
