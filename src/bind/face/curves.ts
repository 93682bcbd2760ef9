import { EPSILON_SECONDS } from '../../base/time';
import type { Track } from '../../rig/clip';
import { keysOf, type MorphCurve, type MorphCurves } from '../../rig/face/curves';
import { createRig } from '../../rig/rig';
import type { ConfiguredRig } from '../options';
import { type FittedFace, fitFace } from './match';

/** Two keys at one time are a jump. Tracks need distinct times, so the first comes this much early. */
const JUMP_SECONDS = 10 * EPSILON_SECONDS;

/** Puts curves on a face: by the model's own names, then by standard shape. */
export function fitCurves(curves: MorphCurves, target: ConfiguredRig): FittedFace {
  const rig = createRig([], {
    kind: 'names',
    morphs: Object.keys(curves).map((name) => ({ name })),
  });
  // The names are the model's, so its face table says what they mean.
  return fitFace(Object.values(curves).map(toTrack), { rig, settings: target.settings }, target);
}

function toTrack(curve: MorphCurve, target: number): Track {
  const keys = keysOf(curve);
  const times = Float64Array.from(keys, ([time]) => time);
  for (let key = times.length - 2; key >= 0; key--)
    times[key] = Math.min(times[key], times[key + 1] - JUMP_SECONDS);
  const values = Float32Array.from(keys, ([, weight]) => weight);
  return { channel: 'morph', target, times, values, interpolation: 'linear' };
}
