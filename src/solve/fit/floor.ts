import { Vector3 } from 'three';
import { isWithinRole } from '../../rig/roles';
import { type Body, DOWN, FORWARD, LEFT, UP } from './body';
import { type Frame, positionOf, toWorld } from './frame';
import type { Goals } from './goals';
import { nearness, type Original } from './original';
import { type Probe, WRIST } from './probes';
import { furthestCorner, type Solid } from './solid';
import { type Demand, FIRM, type Stretch } from './spacetime';

/** Keeps a body above the floor, and on it with the parts that the performer rests on. */

/** A part rests on the floor at the first height, and is clear of it at the second. */
const RESTING = [0.02, 0.06] as const;
const STANDING = [0.012, 0.035] as const;
/** A contact is kept to within this, and what is this near the floor has a goal. */
const TOLERANCE = 0.004;
const MARGIN = 0.1;
/** A performer who is this far under the floor swims or climbs, and has no floor there. */
const SUBMERGED = [0.14, 0.3] as const;
/** The weights of the floor itself, of keeping a contact, and of a foot's place on the ground. */
const FLOOR = 5 * FIRM;
const CONTACT = 100;
const FOOTING = 100;
/** A shin is near the floor whenever its foot is, so it rests there only with its knee this low. */
const KNEELING = 0.1;

/** A trunk that is lower than this sits or lies, and its feet take no steps. */
const SITTING = 0.2;
const TRUNK = 1;

/** Parts that rest on the floor as one. Every body has the same list of them. */
interface Support {
  kind: 'body' | 'leg' | 'foot' | 'arm';
  side: number;
  parts: readonly (Solid | Probe)[];
}

/** The floor as one frame of the original has it, at the character's size. */
export interface FloorFrame {
  /** For each support: how low it may be, how high, and how much it is held to that. */
  supports: { least: number; most: number; weight: number }[];
}

function supportsOf({ solids, legs, arms, bones }: Body): Support[] {
  const within = (bone: number): Solid[] =>
    solids.filter(({ role }) => isWithinRole(role, bones[bone].role));
  const head = solids.filter(({ role }) => isWithinRole(role, 'head'));
  const limbs = legs.flatMap(({ upper, end }, side): Support[] => [
    { kind: 'leg', side, parts: within(upper).filter((solid) => !within(end).includes(solid)) },
    { kind: 'foot', side, parts: within(end) },
    { kind: 'arm', side, parts: arms[side].probes.filter(({ along }) => along < WRIST - 0.5) },
    { kind: 'arm', side, parts: arms[side].probes.filter(({ along }) => along >= WRIST - 0.5) },
  ]);
  const others = [...head, ...limbs.flatMap(({ parts }) => parts)];
  const trunk = solids.filter((solid) => !others.includes(solid));
  return [
    { kind: 'body', side: 0, parts: head },
    { kind: 'body', side: 0, parts: trunk },
    ...limbs,
  ];
}

const [point, lowest, direction] = [new Vector3(), new Vector3(), new Vector3()];

/** Sets `point` to the bottom of a part. Above `ceiling`, it may be only a bound on that. */
function bottomOf(part: Solid | Probe, frame: Frame, ceiling: number): Vector3 {
  if (!('bounds' in part))
    return toWorld(point.copy(part.centre), frame, part.bone).addScaledVector(DOWN, part.radius);
  toWorld(point.copy(part.bounds.center), frame, part.bone).y -= part.bounds.radius;
  return point.y < ceiling ? furthestCorner(point, part, frame, DOWN) : point;
}

