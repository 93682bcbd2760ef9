import { FINGERS, ROLES, type Role, type SidedPart } from '../../../rig/roles';

/** A point on the bone map's body diagram. The body faces the viewer, and x is 0 at its middle. */

export type DiagramPoint = readonly [x: number, y: number];

export const DIAGRAM = { width: 280, height: 232 };

/** The knuckle, the middle joint, the last joint and the tip of each finger of the large left hand. */
export const FINGER_LINES: readonly (readonly DiagramPoint[])[] = [
  fan([80, 203], [-9.5, -10.5]),
  fan([81, 172], [-3, -14.5]),
  fan([95, 168], [0, -15.5]),
  fan([109, 171], [2.5, -14.5]),
  fan([122, 178], [4, -13]),
];

function fan([x, y]: DiagramPoint, [dx, dy]: DiagramPoint): DiagramPoint[] {
  return [0, 1, 2, 2.6].map((step) => [x + step * dx, y + step * dy]);
}

/** The trunk and the left side. */
export const PLACES = {
  hips: [0, 120],
  spine: [0, 103],
  chest: [0, 86],
  upperChest: [0, 69],
  neck: [0, 53],
  jaw: [0, 37],
  head: [0, 12],
  Eye: [8, 24],
  Shoulder: [14, 61],
  UpperArm: [30, 64],
  LowerArm: [64, 71],
  Hand: [97, 78],
  UpperLeg: [14, 130],
  LowerLeg: [16, 170],
  Foot: [17, 208],
  Toes: [26, 221],
  ...Object.fromEntries(
    FINGERS.flatMap((joints, finger) => joints.map((part, i) => [part, FINGER_LINES[finger][i]])),
  ),
} as Record<string, DiagramPoint>;

export function jointPosition(role: Role): DiagramPoint {
  const [x, y] = PLACES[role.replace(/^(left|right)/, '') as SidedPart];
  return [role.startsWith('right') ? -x : x, y];
}

/** The joint that an arrow key leads to from `role`, if there is one that way. */
export function neighbour(role: Role, [dx, dy]: DiagramPoint): Role | undefined {
  const [x, y] = jointPosition(role);
  const costs = ROLES.map((other) => {
    const [ox, oy] = jointPosition(other);
    const ahead = (ox - x) * dx + (oy - y) * dy;
    const aside = Math.abs((ox - x) * dy - (oy - y) * dx);
    return ahead > 0 && 2 * ahead >= aside ? ahead + 1.5 * aside : Infinity;
  });
  const least = Math.min(...costs);
  return least < Infinity ? ROLES[costs.indexOf(least)] : undefined;
}
