import { Sphere, Vector3 } from 'three';
import type { BodyPart } from '../../rig/body-shape';
import { FINGERS, isWithinRole, type Role } from '../../rig/roles';
import { type Frame, toWorld } from './frame';

/** A sphere of an arm's flesh. */
export interface Probe {
  bone: number;
  centre: Vector3;
  radius: number;
  /** 0 at the shoulder, 1 at the elbow, 2 at the wrist and 3 at the fingertips. */
  along: number;
  /** From the thumb's 0, or -1. */
  finger: number;
}

export const WRIST = 2;
/** An upper arm lies against the trunk up to here, however it is held. */
const ARMPIT = 0.7;
const [MIDDLE, RING] = [2, 3];

export function fingerOf(role: Role): number {
  return FINGERS.findIndex((joints) => joints.some((joint) => role.endsWith(joint)));
}

/** The spheres that outline an arm, and the length of its hand. `span` measures between joints. */
export function probesOf(
  parts: readonly BodyPart[],
  [upper, lower, wrist]: readonly Role[],
  span: (from: Role, to: Role) => number,
  boneOf: (role: Role) => number,
): { probes: Probe[]; handMetres: number } {
  const all = parts
    .filter(({ role }) => isWithinRole(role, upper))
    .flatMap(({ role, spheres }) =>
      Array.from({ length: spheres.length / 4 }, (_, i) => {
        const centre = new Vector3().fromArray(spheres, 4 * i);
        const share = (next: Role): number => Math.min(centre.length() / span(role, next), 0.99);
        const past = WRIST + span(wrist, role) + centre.length();
        const along = role === upper ? share(lower) : role === lower ? 1 + share(wrist) : past;
        return { role, centre, radius: spheres[4 * i + 3], along, finger: fingerOf(role) };
      }),
    );
  const handMetres = Math.max(0, ...all.map(({ along }) => along - WRIST));
  const hasLittle = all.some(({ finger }) => finger > RING);
  // The tips and one knuckle outline a hand, open or closed. A ring finger lies between the others.
  const probes = all
    .filter(({ role, along, finger }) => {
      const isTip = !all.some((other) => other.finger === finger && other.along > along);
      const isKnuckle = finger === MIDDLE && role.endsWith('Intermediate');
      return finger < 0 ? along > ARMPIT : (finger !== RING || !hasLittle) && (isTip || isKnuckle);
    })
    .map(({ role, centre, radius, along, finger }): Probe => {
      const scaled = along > WRIST ? WRIST + (along - WRIST) / handMetres : along;
      return { bone: boneOf(role), centre, radius, along: scaled, finger };
    });
  return { probes, handMetres };
}

/** Some of an arm's probes, by index, with a sphere around them all. */
export interface ProbeGroup {
  members: number[];
  bounds: Sphere;
  isHand: boolean;
}

/** Where an arm's probes are on a frame. */
export class PlacedProbes {
  readonly centres: Vector3[];
  /** The elbow, the rest of the forearm, and the hand. None is empty. */
  readonly groups: ProbeGroup[];

  constructor(readonly probes: readonly Probe[]) {
    this.centres = probes.map(() => new Vector3());
    const groupOf = ({ along }: Probe): number => (along >= WRIST ? 2 : along > 1.4 ? 1 : 0);
    this.groups = [0, 1, 2]
      .map((group) => ({
        members: [...probes.keys()].filter((i) => groupOf(probes[i]) === group),
        bounds: new Sphere(),
        isHand: group === 2,
      }))
      .filter(({ members }) => members.length > 0);
  }

  place(frame: Frame): void {
    const { probes, centres } = this;
    for (const { members, bounds } of this.groups) {
      const { center } = bounds;
      center.set(0, 0, 0);
      for (const i of members)
        center.add(toWorld(centres[i].copy(probes[i].centre), frame, probes[i].bone));
      center.divideScalar(members.length);
      bounds.radius = 0;
      for (const i of members) {
        bounds.radius = Math.max(bounds.radius, center.distanceTo(centres[i]) + probes[i].radius);
      }
    }
  }
}
