import { clamp, multiplyQuat, type Quat, rotateVec3, type Vec3 } from '../../rig/math';
import { MMD_METRES_PER_UNIT } from '../../rig/mmd/types';
import type { Orbit } from './keys';

/** A camera on the stage, in metres. Unturned, it looks along -Z with +Y up. */
export interface Shot {
  position: Vec3;
  rotation: Quat;
  /** Vertical. */
  fovDegrees: number;
  /** A point straight ahead that the camera looks at. */
  focus: Vec3;
}

/** Authors often set the distance to 0 and move the target as if it were the eye. */
const NEAREST_FOCUS_METRES = 1;

export function shotOf({ target, angles: [x, y, z], distance, fovDegrees }: Orbit): Shot {
  const rotation: Quat = [0, Math.sin(y / 2), 0, Math.cos(y / 2)];
  multiplyQuat(rotation, 0, rotation, 0, [Math.sin(x / 2), 0, 0, Math.cos(x / 2)], 0);
  multiplyQuat(rotation, 0, rotation, 0, [0, 0, Math.sin(z / 2), Math.cos(z / 2)], 0);
  const back: Vec3 = [0, 0, 1];
  rotateVec3(back, 0, rotation, 0, back, 0);
  const position = target.map((at, i) => (at + distance * back[i]) * MMD_METRES_PER_UNIT) as Vec3;
  const ahead = Math.max(distance * MMD_METRES_PER_UNIT, NEAREST_FOCUS_METRES);
  const focus = position.map((at, i) => at - ahead * back[i]) as Vec3;
  return { position, rotation, fovDegrees: clamp(fovDegrees, 1, 179), focus };
}
