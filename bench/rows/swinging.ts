import { Euler, Quaternion } from 'three';
import { frameTimes } from '../../src/base/time';
import { bindClip } from '../../src/bind/bind';
import type { Clip, Track } from '../../src/rig/clip';
import type { Rig } from '../../src/rig/rig';
import { compileCharacter, type Evaluator } from '../../src/runtime/evaluator';
import { buildRig } from '../../src/testing/build';
import { type LayersFile, projectOf } from '../../src/testing/library';

export const CLIP_SECONDS = 10;
const BONES = 200;
const FPS = 30;

/** Hips and a tree of bones below them. */
export const RIG: Rig = buildRig(
  Array.from({ length: BONES }, (_, n) => [
    nameOf(n),
    n ? nameOf((n - 1) >> 1) : null,
    [0, 0.1, 0],
  ]),
);

function nameOf(bone: number): string {
  return bone === 0 ? 'hips' : `bone${bone}`;
}

/** Every bone swings up to 45° about each axis at a pace of its own, and the hips bob. */
export function swingingClip(seed: number): Clip {
  const times = frameTimes(CLIP_SECONDS, FPS);
  const wave = (time: number, n: number): number =>
    Math.sin(time * (1 + ((n * Math.SQRT2 + seed * Math.E) % 5)) + n + seed);
  const track = (channel: Track['channel'], target: number, at: (t: number) => number[]): Track => {
    const values = Float32Array.from([...times].flatMap(at));
    return { channel, target, times, values, interpolation: 'linear' };
  };
  const tracks = RIG.nodes.map((_, bone) =>
    track('rotation', bone, (time) => {
      const [x, y, z] = [0, 1, 2].map((axis) => (Math.PI / 4) * wave(time, 3 * bone + axis));
      return new Quaternion().setFromEuler(new Euler(x, y, z)).toArray();
    }),
  );
  tracks.push(track('position', 0, (time) => [0, 1, 2].map((axis) => 0.1 * wave(time, axis))));
  return { name: String(seed), durationSeconds: CLIP_SECONDS, fps: FPS, tracks };
}

/** Binds and compiles as the editor does. A strip's `file` is an index into `clips`. */
export function evaluatorOf(clips: Clip[], layers: LayersFile): Evaluator {
  const party = { rig: RIG, settings: {} };
  const options = { ik: true, skipRest: false, mirror: false, smooth: 0, matchHeading: false };
  const bound = clips.map((clip) => bindClip(clip, party, party, options).clip);
  const [character] = projectOf('model', layers).characters;
  return compileCharacter(character, RIG, ({ file }) => bound[Number(file)]);
}

/** A repeatable stream of numbers from 0 to 1. */
export function randomStream(): () => number {
  let state = 1;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}
