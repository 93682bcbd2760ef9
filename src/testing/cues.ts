import fc from 'fast-check';
import { nodeError } from '../bake/pose-error';
import { packClip } from '../bind/pack/pack';
import { BLENDS, type Project, ROOT_MODES } from '../project/schema';
import type { BoundClip } from '../rig/bound-clip';
import type { Clip } from '../rig/clip';
import type { Pose } from '../rig/pose';
import { createWorld } from '../rig/world';
import type { BoundCharacter } from '../runtime/live';
import { buildClip, buildRig, humanoidRows, type KeysByTrack, turn } from './build';

/** The rig for property tests of live play with random cues and events. */

export const cueRig = buildRig(humanoidRows());

/** One second in which every bone swings by up to 30° and back, while the hips travel and turn. */
function swinging(seed: number): Clip {
  const times = [0, 0.25, 0.5, 0.75, 1];
  const wave = (phase: number, time: number): number => Math.sin(phase + 2 * Math.PI * time);
  const keys: KeysByTrack = {
    'hips.position': times.map((t) => [t, [0.05 * wave(seed, t), 1 - seed / 20, (seed * t) / 2]]),
  };
  for (const [i, { name }] of cueRig.nodes.entries()) {
    const axis = name === 'hips' ? 'y' : (['x', 'y', 'z'] as const)[(i + seed) % 3];
    keys[`${name}.rotation`] = times.map((t) => [t, turn(axis, 30 * wave(seed * (i + 1), t))]);
  }
  return buildClip(cueRig, keys);
}

const cueClips: Record<string, Clip> = { a: swinging(1), b: swinging(2), c: swinging(3) };

const bound = new Map<string, BoundClip>();

/** The first character of a project whose strips name `cueClips`. */
export function boundCharacterOf({ characters: [character] }: Project): BoundCharacter {
  return {
    character,
    rig: cueRig,
    clipOf({ clip = 'a', matchHeading }) {
      const key = `${clip} ${matchHeading}`;
      if (!bound.has(key)) bound.set(key, packClip(cueRig, cueClips[clip], matchHeading));
      return bound.get(key);
    },
  };
}

export function tenths(min: number, max: number): fc.Arbitrary<number> {
  return fc.integer({ min, max }).map((n) => n / 10);
}

/** The generators of a random cue's settings, unless a test narrows them. */
export const CUE_SETTINGS = {
  clip: fc.constantFrom('a', 'b', 'c'),
  speed: tenths(5, 20),
  loop: fc.constantFrom(1, 1, 0.3, 2.5, -1),
  clamp: fc.boolean(),
  fadeIn: tenths(0, 8),
  fadeOut: tenths(0, 8),
  weight: fc.constantFrom(1, 1, 0.6),
  next: fc.constantFrom(0, 0, 1, 2, 3),
  blend: fc.constantFrom(...BLENDS),
  root: fc.constantFrom(...ROOT_MODES),
  matchHeading: fc.boolean(),
};

/** Cues for events 1 to 3. */
export function randomCues(
  settings: Record<string, fc.Arbitrary<unknown>>,
): fc.Arbitrary<object[]> {
  return fc
    .array(fc.record(settings), { minLength: 3, maxLength: 3 })
    .map((cues) => cues.map((cue, i) => ({ ...cue, event: i + 1 })));
}

/** Events in time order, on a grid so that many coincide with each other and with ends of cues. */
export function randomEvents(seconds: number): fc.Arbitrary<{ time: number; event: number }[]> {
  const event = fc.record({ time: tenths(0, 10 * seconds), event: fc.integer({ min: 0, max: 3 }) });
  return fc
    .array(event, { maxLength: 14, size: 'max' })
    .map((events) => events.sort((a, b) => a.time - b.time));
}

/** How far apart two poses of `cueRig` are at the worst bone, in millimetres. */
export function apartMm(a: Pose, b: Pose): number {
  const [one, other] = [a, b].map((pose) => createWorld(cueRig, pose));
  return 1000 * Math.max(...cueRig.bones.map((node) => nodeError(one, other, node)));
}
