import { MathUtils, Vector3 } from 'three';
import { isRole, type Role } from '../../src/rig/roles';
import { VIEWS, type ViewName } from '../../src/stage/framing';

/** Where a cell is seen from, and the bone that it is a close-up of, if any. */
export interface View {
  role?: Role;
  /** A named view, or degrees from the front towards the character's left. */
  angle: ViewName | number;
}

function isViewName(name: string): name is ViewName {
  return Object.hasOwn(VIEWS, name);
}

/** Reads `side`, `135`, `head` or `leftHand:top`. */
export function parseView(written: string): View {
  const view: View = { angle: 'front' };
  for (const part of written.split(':')) {
    if (isRole(part)) view.role = part;
    else if (isViewName(part)) view.angle = part;
    else if (Number.isFinite(Number(part))) view.angle = Number(part);
    else throw new Error(`"${part}" is not a view, an angle or a humanoid role.`);
  }
  return view;
}

export function directionOf(angle: View['angle']): Vector3 {
  if (typeof angle === 'string') return VIEWS[angle].clone();
  return new Vector3().setFromSphericalCoords(1, MathUtils.degToRad(85), MathUtils.degToRad(angle));
}
