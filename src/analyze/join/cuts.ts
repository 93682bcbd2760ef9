import { EPSILON_SECONDS } from '../../base/time';
import { enteringLead, leavingLead } from '../../blend/pace';
import { clamp } from '../../rig/math';
import { meanSquare, VELOCITY_SECONDS } from './features';
import type { StripSamples } from './strip-samples';

/** One way to join two strips. Times are timeline seconds, and whole frames. */
export interface JoinCut {
  /** When the window opens, from the start of the outgoing strip. */
  leave: number;
  /** How much is trimmed from the start of the incoming strip. Negative shows more of its clip. */
  enter: number;
  seconds: number;
  pace: number;
  /** How different the two are through the window: about the distance between joints, in leg lengths. */
  distance: number;
}

/** Limits set by where the strips are. Times are from the start of the strip that they concern. */
export interface CutLimits {
  /** Where the outgoing strip ends before the join, and the earliest that the window may open in it. */
  end: number;
  earliest: number;
  /** The latest that the window may close in the incoming strip, before any trim. */
  latest: number;
  /** When the outgoing strip starts on the timeline, so that windows fall on frames. */
  start: number;
  fps: number;
  /** Whether both must play at their own pace, as a dance does to its song. */
  keepsPace: boolean;
  /** For two that play to one song: how long after the outgoing strip the incoming one starts. */
  offset?: number;
}

/** How far from the present cut to look, on each strip. */
export const SEARCH_SECONDS = 1;
const WINDOW_SECONDS = [0.15, 0.25, 0.35, 0.5, 0.7, 0.9];

const SAMPLES = 7;
/** A foot that is down in one clip and up in the other counts as this far out, in leg lengths. */
const FOOT_MISMATCH = 0.12;
/** Strides within this share of each other stay in step by themselves. */
const SAME_PACE = 0.04;
const MOST_STEPS_PER_SECOND = 30;

/** For each length of window, the `count` cuts where the two agree best, well apart from each other. */
export function findCuts(
  a: StripSamples,
  b: StripSamples,
  limits: CutLimits,
  count: number,
): JoinCut[] {
  const { fps, start, end, offset } = limits;
  const pace = limits.keepsPace ? 1 : paceBetween(a, b);
  const step = Math.ceil(fps / MOST_STEPS_PER_SECOND) / fps;
  const around = (centre: number, reach: number): number[] => {
    const steps = Math.round(reach / step);
    return Array.from({ length: 2 * steps }, (_, i) => centre + (i - steps) * step);
  };
  const onFrame = (time: number): number => Math.round((start + time) * fps) / fps - start;
  const lengths = new Set(WINDOW_SECONDS.map((seconds) => Math.max(2, Math.round(seconds * fps))));

  return [...lengths].flatMap((frames) => {
    const seconds = frames / fps;
    const stride = { start: 0, end: seconds, pace };
    // One cycle holds every cut that there is, and a second would offer them all again.
    const reach = Math.min(SEARCH_SECONDS, a.isCycle ? a.strip.cycleSeconds / 2 : Infinity);
    const lastLeave = a.last - seconds - Math.max(0, leavingLead(stride, seconds));
    const centre = a.isCycle
      ? Math.max(Math.min(end - seconds, lastLeave - reach), limits.earliest + reach)
      : Math.max(end - seconds, 0);
    const leaves = around(onFrame(centre), reach).filter(
      (leave) => leave >= limits.earliest && leave <= lastLeave + EPSILON_SECONDS,
    );
    // Trimming a cycle would change what repeats.
    const free = b.isCycle ? [0] : around(0, SEARCH_SECONDS);
    const entersAt = (leave: number): number[] =>
      (offset === undefined ? free : [leave - offset]).filter(
        (enter) =>
          (!b.isCycle || Math.abs(enter) <= EPSILON_SECONDS) &&
          enter + Math.min(0, enteringLead(stride, 0)) >= b.first - EPSILON_SECONDS &&
          enter + seconds <= limits.latest,
      );
    const cuts = leaves.flatMap((leave) =>
      entersAt(leave).map((enter): JoinCut => {
        const cut = { leave, enter, seconds, pace };
        return { ...cut, distance: distanceThrough(a, b, cut) };
      }),
    );
    const ranked = cuts.sort((x, y) => x.distance - y.distance);
    return apart(ranked, b.isCycle ? step / 2 : 2.5 * step, count);
  });
}

/** The first `count` of `cuts` that each differ from all before them by more than `seconds`. */
function apart(cuts: readonly JoinCut[], seconds: number, count: number): JoinCut[] {
  const kept: JoinCut[] = [];
  for (const cut of cuts) {
    if (kept.length === count) break;
    if (!kept.some((other) => areNear(cut, other, seconds))) kept.push(cut);
  }
  return kept;
}

export function areNear(a: JoinCut, b: JoinCut, seconds: number): boolean {
  return (['leave', 'enter', 'seconds'] as const).every((k) => Math.abs(a[k] - b[k]) <= seconds);
}

function paceBetween(a: StripSamples, b: StripSamples): number {
  const pace = a.strideSeconds && b.strideSeconds ? a.strideSeconds / b.strideSeconds : 1;
  return Math.abs(pace - 1) < SAME_PACE ? 1 : Math.round(100 * clamp(pace, 0.25, 4)) / 100;
}

/** Pose, velocity and foot phase together, counting most in the middle, where both clips show. */
function distanceThrough(a: StripSamples, b: StripSamples, cut: Omit<JoinCut, 'distance'>): number {
  const { leave, enter, seconds, pace } = cut;
  const stride = { start: 0, end: seconds, pace };
  let sum = 0;
  let total = 0;
  for (let i = 0; i < SAMPLES; i++) {
    const u = (i + 0.5) / SAMPLES;
    const time = u * seconds;
    const from = a.at(leave + time + leavingLead(stride, time));
    const to = b.at(enter + time + enteringLead(stride, time));
    const mismatched = Number(from.down[0] !== to.down[0]) + Number(from.down[1] !== to.down[1]);
    const weight = u * (1 - u);
    sum +=
      weight *
      (meanSquare(from.pose, to.pose) +
        meanSquare(from.velocity, to.velocity, 1 / pace) * VELOCITY_SECONDS ** 2 +
        mismatched * FOOT_MISMATCH ** 2);
    total += weight;
  }
  return Math.sqrt(sum / total);
}
