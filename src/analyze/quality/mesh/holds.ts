import type { Vector3 } from 'three';
import { isRole, type Role } from '../../../rig/roles';
import { worldPosition } from '../../../rig/world';
import type { PoseAt } from '../../../steps/step';
import type { Part } from '../parts';
import { RATE, runsOf } from '../recording';
import type { ExpectedTouches } from './expected';
import type { MeshInspector } from './inspector';
import { gapOf } from './lost-contacts';
import { HANDS, shoulderAxes, type Touch } from './touches';

/** Where the joint of a hand or foot must be held for it to make a touch, from `start` to `end`. */
export interface Hold {
  start: number;
  end: number;
  /** The place is in the character's world space, as it is posed at `time`. */
  time: number;
  place: Vector3;
  /** The joint that it should move with. None on the floor. */
  carrier?: Role;
}

/** One hold for each time that a hand or foot should make a touch between `start` and `end`, as in clapping. */
export function holdsFor(
  inspector: MeshInspector,
  poseAt: PoseAt,
  expected: ExpectedTouches,
  { part, other, crossed, start, end }: Touch & { crossed?: true; start: number; end: number },
): Hold[] {
  const { rig, posed, world, size } = inspector;
  const joint = (role: Role): Vector3 => worldPosition(world, rig.roles[role] ?? 0);
  const first = Math.round(start * RATE);
  const frames = Array.from({ length: Math.round(end * RATE) - first + 1 }, (_, i) =>
    expected.at((first + i) / RATE),
  );
  const isDue = (i: number): boolean =>
    crossed
      ? frames[i].hands?.keepSides === true
      : frames[i].touches.some((touch) => touch.part === part && touch.other === other);
  return runsOf(frames.length, isDue).map(([from, to]): Hold => {
    const middle = (from + to) >> 1;
    const [start, time, end] = [from, middle, to].map((i) => (first + i) / RATE);
    inspector.show(poseAt, time);
    const place = joint(isRole(part) ? part : 'hips');
    const { hands } = frames[middle];
    if (other === 'floor')
      return { start, end, time, place: place.setY(place.y - posed.lowest(part)) };
    if (other === HANDS.other && hands) {
      // The source shows how the two sit together, which the nearest points of each do not.
      place.copy(hands.wrists).multiplyScalar(size).applyQuaternion(shoulderAxes(rig, world));
      return { start, end, time, place: place.add(joint('rightHand')), carrier: 'rightHand' };
    }
    const gap = gapOf(posed, { part, other });
    if (gap) place.add(gap.point).sub(gap.from);
    return { start, end, time, place, carrier: CARRIERS[other]?.find((role) => role in rig.roles) };
  });
}

const CARRIERS: Partial<Record<Part, Role[]>> = {
  head: ['head'],
  chest: ['chest', 'spine', 'hips'],
  hips: ['hips'],
  leftThigh: ['leftUpperLeg'],
  rightThigh: ['rightUpperLeg'],
};
