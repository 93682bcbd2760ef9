import type { BodyShape } from '../../rig/body-shape';
import type { Rig } from '../../rig/rig';
import type { SkinnedMesh } from '../../rig/skinned-mesh';
import { isWholeBody } from '../humanoid/find-roles';
import { assembleShape, isTrunk } from './assemble';
import { fittedParts } from './fit';
import { standardShape } from './standard';
import { tPosed } from './t-posed';

/** Whether a rig is a whole humanoid skeleton, and so has a shape. */
export function hasBody(rig: Rig): boolean {
  return rig.kind === 'skeleton' && isWholeBody(rig.roles);
}

/** A humanoid's shape from its mesh, or a standard one if no body is skinned to it. */
export function fitShape(rig: Rig, mesh: SkinnedMesh): BodyShape {
  const body = tPosed(rig);
  const parts = fittedParts(rig, body, mesh);
  return parts.some(({ role }) => isTrunk(role)) ? assembleShape(body, parts) : standardShape(rig);
}
