import { frameTimes } from '../../base/time';
import type { MorphCurves, MorphKey } from '../../rig/face/curves';
import { clamp, lerp } from '../../rig/math';
import { type Sound, soundSeconds } from '../sound/sound';
import { openingsOf, STEPS_PER_SECOND } from './loudness';
import { createVowelReader, VOWELS } from './vowels';

export interface LipSyncOptions {
  /** Keys fall on these frames, as far as that is between 24 and 60. */
  fps: number;
  /** How fast the sound is played. By default 1. */
  speed?: number;
}

/** How many steps on each side the opening and the vowel are averaged over. */
const OPENING_REACH = 2;
const VOWEL_REACH = 5;
/** What a hiss looks like, away from any vowel: the teeth together. */
const HISS = VOWELS.map((vowel) => Number(vowel === 'ih'));
const HISS_WEIGHT = 0.05;
/** The opening above which a step is surely a vowel. */
const VOICED = 0.7;
/** A weight below this is 0, and a key that changes its curve by less is left out. */
const TOLERANCE = 0.05;
/** The most frames from one key to the next in a curve that is not flat at 0. */
const LONGEST_SPAN = 120;

/**
 * Turns a voice into curves of the five vowels, which last as long as the sound. Undefined if it is silent.
 */
export function lipSync(sound: Sound, { fps, speed = 1 }: LipSyncOptions): MorphCurves | undefined {
  const openings = openingsOf(sound);
  const voiced = openings.flatMap((open, step) => (open > VOICED ? step / STEPS_PER_SECOND : []));
  if (voiced.length === 0) return undefined;
  const read = createVowelReader(sound, voiced);
  const heard = openings.map((open, step) =>
    open > 0 ? read(step / STEPS_PER_SECOND) : undefined,
  );
  // A consonant is said with the mouth of the loud vowel beside it.
  const trust = openings.map((open, step) => open ** 2 * (heard[step] ? 1 : HISS_WEIGHT));

  const times = frameTimes(soundSeconds(sound) / speed, clamp(fps, 24, 60));
  const mouths = Array.from(times, (time) => {
    const step = Math.round(time * speed * STEPS_PER_SECOND);
    if (!openings[step] || time === times.at(-1)) return VOWELS.map(() => 0);
    const opening = averageAround(
      step,
      OPENING_REACH,
      (at) => openings[at],
      (at) => Number(at in openings),
    );
    return VOWELS.map(
      (_, vowel) =>
        opening *
        averageAround(
          step,
          VOWEL_REACH,
          (at) => (heard[at] ?? HISS)[vowel],
          (at) => trust[at] ?? 0,
        ),
    );
  });
  return Object.fromEntries(
    VOWELS.map((name, vowel) => [
      name,
      simplify(mouths.map((mouth, frame) => toKey(times[frame], mouth[vowel]))),
    ]),
  );
}

/** A mean in which a step counts by its `weightAt`, and by how near it is. */
function averageAround(
  step: number,
  reach: number,
  valueAt: (step: number) => number,
  weightAt: (step: number) => number,
): number {
  let sum = 0;
  let total = 0;
  for (let at = step - reach; at <= step + reach; at++) {
    const weight = weightAt(at) * (reach + 1 - Math.abs(at - step));
    if (weight > 0) sum += weight * valueAt(at);
    total += weight;
  }
  return sum / total;
}

function toKey(seconds: number, weight: number): MorphKey {
  return [Number(seconds.toFixed(7)), weight < TOLERANCE ? 0 : Math.floor(100 * weight) / 100];
}

/** Leaves out the keys that a straight line comes near enough to. A weight of 0 stays exactly 0. */
function simplify(keys: readonly MorphKey[]): MorphKey[] {
  const kept = [keys[0]];
  let from = 0;
  for (let to = 2; to < keys.length; to++) {
    const isShut = keys[from][1] === 0 && keys[to - 1][1] === 0 && keys[to][1] === 0;
    if (isShut || (to - from <= LONGEST_SPAN && isStraight(keys.slice(from, to + 1)))) continue;
    from = to - 1;
    kept.push(keys[from]);
  }
  return [...kept, ...keys.slice(1).slice(-1)];
}

function isStraight(keys: readonly MorphKey[]): boolean {
  const [[start, first], [end, last]] = [keys[0], keys[keys.length - 1]];
  return keys.slice(1, -1).every(([time, weight]) => {
    const miss = Math.abs(lerp(first, last, (time - start) / (end - start)) - weight);
    return miss <= (weight === 0 ? 0 : TOLERANCE);
  });
}
