import {
  Euler,
  InterpolateBezier,
  InterpolateDiscrete,
  InterpolateSmooth,
  NumberKeyframeTrack,
  Quaternion,
} from 'three';
import { checkLimit } from '../../base/limits';
import { distinctTimes, frameTimes } from '../../base/time';
import { sampleTrack, type Track } from '../../rig/clip';
import type { TrackJson } from './schema';

/** Keys that do not yet have a target. */
export type JsonCurve = Pick<Track, 'times' | 'values' | 'interpolation'>;

/** The rate at which curves that a `Track` cannot represent are resampled as linear keys. */
const RESAMPLE_FPS = 60;

/** A track's keys in seconds, or undefined unless it has `width` values for each key. */
export function readCurve(
  json: TrackJson,
  width: number,
  timesPerSecond: number,
): JsonCurve | undefined {
  const keys = json.times.length;
  const times =
    json.times instanceof Float64Array && timesPerSecond === 1
      ? json.times
      : Float64Array.from(json.times, (time) => time / timesPerSecond);
  const values = json.values instanceof Float32Array ? json.values : new Float32Array(json.values);
  if (keys === 0 || !Number.isInteger(width) || width === 0) return undefined;
  // `toJSON` writes a glTF spline's tangents and values without marking the track as cubic.
  if (values.length === 3 * keys * width) return { times, values, interpolation: 'cubic' };
  if (values.length !== keys * width) return undefined;
  return {
    times,
    values,
    interpolation: json.interpolation === InterpolateDiscrete ? 'step' : 'linear',
  };
}

/** Resamples three.js's smooth and Bezier tracks as linear keys, one on each frame. */
export function resampleCurved(json: TrackJson, timesPerSecond: number): TrackJson {
  const { name, times, values, interpolation, settings } = json;
  const isCurved = interpolation === InterpolateSmooth || interpolation === InterpolateBezier;
  if (!isCurved) return json;
  const isValid = times.length > 1 && times.every((t, i) => i === 0 || t > times[i - 1]);
  if (!isValid || values.length % times.length !== 0) return json;
  const track = Object.assign(new NumberKeyframeTrack(name, times, values), { settings });
  const interpolant =
    interpolation === InterpolateSmooth
      ? track.InterpolantFactoryMethodSmooth()
      : track.InterpolantFactoryMethodBezier();
  const dense = [...everyFrame(Array.from(times, (t) => t / timesPerSecond))].map(
    (t) => t * timesPerSecond,
  );
  return {
    name,
    times: new Float64Array(dense),
    values: new Float32Array(dense.flatMap((time) => [...interpolant.evaluate(time)])),
  };
}

function everyFrame(keyTimes: number[]): Float64Array {
  const finite = keyTimes.filter(Number.isFinite);
  const end = finite.reduce((last, time) => Math.max(last, time), 0);
  checkLimit('seconds', end);
  return distinctTimes([...finite, ...frameTimes(end, RESAMPLE_FPS)]);
}

/** Joins one curve for each of x, y and z. An axis with no curve is 0. */
export function joinAxes(axes: (JsonCurve | undefined)[]): JsonCurve {
  const curves = axes.filter((curve) => curve !== undefined);
  const keyTimes = curves.flatMap(({ times }) => [...times]);
  const isStepped = curves.every(({ interpolation }) => interpolation === 'step');
  const times = isStepped ? distinctTimes(keyTimes) : everyFrame(keyTimes);
  const values = new Float32Array(3 * times.length);
  for (const [axis, curve] of axes.entries()) {
    if (!curve) continue;
    const track: Track = { ...curve, channel: 'morph', target: 0 };
    for (const [key, time] of times.entries()) sampleTrack(values, 3 * key + axis, track, time);
  }
  return { times, values, interpolation: isStepped ? 'step' : 'linear' };
}

/** Turns Euler angles in three.js's default order into quaternions. */
export function eulerToQuaternions(curve: JsonCurve): JsonCurve {
  const values = new Float32Array(4 * curve.times.length);
  const [angles, rotation] = [new Euler(), new Quaternion()];
  for (let key = 0; key < curve.times.length; key++) {
    const [x, y, z] = curve.values.subarray(3 * key, 3 * key + 3);
    rotation.setFromEuler(angles.set(x, y, z)).toArray(values, 4 * key);
  }
  return { ...curve, values };
}
