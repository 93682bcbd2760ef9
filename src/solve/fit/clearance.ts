import { Vector3 } from 'three';
import { lerp } from '../../rig/math';
import { REGIONS, type Region } from './body';
import { type Frame, toWorld } from './frame';
import type { Goals } from './goals';
import type { Original } from './original';
import { PlacedProbes, type Probe, WRIST } from './probes';
import { distanceTo, distanceToAny, distanceToward, isNear, type Solid } from './solid';
import { type Demand, FIRM, type Stretch } from './spacetime';

/** Keeps the arms out of the body and out of each other. */

/** What is this near has a goal, so that one step cannot take it in. */
const MARGIN = 0.03;
/** The gap that is kept from the skin. */
const CLEARANCE = 0.002;
/** Flesh gives: the share of its radius by which one arm may sink into the other. */
const GIVE = 0.3;
/**
 * From where along an arm it stays out of a region, if not all of it does. An upper arm lies against
 * the trunk, where a full sleeve would lever it far out, and a forearm presses a skirt in.
 */
const KEPT_OUT_FROM: Partial<Record<Region, number>> = { trunk: 1, skirt: WRIST - 0.3 };
/** Cloth gives too. */
const SKIRT_WEIGHT = FIRM / 6;
/** An arm this deep in the body leaves on the performer's side of it, by this many times its depth. */
const DEEP = 0.01;
const LEAN = 6;
/** How far from the performer's body a side of it is looked for. */
const SIGHT = 0.5;

interface Obstacle {
  region: Region;
  solid: Solid;
  from: number;
  weight: number;
}

const [other, normal, lean, apart, middle] = Array.from({ length: 5 }, () => new Vector3());

export function keepOutOfBody({ body }: Stretch, original?: Original): Demand {
  const { size } = body;
  const margin = MARGIN * size;
  const obstacles = REGIONS.flatMap((region) => {
    const [from, weight] = [KEPT_OUT_FROM[region] ?? 0, region === 'skirt' ? SKIRT_WEIGHT : FIRM];
    return body.regions[region].map((solid): Obstacle => ({ region, solid, from, weight }));
  });
  const arms = body.arms.map(({ probes }) => new PlacedProbes(probes));
  const groups = arms.flatMap((arm, side) => arm.groups.map((group) => ({ ...group, side })));

  const keepOut = (
    goals: Goals,
    posed: Frame,
    index: number,
    isOpening: boolean,
    obstacle: Obstacle,
    side: number,
    i: number,
  ): void => {
    const { region, solid } = obstacle;
    const { bone, radius, along } = arms[side].probes[i];
    if (along < obstacle.from) return;
    const centre = arms[side].centres[i];
    let gap = distanceTo(normal, solid, posed, centre, radius + margin) - radius;
    if (gap === Infinity) return;
    let wanted = CLEARANCE * size;
    const leans = isOpening && gap < wanted - DEEP * size;
    if (original && (leans || original.likeness > 0)) {
      const there = gapThere(original, original.twins[side][i], region, index);
      wanted += original.likeness * Math.min(0, there - wanted) - original.slack;
      if (leans && gap < wanted) {
        lean.multiplyScalar(LEAN * (wanted - gap));
        gap = distanceToward(normal, solid, posed, centre, lean) - radius;
      }
    }
    goals.move(bone, centre, normal).atLeast(wanted - gap, obstacle.weight);
  };

  return (goals, posed, index, isOpening) => {
    for (const arm of arms) arm.place(posed);
    for (const obstacle of obstacles) {
      const { solid } = obstacle;
      toWorld(middle.copy(solid.bounds.center), posed, solid.bone);
      for (const { side, bounds, members } of groups) {
        const reach = bounds.radius + margin;
        if (middle.distanceToSquared(bounds.center) > (reach + solid.bounds.radius) ** 2) continue;
        if (!isNear(solid, posed, bounds.center, reach)) continue;
        for (const i of members) keepOut(goals, posed, index, isOpening, obstacle, side, i);
      }
    }
  };
}

/** The gap that the performer has at a probe, at the character's size. It sets `lean`. */
function gapThere(
  original: Original,
  twin: Probe | undefined,
  region: Region,
  index: number,
): number {
  const { body, frames, scale } = original;
  lean.set(0, 0, 0);
  if (!twin) return Infinity;
  const solids = body.regions[body.regions[region].length > 0 ? region : 'trunk'];
  toWorld(other.copy(twin.centre), frames[index], twin.bone);
  return (
    (distanceToAny(lean, solids, frames[index], other, SIGHT * body.size) - twin.radius) * scale
  );
}

/** Two hands may hold each other, so only an arm is kept out of the other arm or hand. */
export function keepArmsApart({ body }: Stretch, original?: Original): Demand {
  const [left, right] = body.arms.map(({ probes }) => new PlacedProbes(probes));
  const margin = MARGIN * body.size;
  const pairs = left.groups
    .flatMap((a) => right.groups.map((b) => [a, b]))
    .filter(([a, b]) => !a.isHand || !b.isHand);

  /** The gap between two of the performer's probes, as far as it is copied. It sets `lean`. */
  const gapBetween = (i: number, j: number, index: number): number => {
    const [a, b] = [original?.twins[0][i], original?.twins[1][j]];
    lean.set(0, 0, 0);
    if (!original || !a || !b) return Infinity;
    const frame = original.frames[index];
    toWorld(lean.copy(a.centre), frame, a.bone).sub(toWorld(other.copy(b.centre), frame, b.bone));
    const gap = lean.length() - a.radius - b.radius;
    lean.normalize();
    return lerp(0.4, 1, original.likeness) * gap * original.scale - original.slack;
  };

  return (goals, posed, index, isOpening) => {
    left.place(posed);
    right.place(posed);
    for (const [ours, theirs] of pairs) {
      if (ours.bounds.distanceToPoint(theirs.bounds.center) > theirs.bounds.radius + margin)
        continue;
      for (const i of ours.members) {
        for (const j of theirs.members) {
          const [a, b] = [left.probes[i], right.probes[j]];
          const radii = a.radius + b.radius;
          const distance = apart.subVectors(left.centres[i], right.centres[j]).length();
          if (distance > (1 - GIVE) * radii + margin) continue;
          const wanted = radii + Math.min(-GIVE * radii, gapBetween(i, j, index));
          const depth = isOpening ? Math.max(0, wanted - distance) : 0;
          normal
            .copy(apart)
            .addScaledVector(lean, LEAN * depth)
            .normalize();
          goals.move(a.bone, left.centres[i], normal).move(b.bone, right.centres[j], normal, -1);
          goals.atLeast(wanted - apart.dot(normal), FIRM / 3);
        }
      }
    }
  };
}
