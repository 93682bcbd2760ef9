import { checkLimit } from '../base/limits';
import { InputError, type Warning, warning } from '../base/problem';
import { type Text, text } from '../base/text';
import { EPSILON_SECONDS, frameTimes } from '../base/time';
import { encodeCameraVmd } from '../formats/vmd/camera-write';
import { readVmd } from '../formats/vmd/read';
import {
  CAMERA_CURVES,
  type CameraKey,
  type CameraMotion,
  keyIndexAt,
  type Orbit,
  orbitAt,
} from '../media/camera/keys';
import { cameraAt, type PlacedCamera, placedOrbit, sourceFrame } from '../media/camera/sequence';
import { shotOf } from '../media/camera/shot';
import { CURVE_BYTES } from '../rig/mmd/curves';
import { MMD_FPS } from '../rig/mmd/types';
import { bakeLight } from './light';
import { fitCurve, LINEAR_CURVE } from './mmd/bezier';

interface BakedCamera {
  bytes: Uint8Array;
  /** The number of keys, and the result of reading the file back. */
  facts: Text[];
  warnings: Warning[];
}

/** The camera at one exported frame, with the strip and the source frame that it comes from. */
interface CameraSample {
  orbit: Orbit;
  camera: PlacedCamera;
  source: number;
}

const LINEAR = Uint8Array.from(Array(CAMERA_CURVES).fill(LINEAR_CURVE).flat());

/** For each curve: the values that it interpolates, and their tolerance in a refitted span. */
const CHANNELS: [values: (orbit: Orbit) => number[], tolerance: number][] = [
  [({ target }) => [target[0]], 0.005],
  [({ target }) => [target[1]], 0.005],
  [({ target }) => [target[2]], 0.005],
  [({ angles }) => angles, 1e-4],
  [({ distance }) => [distance], 0.005],
  // VMD stores the field of view in whole degrees.
  [({ fovDegrees }) => [fovDegrees], 0.5],
];

/**
 * Joins the camera strips in a time range into one VMD. It keeps the source keys and curves, adds a
 * pair of keys at each cut between strips, and refits the spans that a trim shortens. The light
 * keys that play go with them.
 */
export function bakeCamera(
  cameras: readonly PlacedCamera[],
  { start, end }: { start: number; end: number },
  lightAt: Parameters<typeof bakeLight>[0] = () => undefined,
): BakedCamera {
  if (cameras.length === 0) throw new InputError('no-camera', text`There is no camera strip.`);
  checkLimit('seconds', end);
  const aligned = cameras.map((camera) => onFrames(camera, start));
  const frames = Array.from(frameTimes(end - start, MMD_FPS), (_, n): CameraSample => {
    const time = start + n / MMD_FPS;
    const camera = cameraAt(aligned, time) ?? aligned[0];
    const source = sourceFrame(camera, time);
    return { camera, source, orbit: placedOrbit(camera, source) };
  });

  const keys = [keyAt(frames, 0, LINEAR)];
  for (let n = 1; n < frames.length; n++) {
    if (needsKey(frames, n)) keys.push(...keysTo(frames, keys[keys.length - 1], n));
  }
  const bytes = encodeCameraVmd(keys, bakeLight(lightAt, { start, end }));
  const isMoved = aligned.some(
    ({ in: from }, i) => Math.abs(from - cameras[i].in) > EPSILON_SECONDS,
  );
  const what = text`A camera strip starts between two frames. Its keys were moved to the nearest.`;
  return {
    bytes,
    facts: [text`Camera keys: ${keys.length}`, compare(readVmd(bytes).camera ?? keys, frames)],
    warnings: isMoved ? [warning('camera-off-frame', what)] : [],
  };
}

/** Shifts a strip by under half a frame, so that its keys fall on frames counted from `origin`. */
function onFrames(camera: PlacedCamera, origin: number): PlacedCamera {
  // At other speeds no shift can align the keys, so the spans are refitted.
  if ((camera.speed ?? 1) !== 1) return camera;
  const lead = (camera.start - camera.in - origin) * MMD_FPS;
  return { ...camera, in: camera.in + (lead - Math.round(lead)) / MMD_FPS };
}

/** Keys go on the last frame, the source's keys, both sides of a cut, and the ends of a hold. */
function needsKey(frames: readonly CameraSample[], n: number): boolean {
  const [before, { camera, source }, after] = [frames[n - 1], frames[n], frames.at(n + 1)];
  if (!after || before.camera !== camera || after.camera !== camera) return true;
  const [stepIn, stepOut] = [source - before.source, after.source - source];
  const isOwnKey = Math.abs(camera.keys[keyIndexAt(camera.keys, source)].frame - source) < 1e-3;
  return Math.abs(stepIn - stepOut) > 1e-3 || (isOwnKey && stepIn > 0);
}

function keyAt(frames: readonly CameraSample[], frame: number, curves: Uint8Array): CameraKey {
  const { orbit } = frames[frame];
  return { ...orbit, fovDegrees: Math.round(orbit.fovDegrees), frame, curves };
}

/** The keys after `from` up to frame `to`. Tries the source's curves, then a fit, then halves. */
function keysTo(frames: readonly CameraSample[], from: CameraKey, to: number): CameraKey[] {
  const { camera, source } = frames[to];
  const own = keyAt(frames, to, camera.keys[keyIndexAt(camera.keys, source)].curves);
  if (follows(frames, from, own)) return [own];
  const fitted = keyAt(frames, to, fitCurves(frames, from, own));
  if (follows(frames, from, fitted)) return [fitted];
  const first = keysTo(frames, from, (from.frame + to) >> 1);
  return [...first, ...keysTo(frames, first[first.length - 1], to)];
}

function follows(frames: readonly CameraSample[], from: CameraKey, to: CameraKey): boolean {
  return frames.slice(from.frame + 1, to.frame).every(({ orbit }, i) => {
    const shown = orbitAt([from, to], from.frame + 1 + i);
    return CHANNELS.every(([values, tolerance]) =>
      values(shown).every((value, k) => Math.abs(value - values(orbit)[k]) <= tolerance),
    );
  });
}

function fitCurves(frames: readonly CameraSample[], from: CameraKey, to: CameraKey): Uint8Array {
  const curves = LINEAR.slice();
  const span = frames.slice(from.frame, to.frame + 1);
  for (const [c, [values, tolerance]] of CHANNELS.entries()) {
    const changes = values(to).map((value, k) => value - values(from)[k]);
    const most = Math.max(...changes.map(Math.abs));
    const k = changes.findIndex((change) => Math.abs(change) === most);
    if (most === 0) continue;
    const weights = span.map(({ orbit }) => (values(orbit)[k] - values(from)[k]) / changes[k]);
    fitCurve(
      curves,
      CURVE_BYTES * c,
      Float64Array.from(weights),
      span.length - 1,
      tolerance / most / 2,
    );
  }
  return curves;
}

function compare(written: CameraMotion, frames: readonly CameraSample[]): Text {
  let [metres, degrees] = [0, 0];
  for (const [n, { orbit }] of frames.entries()) {
    const [got, wanted] = [shotOf(orbitAt(written, n)), shotOf(orbit)];
    metres = Math.max(metres, Math.hypot(...got.position.map((at, i) => at - wanted.position[i])));
    degrees = Math.max(degrees, Math.abs(got.fovDegrees - wanted.fovDegrees));
  }
  const millimetres = (1000 * metres).toFixed(2);
  return text`Read back, the eye is within ${millimetres} mm and the field of view within ${degrees.toFixed(1)}°.`;
}
