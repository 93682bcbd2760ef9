import { Box3, Vector3 } from 'three';
import { clamp, smoothstep } from '../../rig/math';
import { type Body, FORWARD, LEFT, UP } from './body';
import type { Probe } from './probes';
import type { Solid } from './solid';
import type { Stretch } from './spacetime';

/** The same frames on the body that they were made for. */
export interface Original extends Stretch, Comparison {}

export interface Comparison {
  /** The character's size over the performer's. */
  scale: number;
  /** 1 if they are built alike, so that an overlap in the original is the animator's own. */
  likeness: number;
  /** The metres by which a goal may be missed on a body that is alike, to leave its motion alone. */
  slack: number;
  /** What the motion's file says of the performer. The rest is that of a standard body. */
  known: 'mesh' | 'skeleton' | 'nothing';
  /** For each probe of each of the character's arms, the performer's at the same place. */
  twins: (Probe | undefined)[][];
}

/** Builds whose measures all differ by less than the first are alike, and by the second unlike. */
const ALIKE = [0.025, 0.05] as const;

const SLACK = 0.018;

export function compare(performer: Body, character: Body, known: Comparison['known']): Comparison {
  const [from, to] = [measuresOf(performer), measuresOf(character)];
  const unlike = Math.max(...from.map((metres, i) => Math.abs(metres - to[i])));
  const twins = character.arms.map(({ probes }, side) =>
    probes.map(({ along, finger }) => {
      const apart = (other: Probe): number =>
        Math.abs(other.along - along) + 0.1 * Math.abs(other.finger - finger);
      return performer.arms[side].probes.toSorted((a, b) => apart(a) - apart(b)).at(0);
    }),
  );
  const likeness = known === 'mesh' ? nearness(unlike, ALIKE) : 0;
  const slack = likeness * SLACK * character.size;
  return { scale: character.size / performer.size, likeness, slack, known, twins };
}

/** Eases from 1 at the first of two bounds to 0 at the second. */
export function nearness(value: number, [near, far]: readonly [number, number]): number {
  return smoothstep(clamp((far - value) / (far - near), 0, 1));
}

/** The lengths and girths that make a build, at a grown person's size. */
function measuresOf(body: Body): number[] {
  const { regions, arms, legs, size } = body;
  const girths = [regions.trunk, regions.head, regions.leftThigh, regions.skirt].flatMap(
    (solids) => {
      const sizes = solids.map((solid) => sizeOf(body, solid));
      return [
        Math.max(0, ...sizes.map(({ x }) => x / 2)),
        Math.max(0, ...sizes.map(({ z }) => z / 2)),
      ];
    },
  );
  const lengths = [arms[0].metres, arms[0].handMetres, legs[0].metres / 2, body.shoulderMetres / 2];
  return [...girths, ...lengths].map((metres) => metres / size);
}

function sizeOf(body: Body, { bone, corners }: Solid): Vector3 {
  const [x, y, z] = [LEFT, UP, FORWARD].map((direction) => body.axisOf(bone, direction));
  const box = new Box3();
  const corner = new Vector3();
  for (let o = 0; o < corners.length; o += 3) {
    corner.fromArray(corners, o);
    box.expandByPoint(corner.set(corner.dot(x), corner.dot(y), corner.dot(z)));
  }
  return box.getSize(corner);
}
