import type { CameraMotion } from '../../media/camera/keys';
import type { LightMotion } from '../../media/light/keys';
import { startFile } from './byte-writer';
import { swapCurveOrder } from './camera';
import { KEY_BYTES } from './layout';

/** MMD loads a file as a camera only if it has this in place of a model's name. */
const CAMERA_AND_LIGHT = 'カメラ・照明';

/** The format has only whole degrees for the field of view. */
export function encodeCameraVmd(keys: CameraMotion, lights: LightMotion): Uint8Array {
  const writer = startFile(
    CAMERA_AND_LIGHT,
    KEY_BYTES.camera * keys.length + KEY_BYTES.light * lights.length,
  );
  for (const _ of ['bones', 'morphs']) writer.u32(0);
  writer.u32(keys.length);
  for (const { frame, distance, target, angles, curves, fovDegrees, isOrthographic } of keys) {
    writer.u32(frame);
    writer.floats(0 - distance, target[0], target[1], 0 - target[2]);
    writer.floats(angles[0], angles[1], 0 - angles[2]);
    writer.bytes(swapCurveOrder(curves));
    writer.u32(Math.round(fovDegrees));
    writer.bytes([Number(isOrthographic)]);
  }
  writer.u32(lights.length);
  for (const { frame, color, direction } of lights) {
    writer.u32(frame);
    writer.floats(...color, direction[0], direction[1], 0 - direction[2]);
  }
  for (const _ of ['shadow', 'ik']) writer.u32(0);
  return writer.file;
}
