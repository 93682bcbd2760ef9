import { CAMERA_CURVES, type CameraKey, type CameraMotion } from '../../media/camera/keys';
import type { Vec3 } from '../../rig/math';
import { CURVE_BYTES, CURVE_MAX } from '../../rig/mmd/curves';
import type { Cursor } from '../mmd/cursor';
import { sortKeys } from './keys';
import { KEY_BYTES } from './layout';

/** A camera's curves are stored x1, x2, y1, y2. Swapping the middle two converts either way. */
export function swapCurveOrder(curves: Uint8Array): Uint8Array {
  const order = [0, 2, 1, 3];
  return curves.map((_, i) =>
    Math.min(curves[i - (i % CURVE_BYTES) + order[i % CURVE_BYTES]], CURVE_MAX),
  );
}

/** Reads the camera section. Undefined if it has no keys. */
export function readCameraKeys(cursor: Cursor): CameraMotion | undefined {
  const readKey = (): CameraKey => ({
    frame: cursor.u32(),
    distance: 0 - cursor.float(),
    target: cursor.vector(),
    // The file stores the stage's rotation as seen from the camera, so it is negated.
    angles: cursor.angles().map((angle) => 0 - angle) as Vec3,
    curves: swapCurveOrder(Uint8Array.from(cursor.bytes(CAMERA_CURVES * CURVE_BYTES))),
    fovDegrees: cursor.u32(),
    isOrthographic: cursor.u8() !== 0,
  });
  const all = Array.from({ length: cursor.count(KEY_BYTES.camera) }, readKey);
  const group = sortKeys(all.map((key) => ({ target: 0, frame: key.frame, key }))).at(0);
  return group?.keys.map(({ key }) => key);
}
