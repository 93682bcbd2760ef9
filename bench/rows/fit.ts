import { bindClip } from '../../src/bind/bind';
import type { BoundClip } from '../../src/rig/bound-clip';
import type { Clip, Track } from '../../src/rig/clip';
import { GODETTE } from '../../src/testing/fitting';
import { corpusLibrary } from '../../src/testing/library';
import { type Comparison, checkSame } from '../compare';

const SECONDS = 180;

/** A dance repeated to three minutes or more, bound to Godette with `fitBody` and without. */
export async function fit(motion: string): Promise<Comparison> {
  const [model, source] = await Promise.all(
    [GODETTE, motion].map(async (path) => (await corpusLibrary().load(path)).asset),
  );
  const clip = repeated(source.clips[0]);
  const [from, to] = [source, model].map(({ rig }) => ({ rig, settings: {} }));
  const bind = (fitBody: boolean): BoundClip =>
    bindClip(clip, from, to, { ik: true, fitBody }).clip;
  const [fitted, plain] = [bind(true), bind(false)];
  checkSame('The number of keys', Math.abs(fitted.times.length - plain.times.length), 0);
  if (!fitted.isFitted) throw new Error('The dance was not fitted.');
  return { numerator: () => bind(true), denominator: () => bind(false), count: 1 };
}

function repeated(clip: Clip): Clip {
  const passes = Array.from({ length: Math.ceil(SECONDS / clip.durationSeconds) }, (_, n) => n);
  const period = clip.durationSeconds + 1 / clip.fps;
  const shared = new Map<Float64Array, Float64Array>();
  const tracks = clip.tracks.map((track): Track => {
    const { times, values, easing } = track;
    const later = (n: number): number[] => [...times].map((time) => time + n * period);
    shared.set(times, shared.get(times) ?? Float64Array.from(passes.flatMap(later)));
    return {
      ...track,
      times: shared.get(times) ?? times,
      values: Float32Array.from(passes.flatMap(() => [...values])),
      easing: easing && Uint8Array.from(passes.flatMap(() => [...easing])),
    };
  });
  return { ...clip, tracks, durationSeconds: passes.length * period - 1 / clip.fps };
}
