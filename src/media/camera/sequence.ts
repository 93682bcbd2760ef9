import { distinctTimes, EPSILON_SECONDS } from '../../base/time';
import { clamp, DEGREE, type Vec3 } from '../../rig/math';
import { MMD_FPS, MMD_METRES_PER_UNIT } from '../../rig/mmd/types';
import { type Place, placePoint } from '../../rig/place';
import { type CameraMotion, cutFrames, type Orbit, orbitAt } from './keys';
import { type Shot, shotOf } from './shot';

/** A camera motion on the timeline, which shows it from `in` at `start`. Seconds. */
export interface PlacedCamera {
  keys: CameraMotion;
  start: number;
  end: number;
  in: number;
  /** By default 1. */
  speed?: number;
  place?: Place;
}

/**
 * The active camera at `time`: of those that are playing, the last to start. In a gap
 * it is the last to have ended, and before them all, the first.
 */
export function cameraAt<Camera extends PlacedCamera>(
  cameras: readonly Camera[],
  time: number,
): Camera | undefined {
  return camerasAt(cameras, [time]).get(time);
}

/** `cameraAt` for many times, in one sweep along the timeline. */
export function camerasAt<Camera extends PlacedCamera>(
  cameras: readonly Camera[],
  times: readonly number[],
): Map<number, Camera | undefined> {
  const inOrder = cameras.toSorted((a, b) => a.start - b.start);
  const active = new Map<number, Camera | undefined>();
  const playing: Camera[] = [];
  let [started, lastToEnd] = [0, inOrder[0]];
  for (const time of Float64Array.from(times).sort()) {
    while (inOrder[started]?.start <= time + EPSILON_SECONDS) {
      const camera = inOrder[started++];
      playing.push(camera);
      if (camera.end >= lastToEnd.end) lastToEnd = camera;
    }
    while (playing[playing.length - 1]?.end < time - EPSILON_SECONDS) playing.pop();
    active.set(time, playing.at(-1) ?? lastToEnd);
  }
  return active;
}

/** The frame of its motion that a camera shows at `time`. Outside its strip, it holds. */
export function sourceFrame(camera: PlacedCamera, time: number): number {
  const { start, end, speed = 1 } = camera;
  return (camera.in + (clamp(time, start, end) - start) * speed) * MMD_FPS;
}

/** The times at which the picture jumps, within a camera's motion or from one camera to another. */
export function cutTimes(cameras: readonly PlacedCamera[]): Float64Array {
  const around = (time: number): number[] => [-2, 2].map((steps) => time + steps * EPSILON_SECONDS);
  const ends = cameras.flatMap(({ start, end }) => [start, end]);
  const inner = cameras.flatMap((camera) =>
    cutFrames(camera.keys)
      .map((frame) => camera.start + (frame / MMD_FPS - camera.in) / (camera.speed ?? 1))
      .filter((time) => time > camera.start && time <= camera.end)
      .map((time) => ({ time, camera })),
  );
  const active = camerasAt(cameras, [...ends.flatMap(around), ...inner.map(({ time }) => time)]);
  return distinctTimes([
    ...ends.filter((time) => new Set(around(time).map((near) => active.get(near))).size > 1),
    ...inner.filter(({ time, camera }) => active.get(time) === camera).map(({ time }) => time),
  ]);
}

/** The camera at a frame of its motion, where its strip's `place` puts it. */
export function placedOrbit({ keys, place }: PlacedCamera, frame: number): Orbit {
  const orbit = orbitAt(keys, frame);
  if (!place) return orbit;
  const [pitch, yaw, roll] = orbit.angles;
  const position = place.position.map((metres) => metres / MMD_METRES_PER_UNIT) as Vec3;
  return {
    ...orbit,
    target: placePoint({ ...place, position }, orbit.target),
    angles: [pitch, yaw + place.heading * DEGREE, roll],
  };
}

/** Cameras never blend: one takes over from another with a cut. */
export function shotAt(cameras: readonly PlacedCamera[], time: number): Shot | undefined {
  const camera = cameraAt(cameras, time);
  return camera && shotThrough(camera, time);
}

export function shotThrough(camera: PlacedCamera, time: number): Shot {
  return shotOf(placedOrbit(camera, sourceFrame(camera, time)));
}
