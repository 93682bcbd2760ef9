import { type Box3, MathUtils, type PerspectiveCamera, Vector3 } from 'three';

/** From a character that faces +Z towards the camera. */
export const VIEWS = {
  threeQuarter: new Vector3(0.5, 0.24, 1).normalize(),
  front: new Vector3(0, 0, 1),
  side: new Vector3(1, 0, 0),
  back: new Vector3(0, 0, -1),
  // Just short of straight down, which would leave the camera's roll undefined.
  top: new Vector3(0, 1, 0.001).normalize(),
} as const;

export type ViewName = keyof typeof VIEWS;

/**
 * Puts `camera` along the unit vector `toCamera` from the middle of `box`, as near as shows all of
 * it with `margin` to spare, and returns the point that it looks at.
 */
export function frameBox(
  camera: PerspectiveCamera,
  box: Box3,
  toCamera: Vector3,
  margin = 1.15,
): Vector3 {
  const center = box.getCenter(new Vector3());
  camera.position.copy(center).add(toCamera);
  camera.lookAt(center);
  const toView = camera.quaternion.clone().invert();
  const slope = Math.tan(MathUtils.degToRad(camera.fov / 2)) / margin;
  const half = box.getSize(new Vector3()).multiplyScalar(0.5);
  let distance = 0;
  for (let corner = 0; corner < 8; corner++) {
    const signs = new Vector3(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1);
    const { x, y, z } = signs.multiply(half).applyQuaternion(toView);
    distance = Math.max(distance, z + Math.max(Math.abs(x) / camera.aspect, Math.abs(y)) / slope);
  }
  camera.position.copy(center).addScaledVector(toCamera, distance || 1);
  return center;
}
