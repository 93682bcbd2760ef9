import { Quaternion } from 'three';
import { type Clip, sampleTrack } from '../rig/clip';
import { DEGREE } from '../rig/math';
import type { Rig } from '../rig/rig';
import { FINGERS, roleEntries } from '../rig/roles';
import type { ClipSummary } from './summary';

const SAYS_CYCLE = /loop|cycle|idle|ループ|待機/i;

/** Ends this close meet, however slowly the clip moves. */
const CLOSED_RADIANS = 6 * DEGREE;
/** Less motion than this is a held pose. */
const STILL_RADIANS = 0.5 * DEGREE;
/** An idle turns no joint further than this, and takes a second or more. */
const IDLE_RADIANS = 30 * DEGREE;
/** A gait covers this share of its whole swing in its first and last moments. A gesture settles. */
const GAIT_SHARE = 0.2;
const LONGEST_GAIT_SECONDS = 10;
const MOMENT_SECONDS = 0.15;
const FRAME_SECONDS = 1 / 30;
const SAMPLES = 24;

/**
 * Whether a clip is made to be repeated, as a walk or an idle is. Its ends must meet, give or take
 * the last frame, which many files leave out. A bow's ends meet too, but it comes to rest there.
 */
export function classifyEnds(
  rig: Rig,
  clip: Clip,
  name: string,
  travels: boolean,
): Pick<ClipSummary, 'isCycle' | 'keepsMoving'> {
  const [start, end] = [clip.calibrationSeconds ?? 0, clip.durationSeconds];
  const turn = largestTurn(rig, clip);
  const edges = (seconds: number): number[] => [
    turn(start, start + seconds),
    turn(end - seconds, end),
  ];
  const [firstStep, lastStep] = edges(FRAME_SECONDS);
  const isClosed = turn(start, end) <= Math.max(CLOSED_RADIANS, 2 * firstStep, 2 * lastStep);

  const times = Array.from({ length: SAMPLES }, (_, n) => start + ((end - start) * n) / SAMPLES);
  const swing = Math.max(...times.map((time) => turn(start, time)));
  if (swing < STILL_RADIANS) return { isCycle: false, keepsMoving: false };
  const isIdle = swing <= IDLE_RADIANS && end - start >= 1;
  const keepsMoving = travels || Math.min(...edges(MOMENT_SECONDS)) >= GAIT_SHARE * swing;
  const isGait = keepsMoving && end - start <= LONGEST_GAIT_SECONDS;
  return { isCycle: isClosed && (isIdle || isGait || SAYS_CYCLE.test(name)), keepsMoving };
}

/** Measures the most that any joint turns between two times. Of a humanoid, hair and fingers do not count. */
function largestTurn(rig: Rig, clip: Clip): (from: number, to: number) => number {
  const fingers = FINGERS.flat();
  const body = new Set(
    roleEntries(rig.roles)
      .filter(([role]) => !fingers.some((finger) => role.endsWith(finger)))
      .map(([, node]) => node),
  );
  const tracks = clip.tracks.filter(
    ({ channel, target }) => channel === 'rotation' && (body.size === 0 || body.has(target)),
  );
  const values = new Float64Array(8);
  const [a, b] = [new Quaternion(), new Quaternion()];
  return (from, to) =>
    tracks.reduce((most, track) => {
      sampleTrack(values, 0, track, from);
      sampleTrack(values, 4, track, to);
      return Math.max(most, a.fromArray(values).angleTo(b.fromArray(values, 4)));
    }, 0);
}
