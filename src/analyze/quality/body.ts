import type { Blender } from '../../blend/blender';
import { isAbsolute } from '../../blend/plan';
import { RootMotion } from '../../blend/root';
import { Schedule } from '../../blend/schedule';
import type { Rig } from '../../rig/rig';
import type { Finding } from './finding';
import { editFix, rootFix } from './fixes';
import { groundDistance, type Recording, runsOf, stepOf } from './recording';

/** Finds where the whole body moves without stepping. Lengths are metres on a grown person. */

/** A jump is a frame's move that differs by this much from those of the frames around it. */
const JUMP = 0.25;
/** A cartoon leaves the floor very fast, so height counts for only this share. */
const UPWARD = 1 / 3;
/** A jump is alone if the frames beside it move less than this share of it. */
const LONE = 0.1;
const FRAMES_AROUND = 5;
/** The least distance that is reported on feet that glide without stepping. */
const GLIDE = 0.25;
/** Likewise while the legs move. A runner's foot skims the floor for some way before it lands. */
const SKIM = 1.2;
/** The least distance that is reported when a root mode pulls the body along. */
const PULL = 0.5;
/** Less than this in a frame is standing still. */
const CREEP = 0.002;
/** A foot this near the floor could bear weight. */
const GROUNDED = 0.05;
/** A stiff body that keeps its height is not in flight, while a foot is this near the floor. */
const HOVERS = 0.3;
/** A foot glides if it keeps up with this share of the body's speed. */
const KEEPS_UP = 0.6;
/** It is not stepping if its speed is within this share of the body's. */
const STIFF = 0.3;

/** The indices of a recording's times between which the body moves, and how far. */
interface Move {
  first: number;
  last: number;
  metres: number;
}

export function bodyFindings(
  rig: Rig,
  blender: Blender,
  recording: Recording,
  size: number,
): Finding[] {
  const { times, joints } = recording;
  if (joints.length === 0) return [];
  const pulled = pulledPath(rig, blender, times);
  const leaps = jumps(recording, size);
  // A jump within one frame is no part of a slide that it interrupts.
  const cuts = new Set(
    leaps.filter(({ first, last }) => last - first === 1).map(({ last }) => last),
  );
  const slides = (path: Float64Array, least: number, counts: (i: number) => boolean): Move[] =>
    movesOf(
      path,
      (i) => !cuts.has(i) && groundDistance(path, i - 1, i) > CREEP * size && counts(i),
    ).filter(({ metres }) => metres > least * size);
  const moves = merged([
    ...leaps,
    ...slides(recording.root, GLIDE, (i) => {
      // The top of a leap is level too, but only for a frame.
      const steps = [Math.max(1, i - 1), i, Math.min(i + 1, times.length - 1)];
      const isLevel = steps.every((n) => Math.abs(stepOf(recording.root, n, 1)) < CREEP * size);
      return isGliding(recording, i, (isLevel ? HOVERS : GROUNDED) * size) && isStiff(recording, i);
    }),
    ...slides(recording.root, SKIM, (i) => isGliding(recording, i, GROUNDED * size)),
    ...slides(pulled, PULL, () => true),
  ]);
  return moves.map(({ first, last, metres }): Finding => {
    const [start, end] = [times[first], times[last]];
    const margin = (times[1] - times[0]) / 2;
    const isJump = last - first === 1;
    const isPulled = groundDistance(pulled, first, last) > metres / 4;
    const fix = isPulled
      ? rootFix(blender, start, end)
      : isJump
        ? editFix(blender, start - margin, end + margin)
        : undefined;
    const time = times[(first + last + 1) >> 1];
    return { kind: isJump ? 'pop' : 'slide', wholeBody: true, start, end, time, metres, fix };
  });
}

