import { lerp, smoothstep } from '../../rig/math';

/** When a character blinks. Time is cut into slots, each with one blink at a place of its own. */

/** About 19 blinks a minute, as in conversation. */
const SLOT_SECONDS = 3.2;
/** A blink starts this far into its slot, so that two are 1.2 to 5.2 s apart. */
const EARLIEST_SECONDS = 0.6;
const LATEST_SECONDS = 2.6;

/** Lids fall faster than they rise. They stay shut for over a frame, so that every export shows it. */
const CLOSING_SECONDS = 0.07;
const SHUT_SECONDS = 0.045;
const OPENING_SECONDS = 0.145;
export const BLINK_SECONDS = CLOSING_SECONDS + SHUT_SECONDS + OPENING_SECONDS;

/** The eyes are open for this long on each side of a seam, so that closing a loop finds them still. */
const SEAM_MARGIN_SECONDS = 0.12;

const GOLDEN_RATIO_BITS = 0x9e3779b1;

/** The start of the blink of the slot that holds `time`. One that meets a seam comes earlier, or not at all. */
export function blinkNear(
  time: number,
  seed: number,
  seams: readonly number[],
): number | undefined {
  const slot = Math.floor(time / SLOT_SECONDS);
  const into = lerp(EARLIEST_SECONDS, LATEST_SECONDS, scatter(seed + slot));
  const clearance = BLINK_SECONDS + SEAM_MARGIN_SECONDS;
  const seamAt = (start: number): number | undefined =>
    seams.find((seam) => start > seam - clearance && start < seam + SEAM_MARGIN_SECONDS);
  const usual = slot * SLOT_SECONDS + into;
  const start = (seamAt(usual) ?? Infinity) - clearance;
  if (start === Infinity) return usual;
  return seamAt(start) === undefined ? start : undefined;
}

/** From 0 to 1, with no likeness between the results for neighbouring whole numbers. */
function scatter(whole: number): number {
  let bits = whole;
  for (let round = 0; round < 3; round++)
    bits = Math.imul(bits ^ (bits >>> 15), GOLDEN_RATIO_BITS) + 1;
  return (bits >>> 0) / 2 ** 32;
}

/** A seed that is the same for the same name. */
export function seedOf(name: string): number {
  return [...name].reduce(
    (seed, letter) => Math.floor(2 ** 30 * scatter(seed + letter.charCodeAt(0))),
    0,
  );
}

/** How far the lids are down, `seconds` after a blink starts. */
export function closureAfter(seconds: number): number {
  const share = Math.min(seconds / CLOSING_SECONDS, (BLINK_SECONDS - seconds) / OPENING_SECONDS, 1);
  return share > 0 ? smoothstep(share) : 0;
}
