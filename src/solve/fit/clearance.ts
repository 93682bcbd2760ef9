import { Vector3 } from 'three';
import { type Probe, REGIONS, type Region, WRIST } from './body';
import { type Frame, toWorld } from './frame';
import type { Goals } from './goals';
import type { Original } from './original';
import { distanceTo, distanceToAny } from './solid';
import { type Demand, FIRM, OPENING_ROUNDS, type Stretch } from './spacetime';

/** Keeps the arms out of the body and out of each other. */

/** What is this near has a goal, so that one step cannot take it in. */
const MARGIN = 0.04;
/** The gap that is kept from the skin. */
const CLEARANCE = 0.002;
/** Flesh gives: the share of its radius by which an elbow, and one arm in the other, may sink in. */
const GIVE = 0.3;
/** Cloth gives too. */
const SKIRT_WEIGHT = FIRM / 6;
/** An arm this deep in the body leaves on the performer's side of it, by this many times its depth. */
const DEEP = 0.005;
const LEAN = 6;
/** How far from the performer's body a side of it is looked for. */
const SIGHT = 0.5;

const [centre, other, normal, lean, back] = Array.from({ length: 5 }, () => new Vector3());

export function keepOutOfBody(stretch: Stretch, original?: Original): Demand {
  const { arms, regions, size } = stretch.body;

  /** The gap that the performer has at a probe, at the character's size. It sets `lean`. */
  const gapThere = (twin: Probe | undefined, region: Region, index: number): number => {
    lean.set(0, 0, 0);
    if (!original || !twin) return Infinity;
    const { body, frames, scale } = original;
    const solids = body.regions[body.regions[region].length > 0 ? region : 'trunk'];
    toWorld(other.copy(twin.centre), frames[index], twin.bone);
    const distance = distanceToAny(lean, solids, frames[index], other, SIGHT * body.size);
    return (distance - twin.radius) * scale;
  };

  return (goals, posed, index, round) => {
    const likeness = original?.likeness ?? 0;
    for (const [side, { probes }] of arms.entries()) {
      for (const [i, { bone, centre: own, radius, along }] of probes.entries()) {
        toWorld(centre.copy(own), posed, bone);
        const usual = along < 1.2 ? -GIVE * radius : CLEARANCE * size;
        const reach = radius + MARGIN * size;
        for (const region of REGIONS) {
          if (region === 'skirt' && along < WRIST - 0.3) continue;
          for (const solid of regions[region]) {
            let gap = distanceTo(normal, solid, posed, centre, reach) - radius;
            if (gap === Infinity) continue;
            const leans = round < OPENING_ROUNDS && gap < usual - DEEP * size;
            const there =
              leans || likeness > 0 ? gapThere(original?.twins[side][i], region, index) : Infinity;
            const wanted = usual + likeness * Math.min(0, there - usual);
            if (leans && gap < wanted) {
              lean.multiplyScalar(LEAN * (wanted - gap));
              gap = distanceTo(normal, solid, posed, centre, reach, lean) - radius;
            }
            goals
              .move(bone, centre, normal)
              .atLeast(wanted - gap, region === 'skirt' ? SKIRT_WEIGHT : FIRM);
          }
        }
      }
    }
  };
}

/** Two hands may hold each other, so only an arm is kept out of the other arm or hand. */
export function keepArmsApart({ body }: Stretch, original?: Original): Demand {
  const [left, right] = body.arms.map(({ probes }) => probes);
  const places = right.map(() => new Vector3());

  /** Writes the way from one of the performer's probes to the other, and returns their gap. */
  const gapThere = (out: Vector3, i: number, j: number, index: number): number => {
    const [a, b] = [original?.twins[0][i], original?.twins[1][j]];
    if (!original || !a || !b) return out.set(0, 0, 0).x;
    const frame = original.frames[index];
    toWorld(out.copy(a.centre), frame, a.bone).sub(toWorld(other.copy(b.centre), frame, b.bone));
    const gap = out.length() - a.radius - b.radius;
    out.normalize();
    return gap * original.scale;
  };

  return (goals: Goals, posed: Frame, index: number, round: number) => {
    for (const [j, { bone, centre: own }] of right.entries())
      toWorld(places[j].copy(own), posed, bone);
    for (const [i, a] of left.entries()) {
      toWorld(centre.copy(a.centre), posed, a.bone);
      for (const [j, b] of right.entries()) {
        const radii = a.radius + b.radius;
        if (a.along >= WRIST && b.along >= WRIST) continue;
        if (centre.distanceToSquared(places[j]) > (radii + MARGIN * body.size) ** 2) continue;
        const wanted = Math.min(-GIVE * radii, gapThere(lean, i, j, index));
        const apart = back.subVectors(centre, places[j]);
        const depth = Math.max(0, wanted + radii - apart.length());
        normal
          .copy(apart)
          .addScaledVector(lean, round < OPENING_ROUNDS ? LEAN * depth : 0)
          .normalize();
        const short = wanted + radii - apart.dot(normal);
        goals.move(a.bone, centre, normal).move(b.bone, places[j], back.copy(normal).negate());
        goals.atLeast(short, FIRM / 3);
      }
    }
  };
}