export function floorFrames(stretch: Stretch, original: Original): FloorFrame[] {
  const { body, frames, scale, likeness, slack } = original;
  const supports = supportsOf(body);
  return frames.map((frame) => {
    const heights = supports.map(({ parts }) =>
      Math.min(...parts.map((part) => bottomOf(part, frame, RESTING[1] * body.size).y)),
    );
    const stands = heights[TRUNK] > SITTING * body.size;
    const deepest = Math.min(0, ...heights);
    const solid = nearness(-deepest / body.size, SUBMERGED);
    return {
      supports: supports.map(({ kind, side }, i) => {
        const knee = positionOf(point, frame, body.legs[side].lower).y - KNEELING * body.size;
        const height = kind === 'leg' ? Math.max(heights[i], knee) : heights[i];
        return {
          least: scale * Math.min(likeness * heights[i], 2 * (1 - solid) * deepest) - slack,
          most: scale * Math.max(0, height) + TOLERANCE * stretch.body.size + slack,
          weight:
            (solid *
              nearness(height / body.size, kind === 'foot' && stands ? STANDING : RESTING)) **
            3,
        };
      }),
    };
  });
}

/** For a motion with no original, a floor that holds nothing down. It lets go of sunken hips. */
export function bareFloor({ body, frames }: Stretch): FloorFrame[] {
  const { length } = supportsOf(body);
  return frames.map((frame) => {
    const hips = positionOf(point, frame, body.legs[0].upper).y / body.size;
    const least = -body.size * (TOLERANCE + 3 * nearness(hips, [-0.2, 0]));
    return { supports: Array(length).fill({ least, most: 0, weight: 0 }) };
  });
}

/** Whether the head or the trunk ever comes near the floor. */
export function liesLow({ body, frames }: Stretch): boolean {
  const parts = supportsOf(body).flatMap((support) =>
    support.kind === 'body' ? support.parts : [],
  );
  const margin = MARGIN * body.size;
  return frames.some((frame) => parts.some((part) => bottomOf(part, frame, margin).y < margin));
}

/** The floor's goals for the arms, or for the rest of the body. */
export function keepOnFloor(
  stretch: Stretch,
  floor: readonly FloorFrame[],
  parts: 'arms' | 'body',
): Demand {
  const { body } = stretch;
  const supports = supportsOf(body);
  const margin = MARGIN * body.size;
  return (goals, posed, index) => {
    for (const [i, { kind, side, parts: own }] of supports.entries()) {
      if ((kind === 'arm') !== (parts === 'arms')) continue;
      const { least, most, weight } = floor[index].supports[i];
      let bone = -1;
      for (const part of own) {
        const { y } = bottomOf(part, posed, weight > 0 ? Infinity : margin);
        if (bone < 0 || y < lowest.y) {
          bone = part.bone;
          lowest.copy(point);
        }
        if (y > margin) continue;
        goals.move(part.bone, point, UP).atLeast(least - y, FLOOR);
        if ('bounds' in part && y < margin / 2) keepRimUp(goals, part, posed, least);
      }
      if (bone < 0) continue;
      if (weight > 0) goals.move(bone, lowest, DOWN).closer(lowest.y - most, CONTACT * weight);
      if (kind === 'foot') keepFooting(goals, stretch, posed, index, side, lowest.y);
    }
  };
}

/** Straight down, leaning to each side. */
const RIM = [LEFT, FORWARD].flatMap((axis) =>
  [-0.6, 0.6].map((lean) => DOWN.clone().addScaledVector(axis, lean)),
);

/** A part that is kept up by one corner would rock onto another, so those around it have goals too. */
function keepRimUp(goals: Goals, solid: Solid, posed: Frame, least: number): void {
  for (const way of RIM) {
    furthestCorner(point, solid, posed, way);
    goals.move(solid.bone, point, UP).atLeast(least - point.y, FLOOR / 2);
  }
}

/** A foot near the floor stays over its spot, so that a change in the leg does not make it slide. */
function keepFooting(
  goals: Goals,
  { body, frames }: Stretch,
  posed: Frame,
  index: number,
  side: number,
  height: number,
): void {
  const { end } = body.legs[side];
  const weight = FOOTING * nearness(height / body.size, [RESTING[1], 3 * RESTING[1]]);
  positionOf(direction, frames[index], end).sub(positionOf(point, posed, end));
  for (const axis of [LEFT, FORWARD]) goals.move(end, point, axis).by(direction.dot(axis), weight);
}
