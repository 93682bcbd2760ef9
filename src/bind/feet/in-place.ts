import { intervalAt, type Velocity } from '../../rig/contacts';
import { BALL, HEEL } from '../../rig/legs';
import { quantile } from '../../rig/math';
import { groundVelocity, type Trace } from './trace';

/** In leg lengths: how near its lowest a foot bears weight, and the slowest walk, each second. */
const BEARING = 0.025;
const SLOWEST = 0.2;

/** A foot keeps pace if its velocity is within this share of the usual one, and most must. */
const PACE = 0.4;
const MOST = 0.55;
/** A run bears weight for less than this share of its time. There, fewer touches need keep pace. */
const AIRBORNE = 0.4;
const FEWEST = 0.3;
/** Each touch that is tried is compared with all the others, so a long take tries only so many. */
const MOST_TRIED = 256;

/** The foot that bears weight at one time. */
interface Support {
  /** 0 for the left, 1 for the right. */
  foot: number;
  velocity: Velocity;
}

/**
 * In a cycle that stays in place, every foot that bears weight slips away at one velocity, as on a
 * treadmill. This is that velocity, or undefined for a clip that stands or travels.
 */
export function findSlip(trace: Trace, legMetres: number): Velocity | undefined {
  const { count, root, stepSeconds } = trace;
  const bearing = supports(trace, BEARING * legMetres).filter((each) => each !== undefined);
  if (bearing.length === 0) return undefined;
  const usual = inPaceWith(medianVelocity(bearing), bearing);
  const isSteady = usual.length >= MOST * bearing.length;
  const inPace = isSteady
    ? usual
    : bearing.length < AIRBORNE * count
      ? agreeingTouches(bearing)
      : [];
  if (inPace.length === 0) return undefined;
  const speed = Math.hypot(...medianVelocity(isSteady ? bearing : inPace));
  const end = 3 * (count - 1);
  const travelled = Math.hypot(root[end] - root[0], root[end + 2] - root[2]);
  const staysPut = travelled < 0.5 * speed * (count - 1) * stepSeconds;
  if (speed < SLOWEST * legMetres || !staysPut) return undefined;
  const mean = (k: number): number =>
    inPace.reduce((sum, { velocity }) => sum + velocity[k], 0) / inPace.length;
  return [mean(0), mean(1)];
}

/**
 * In a run whose feet barely touch, a foot that swings through may brush the floor for as long as
 * one bears weight. These are the most touches that agree, and that include both feet.
 */
function agreeingTouches(bearing: readonly Support[]): Support[] {
  let most: Support[] = [];
  for (let i = 0; i < bearing.length; i += Math.ceil(bearing.length / MOST_TRIED)) {
    const touches = inPaceWith(bearing[i].velocity, bearing);
    const hasBothFeet = touches.some(({ foot }) => foot !== touches[0].foot);
    if (hasBothFeet && touches.length > most.length) most = touches;
  }
  return most.length >= FEWEST * bearing.length ? most : [];
}

function medianVelocity(bearing: readonly Support[]): Velocity {
  const [x, z] = [0, 1].map((k) => bearing.map(({ velocity }) => velocity[k]));
  return [quantile(x, 0.5), quantile(z, 0.5)];
}

function inPaceWith([x, z]: Velocity, bearing: readonly Support[]): Support[] {
  const slack = PACE * Math.hypot(x, z);
  return bearing.filter(({ velocity }) => Math.hypot(velocity[0] - x, velocity[1] - z) <= slack);
}

/** A walk has a foot within this many leg lengths of the floor for this share of its time. */
const WALKING = 0.08;
const GROUNDED = 0.7;
/** A foot that is slower than this share of the slip drags, and may for this far, in leg lengths. */
const DRAGS = 0.5;
const LONGEST_DRAG = 0.15;
/** An uneven pace is averaged over this long on either side. */
const EASE_SECONDS = 0.05;

/**
 * For a walk that halts between its steps, as a cartoon's may: the distance covered by each traced
 * time, in seconds at the velocity `slip`. Undefined if that velocity suits it throughout.
 */
export function unevenProgress(
  trace: Trace,
  slip: Velocity,
  legMetres: number,
): number[] | undefined {
  const { count, stepSeconds } = trace;
  const speed = Math.hypot(...slip);
  const paceOf = (bearing: Support | undefined): number => {
    const [x, z] = bearing?.velocity ?? slip;
    return Math.max(0, (x * slip[0] + z * slip[1]) / speed ** 2);
  };
  const low = supports(trace, WALKING * legMetres);
  if (low.filter((each) => each !== undefined).length < GROUNDED * count) return undefined;
  let [dragged, longest] = [0, 0];
  for (const pace of supports(trace, BEARING * legMetres).map(paceOf)) {
    dragged = pace < DRAGS ? dragged + (1 - pace) * speed * stepSeconds : 0;
    longest = Math.max(longest, dragged);
  }
  if (longest <= LONGEST_DRAG * legMetres) return undefined;

  const paces = low.map(paceOf);
  // The last time is the first again.
  const [period, reach] = [count - 1, Math.round(EASE_SECONDS / stepSeconds)];
  const progress = [0];
  for (let i = 0; i < period; i++) {
    let sum = 0;
    for (let k = 1 - reach; k <= reach; k++) sum += paces[(((i + k) % period) + period) % period];
    progress.push(progress[i] + (stepSeconds * sum) / (2 * reach));
  }
  return progress;
}

/**
 * At each traced time, the lowest part of a foot that is within `metres` of the floor. A foot that
 * has the user's marks goes by those.
 */
function supports(trace: Trace, metres: number): (Support | undefined)[] {
  const { points, marks, count, stepSeconds } = trace;
  const parts = points.flatMap((paths, foot) =>
    [BALL, HEEL].map((part) => ({ foot, path: paths[part] })),
  );
  const heights = Array.from({ length: count }, (_, i) =>
    Math.min(...parts.map(({ path }) => path[3 * i + 1])),
  );
  const limit = Math.max(0, quantile(heights, 0.1)) + metres;
  return heights.map((_, i) => {
    const down = parts.filter(({ foot, path }) =>
      marks[foot] ? intervalAt(marks[foot], i * stepSeconds) : path[3 * i + 1] <= limit,
    );
    if (down.length === 0) return undefined;
    const { foot, path } = down.reduce((low, part) =>
      part.path[3 * i + 1] < low.path[3 * i + 1] ? part : low,
    );
    return { foot, velocity: groundVelocity(trace, path, i) };
  });
}
