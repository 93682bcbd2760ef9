import { EPSILON_SECONDS } from '../../base/time';
import { contactsOf } from '../../bind/feet/contacts';
import type { BoundClip } from '../../rig/bound-clip';
import { intervalAt } from '../../rig/contacts';
import { wrapAngle } from '../../rig/math';
import type { Rig } from '../../rig/rig';
import { FeatureReader, meanSquare, VELOCITY_SECONDS, velocitiesOf } from './features';

/** A stretch of a clip that could repeat, in the clip's seconds. */
export interface Cycle {
  from: number;
  to: number;
  /** How different its ends are: about the distance between joints, in leg lengths. */
  distance: number;
  /** That distance, less a little for being long. */
  cost: number;
}

const SHORTEST_SECONDS = 0.4;
/** Every pair of samples is compared, so a long clip is looked at more coarsely. */
const MOST_SAMPLES = 700;
const MOST_RATE = 60;

/** Ends count as this much further apart for each radian between their headings, or a foot out of step. */
const PER_RADIAN = 0.15;
const FOOT_MISMATCH = 0.05;
/** The cost falls by up to this, in leg lengths, with the share of the stretch that a cycle keeps. */
const FOR_LENGTH = 0.03;
/** A cycle must range this many times as far as its ends are apart, or it is just a pause. */
const LEAST_MOTION = 1.5;

/**
 * The cycles between two times of a clip, one for each start, by how well their ends agree in pose,
 * velocity and foot phase. None if the motion never repeats.
 */
export function findCycles(rig: Rig, clip: BoundClip, from: number, to: number): Cycle[] {
  const frames = Math.max(clip.fps / MOST_RATE, ((to - from) * clip.fps) / MOST_SAMPLES);
  const step = Math.ceil(frames - 1e-3) / clip.fps;
  const count = Math.floor((to - from) / step + 1e-2) + 1;
  const times = Array.from({ length: count }, (_, i) => from + i * step);
  if (to - times[count - 1] < step / 2) times[count - 1] = to;

  const reader = new FeatureReader(rig, clip);
  const poses = times.map((time) => reader.featuresAt(time));
  const velocities = velocitiesOf(poses, step);
  const headings = times.map((time) => reader.headingAt(time));
  const feet = contactsOf(rig, clip)?.feet ?? [];
  const down = times.map((time) => feet.map(({ steps }) => intervalAt(steps, time) !== undefined));

  const cycles: Cycle[] = [];
  for (let i = 0; i < count; i++) {
    let best: Cycle | undefined;
    let furthest = 0;
    for (let j = i + 1; j < count; j++) {
      const apart = meanSquare(poses[i], poses[j]);
      furthest = Math.max(furthest, apart);
      const seconds = times[j] - times[i];
      if (seconds < SHORTEST_SECONDS - EPSILON_SECONDS || furthest < LEAST_MOTION ** 2 * apart)
        continue;
      const distance = Math.sqrt(
        apart +
          meanSquare(velocities[i], velocities[j]) * VELOCITY_SECONDS ** 2 +
          (PER_RADIAN * wrapAngle(headings[j] - headings[i])) ** 2 +
          down[i].filter((is, foot) => is !== down[j][foot]).length * FOOT_MISMATCH ** 2,
      );
      // Ends that are already one pose were made to loop, whatever their velocities say.
      const cost = (apart < 1e-8 ? 0 : distance) - (FOR_LENGTH * seconds) / (to - from);
      if (!best || cost < best.cost) best = { from: times[i], to: times[j], distance, cost };
    }
    if (best) cycles.push(best);
  }
  return cycles.sort((a, b) => a.cost - b.cost);
}
