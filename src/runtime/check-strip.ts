import { InputError, type Warning, warning } from '../base/problem';
import { text } from '../base/text';
import { EPSILON_SECONDS } from '../base/time';
import type { Strip } from '../project/schema';
import { trimOf } from '../project/spans';
import type { BoundClip } from '../rig/bound-clip';

/** People round a clip's length when they type it, so a small excess passes without remark. */
const ROUNDING_SECONDS = 1e-3;

/** A clip's ends in its file. `start` and `length` are rounded, for messages. */
type ClipEnds = Record<'earliest' | 'endSeconds' | 'start' | 'length', number>;

/** Refuses a strip that asks for none of its clip, and warns of one that asks for more than it has. */
export function checkStrip(strip: Strip, clip: BoundClip, file: string): Warning[] {
  const { startSeconds = 0 } = clip;
  const endSeconds = startSeconds + clip.durationSeconds;
  const earliest = Math.min(0, startSeconds);
  const [start, length] = [startSeconds, endSeconds].map((time) => Number(time.toFixed(4)));
  const check = strip.warp ? checkWarp : checkTrim;
  return [
    ...check(strip, { earliest, endSeconds, start, length }, file),
    ...checkPlace(strip, clip, file),
  ];
}

function checkTrim(
  strip: Strip,
  { earliest, endSeconds, start, length }: ClipEnds,
  file: string,
): Warning[] {
  if (strip.in !== undefined && strip.in < earliest - ROUNDING_SECONDS) {
    const what = text`A strip's "in" is ${strip.in} s, but the clip starts at ${start} s.`;
    throw new InputError('bad-range', what, file);
  }
  if (strip.out !== undefined && strip.out <= earliest + EPSILON_SECONDS) {
    const what = text`A strip's "out" is ${strip.out} s, but the clip starts at ${start} s.`;
    throw new InputError('bad-range', what, file);
  }
  if (strip.in !== undefined && strip.in >= endSeconds - EPSILON_SECONDS) {
    const what = text`A strip's "in" is ${strip.in} s, but the clip ends at ${length} s.`;
    throw new InputError('bad-range', what, file);
  }
  if (strip.out === undefined || strip.out <= endSeconds + ROUNDING_SECONDS) return [];
  const what = text`A strip's "out" is ${strip.out} s, but the clip ends at ${length} s and so does the strip.`;
  return [warning('out-past-end', what, file)];
}

function checkWarp(
  strip: Strip,
  { earliest, endSeconds, start, length }: ClipEnds,
  file: string,
): Warning[] {
  const { in: first = 0, out: last = 0 } = trimOf(strip);
  const what = text`A strip's "warp" runs from ${first} s to ${last} s of its clip, but the clip runs from ${start} s to ${length} s.`;
  if (first >= endSeconds - EPSILON_SECONDS || last <= earliest + EPSILON_SECONDS) {
    throw new InputError('bad-range', what, file);
  }
  const isOutside = first < earliest - ROUNDING_SECONDS || last > endSeconds + ROUNDING_SECONDS;
  const warnings = isOutside ? [warning('out-past-end', what, file)] : [];
  if (strip.in === undefined && strip.out === undefined && strip.speed === 1) return warnings;
  const unused = text`A strip has a "warp", so its "in", "out" and "speed" have no effect.`;
  return [...warnings, warning('unused-key', unused, file)];
}

function checkPlace({ place }: Strip, { ground }: BoundClip, file: string): Warning[] {
  if (!place?.position.some(Boolean) || (ground && ground.motion !== 'none')) return [];
  const what = text`A strip's "place" cannot move the character, because its clip has no keys for the root's position.`;
  return [warning('unused-key', what, file)];
}
