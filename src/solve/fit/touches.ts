import { Vector3 } from 'three';
import { clamp, DEGREE, lerp } from '../../rig/math';
import type { Arm, Body, Region } from './body';
import { type Frame, positionOf, toLocal, toWorld } from './frame';
import { bendOf } from './links';
import { nearness, type Original } from './original';
import { WRIST } from './probes';
import { distanceToAny, type Solid } from './solid';
import type { Demand, Stretch } from './spacetime';

/** Puts a hand on the head, the trunk or a thigh wherever the performer's is. */

const TOUCHED = ['head', 'trunk', 'leftThigh', 'rightThigh'] as const satisfies Region[];
type Touched = (typeof TOUCHED)[number];

/** A hand touches at the first of these gaps and speeds, and at the second it is only passing. */
const GAP = [0.025, 0.07] as const;
const SPEED = [0.5, 1.2] as const;
/** An arm that hangs straight was not put there, and touches only if it is this near. */
const HANGING_GAP = [0.005, 0.025] as const;
const HANGING = [25 * DEGREE, 55 * DEGREE] as const;
/** The weights of closing the gap, and of doing so at the same place. */
const CLOSE = 150;
const AIM = 25;
/** A touch is kept to within this. */
const TOLERANCE = 0.004;
/** How far a hand is brought to a touch. */
const REACH = 0.6;

interface Touch {
  side: number;
  region: Touched;
  gap: number;
  weight: number;
  /** The palm is on a ray from the region's axis: how far along that, and two ways across the ray. */
  share: number;
  across: [Vector3, Vector3];
  aimWeight: number;
}

const [point, normal, nearest, palm, start, end] = Array.from({ length: 6 }, () => new Vector3());
const [way, other] = [new Vector3(), new Vector3()];

/** With `isSpaced`, the user has set how far the arms hang from the body. */
export function keepTouches({ body }: Stretch, original: Original, isSpaced: boolean): Demand {
  const touches = original.frames.map((_, index) => touchesAt(original, index, isSpaced));
  const { regions } = body;
  const covered = (region: Touched): Solid[] => [...regions[region], ...regions.skirt];
  const skins = Object.fromEntries(TOUCHED.map((region) => [region, covered(region)]));
  return (goals, posed, index) => {
    for (const { side, region, gap, weight, share, across, aimWeight } of touches[index]) {
      const arm = body.arms[side];
      const [now, bone] = handGap(arm, skins[region], posed, REACH * body.size);
      if (now < Infinity) goals.move(bone, nearest, way, -1).closer(now - gap, CLOSE * weight);
      axisOf(body, region, posed);
      toWorld(palm.copy(arm.palm), posed, arm.end);
      start.lerp(end, share).sub(palm);
      for (const direction of across) {
        goals.move(arm.end, palm, direction).by(start.dot(direction), AIM * aimWeight);
      }
    }
  };
}

function touchesAt(original: Original, index: number, isSpaced: boolean): Touch[] {
  const { body, frames, scale } = original;
  const frame = frames[index];
  const touches: Touch[] = [];
  for (const [side, arm] of body.arms.entries()) {
    for (const region of TOUCHED) {
      const [metres] = handGap(arm, body.regions[region], frame, GAP[1] * body.size);
      if (metres === Infinity) continue;
      const gap = metres / body.size;
      const hangs = region === 'head' ? 0 : nearness(bendOf(arm, frame), HANGING);
      const near = lerp(nearness(gap, GAP), isSpaced ? 0 : nearness(gap, HANGING_GAP) / 2, hangs);
      const weight = (near * nearness(speedOver(original, arm, region, index), SPEED)) ** 3;
      if (weight === 0) continue;
      axisOf(body, region, frame);
      toWorld(palm.copy(arm.palm), frame, arm.end).sub(start);
      const share = clamp(palm.dot(end.sub(start)) / (end.lengthSq() || 1), 0, 0.9);
      palm.addScaledVector(end, -share).normalize();
      const first = new Vector3()
        .setComponent(Math.abs(palm.x) < 0.6 ? 0 : 1, 1)
        .cross(palm)
        .normalize();
      touches.push({
        side,
        region,
        gap: Math.max(0, metres * scale) + TOLERANCE * body.size * scale + original.slack,
        weight,
        share,
        across: [first, first.clone().cross(palm)],
        aimWeight: weight * (1 - hangs) * (1 - original.likeness),
      });
    }
  }
  return touches;
}

/** The least gap between a hand and `solids`, and the bone that has it. Sets `nearest` and `way`. */
function handGap(arm: Arm, solids: Solid[], frame: Frame, reach: number): [number, number] {
  let [least, closest] = [Infinity, arm.end];
  for (const { bone, centre, radius, along } of arm.probes) {
    if (along < WRIST) continue;
    toWorld(point.copy(centre), frame, bone);
    const gap =
      distanceToAny(normal, solids, frame, point, clamp(least, 0, reach) + radius) - radius;
    if (gap >= least) continue;
    least = gap;
    closest = bone;
    nearest.copy(point);
    way.copy(normal);
  }
  return [least, closest];
}

/** Sets `start` and `end` to the line through the middle of a region. A head's is a point. */
function axisOf(body: Body, region: Touched, frame: Frame): void {
  const { arms, legs, regions } = body;
  if (region === 'head') {
    const [skull] = regions.head;
    if (skull) toWorld(start.copy(skull.bounds.center), frame, skull.bone);
    else positionOf(start, frame, body.head);
    end.copy(start);
  } else if (region === 'trunk') {
    positionOf(start, frame, legs[0].upper).lerp(positionOf(other, frame, legs[1].upper), 0.5);
    positionOf(end, frame, arms[0].upper).lerp(positionOf(other, frame, arms[1].upper), 0.5);
  } else {
    const leg = legs[region === 'leftThigh' ? 0 : 1];
    positionOf(start, frame, leg.upper);
    positionOf(end, frame, leg.lower);
  }
}

/** How fast a palm moves over a region, in metres a second on a grown person. */
function speedOver(
  { body, frames, rate }: Original,
  arm: Arm,
  region: Touched,
  index: number,
): number {
  const [{ bone }] = body.regions[region];
  const [from, to] = [Math.max(0, index - 1), Math.min(index + 1, frames.length - 1)];
  toLocal(toWorld(point.copy(arm.palm), frames[from], arm.end), frames[from], bone);
  toLocal(toWorld(other.copy(arm.palm), frames[to], arm.end), frames[to], bone);
  return (point.distanceTo(other) * rate) / Math.max(1, to - from) / body.size;
}
