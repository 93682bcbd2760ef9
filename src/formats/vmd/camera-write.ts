import type { CameraMotion } from '../../media/camera/keys';
import { swapCurveOrder } from './camera';
import { KEY_BYTES } from './layout';
import { startFile } from './pen';

/** MMD loads a file as a camera only if it has this in place of a model's name. */
const CAMERA_AND_LIGHT = 'カメラ・照明';

/** The format has only whole degrees for the field of view. */
export function encodeCameraVmd(keys: CameraMotion): Uint8Array {
  const pen = startFile(CAMERA_AND_LIGHT, KEY_BYTES.camera * keys.length);
  for (const _ of ['bones', 'morphs']) pen.u32(0);
  pen.u32(keys.length);
  for (const { frame, distance, target, angles, curves, fovDegrees, isOrthographic } of keys) {
    pen.u32(frame);
    pen.floats(0 - distance, target[0], target[1], 0 - target[2]);
    pen.floats(angles[0], angles[1], 0 - angles[2]);
    pen.bytes(swapCurveOrder(curves));
    pen.u32(Math.round(fovDegrees));
    pen.bytes([Number(isOrthographic)]);
  }
  for (const _ of ['light', 'shadow', 'ik']) pen.u32(0);
  return pen.file;
}