/** How far `authored` and `offset` roots have moved the body from where its clips' steps take it. */
function pulledPath(rig: Rig, { layers, root }: Blender, times: ArrayLike<number>): Float64Array {
  const pulled = new Float64Array(3 * times.length);
  if (!layers.some(({ layer }) => layer.strips.some(isAbsolute))) return pulled;
  const following = layers.map(({ layer }) => {
    const strips = layer.strips.map((strip) =>
      isAbsolute(strip) ? { ...strip, root: 'follow' as const } : strip,
    );
    return { layer: { ...layer, strips }, schedule: new Schedule(strips) };
  });
  const unpulled = new RootMotion(rig, following, root.route);
  for (let i = 0; i < times.length; i++) {
    const [played, stepped] = [root.at(times[i]), unpulled.at(times[i])];
    pulled[3 * i] = played.x - stepped.x;
    pulled[3 * i + 2] = played.z - stepped.z;
  }
  return pulled;
}

/** Where all joints jump together, for a frame or a few. */
function jumps({ times, joints, root }: Recording, size: number): Move[] {
  const last = times.length - 1;
  if (last < 3) return [];
  const leap = (path: Float64Array, i: number, upward = 1): number => {
    const from = Math.max(1, Math.min(i - FRAMES_AROUND, last - 2 * FRAMES_AROUND));
    const count = Math.min(2 * FRAMES_AROUND, last - from) + 1;
    const along = (k: number): number => {
      const steps = Float64Array.from({ length: count }, (_, n) =>
        stepOf(path, from + n, k),
      ).sort();
      return stepOf(path, i, k) - steps[count >> 1];
    };
    return Math.hypot(along(0), upward * along(1), along(2));
  };
  /** A take-off keeps its speed, so a rise or a fall that lasts one frame alone counts in full. */
  const isLone = (i: number): boolean =>
    [i - 1, i + 1].every((n) => n < 1 || n > last || leap(root, n) < LONE * leap(root, i));
  const isJump = (i: number): boolean =>
    leap(root, i) > JUMP * size &&
    joints.every((path) => leap(path, i, isLone(i) ? 1 : UPWARD) > JUMP * size);
  return runsOf(times.length, (i) => i > 0 && isJump(i)).map(([first, end]) => {
    let metres = 0;
    for (let i = first; i <= end; i++) metres += leap(root, i);
    return { first: first - 1, last: end, metres };
  });
}

/** Whether a foot is below `height` over the step into a time, and both go along with the hips. */
function isGliding({ root, feet }: Recording, i: number, height: number): boolean {
  const parts = feet.flat();
  const onward = (path: Float64Array): number =>
    stepOf(path, i, 0) * stepOf(root, i, 0) + stepOf(path, i, 2) * stepOf(root, i, 2);
  const isGrounded = (path: Float64Array): boolean =>
    Math.max(path[3 * i - 2], path[3 * i + 1]) < height;
  return parts.some(isGrounded) && parts.every((path) => onward(path) > KEEPS_UP * onward(root));
}

/** Whether the feet keep their place under the hips over the step into a time. */
function isStiff({ root, feet }: Recording, i: number): boolean {
  const lag = (path: Float64Array): number =>
    Math.hypot(...[0, 1, 2].map((k) => stepOf(path, i, k) - stepOf(root, i, k)));
  return feet.flat().every((path) => lag(path) < STIFF * groundDistance(root, i - 1, i));
}

/** The stretches of a path over which the step into each point `counts`, and the ground that they cover. */
function movesOf(path: Float64Array, counts: (i: number) => boolean): Move[] {
  return runsOf(path.length / 3, (i) => i > 0 && counts(i)).map(([first, last]) => {
    let metres = 0;
    for (let i = first; i <= last; i++) {
      metres = Math.max(metres, groundDistance(path, first - 1, i));
    }
    return { first: first - 1, last, metres };
  });
}

/** One move can be found in several ways. */
function merged(moves: Move[]): Move[] {
  const result: Move[] = [];
  for (const move of moves.toSorted((a, b) => a.first - b.first)) {
    const open = result.at(-1);
    if (open && move.first < open.last) {
      open.last = Math.max(open.last, move.last);
      open.metres = Math.max(open.metres, move.metres);
    } else result.push({ ...move });
  }
  return result;
}
