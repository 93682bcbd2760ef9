import { Vector3 } from 'three';
import { lerp } from '../../rig/math';
import { REGIONS, type Region } from './body';
import { toWorld } from './frame';
import { nearness, type Original } from './original';
import { PlacedProbes, type Probe, WRIST } from './probes';
import { distanceTo, distanceToAny, distanceToward, isNear } from './solid';
import { type Demand, FIRM, type Stretch } from './spacetime';

/** Keeps the arms out of the body and out of each other. */

/** What is this near has a goal, so that one step cannot take it in. */
const MARGIN = 0.03;
/** The gap that is kept from the skin. */
const CLEARANCE = 0.002;
/** Flesh gives: the share of its radius by which an elbow, and one arm in the other, may sink in. */
const GIVE = 0.3;
const ELBOW = [0.8, 1.2] as const;
/** Cloth gives too. */
const SKIRT_WEIGHT = FIRM / 6;
/** An arm this deep in the body leaves on the performer's side of it, by this many times its depth. */
const DEEP = 0.01;
const LEAN = 6;
/** How far from the performer's body a side of it is looked for. */
const SIGHT = 0.5;

const [other, normal, lean, apart] = Array.from({ length: 4 }, () => new Vector3());

export function keepOutOfBody({ body }: Stretch, original?: Original): Demand {
  const { size } = body;
  const margin = MARGIN * size;
  const likeness = original?.likeness ?? 0;
  const obstacles = REGIONS.flatMap((region) =>
    body.regions[region].map((solid) => ({ region, solid })),
  );
  const arms = body.arms.map(({ probes }) => new PlacedProbes(probes));

  /** The gap that the performer has at a probe, at the character's size. It sets `lean`. */
  const gapThere = (twin: Probe | undefined, region: Region, index: number): number => {
    lean.set(0, 0, 0);
    if (!original || !twin) return Infinity;
    const { body: performer, frames, scale } = original;
    const solids = performer.regions[performer.regions[region].length > 0 ? region : 'trunk'];
    toWorld(other.copy(twin.centre), frames[index], twin.bone);
    const distance = distanceToAny(lean, solids, frames[index], other, SIGHT * performer.size);
    return (distance - twin.radius) * scale;
  };

  return (goals, posed, index, isOpening) => {
    for (const [side, arm] of arms.entries()) {
      arm.place(posed);
      for (const { region, solid } of obstacles) {
        for (const { bounds, members } of arm.groups) {
          if (!isNear(solid, posed, bounds.center, bounds.radius + margin)) continue;
          for (const i of members) {
            const { bone, radius, along } = arm.probes[i];
            if (region === 'skirt' && along < WRIST - 0.3) continue;
            const centre = arm.centres[i];
            let gap = distanceTo(normal, solid, posed, centre, radius + margin) - radius;
            if (gap === Infinity) continue;
            let wanted = CLEARANCE * size - GIVE * radius * nearness(along, ELBOW);
            const leans = isOpening && gap < wanted - DEEP * size;
            if (leans || likeness > 0) {
              const there = gapThere(original?.twins[side][i], region, index);
              wanted += likeness * Math.min(0, there - wanted) - (original?.slack ?? 0);
            }
            if (leans && gap < wanted) {
              gap =
                distanceToward(
                  normal,
                  solid,
                  posed,
                  centre,
                  lean.multiplyScalar(LEAN * (wanted - gap)),
                ) - radius;
            }
            const weight = region === 'skirt' ? SKIRT_WEIGHT : FIRM;
            goals.move(bone, centre, normal).atLeast(wanted - gap, weight);
          }
        }
      }
    }
  };
}

/** Two hands may hold each other, so only an arm is kept out of the other arm or hand. */
export function keepArmsApart({ body }: Stretch, original?: Original): Demand {
  const [left, right] = body.arms.map(({ probes }) => new PlacedProbes(probes));
  const margin = MARGIN * body.size;
  const pairs = left.groups
    .flatMap((a) => right.groups.map((b) => [a, b]))
    .filter(([a, b]) => !a.isHand || !b.isHand);

  /** The gap between two of the performer's probes, as far as it is copied. It sets `lean`. */
  const gapThere = (i: number, j: number, index: number): number => {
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
          const wanted = radii + Math.min(-GIVE * radii, gapThere(i, j, index));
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
