import type { BodyShape } from '../../rig/body-shape';
import type { Rig } from '../../rig/rig';
import type { SkinnedMesh } from '../../rig/skinned-mesh';
import type { Thickness } from '../../rig/thickness';
import { isWholeBody } from '../humanoid/find-roles';
import { assembleShape } from './assemble';
import { fittedParts } from './fit';
import { withPalms } from './palm';
import { isArm, isTrunk } from './part';
import { poseMesh } from './posed-mesh';
import { fitSoles } from './soles';
import { standardParts, standardShape } from './standard';
import { tPosed } from './t-posed';
import { thickened } from './thicken';

/** Whether a rig is a whole humanoid skeleton, and so has a shape. */
export function hasBody(rig: Rig): boolean {
  return rig.kind === 'skeleton' && isWholeBody(rig.roles);
}

/** A humanoid's shape from its mesh, or a standard one if no body is skinned to it. */
export function fitShape(rig: Rig, mesh: SkinnedMesh, thickness: Thickness = {}): BodyShape {
  const body = tPosed(rig);
  const posed = poseMesh(rig, body, mesh);
  const parts = fittedParts(body, posed);
  const roles = parts.map(({ role }) => role);
  if (!roles.some(isTrunk) || !roles.some(isArm)) return standardShape(rig, thickness);
  // Palms and soles are wanted even where the mesh leaves them to the bone above.
  const lacking = standardParts(body).filter(
    ({ role }) => /(Hand|Foot)$/.test(role) && !roles.includes(role),
  );
  const whole = thickened(withPalms(body, [...parts, ...lacking], posed), thickness);
  return { ...assembleShape(body, whole), soles: fitSoles(rig, body, mesh) };
}

/** A shape that is measured when any of it is first read. */
export function deferredShape(measure: () => BodyShape): BodyShape {
  let shape: BodyShape | undefined;
  const measured = (): BodyShape => (shape ??= measure());
  return {
    get parts() {
      return measured().parts;
    },
    get palms() {
      return measured().palms;
    },
    get soles() {
      return measured().soles;
    },
    get isStandard() {
      return measured().isStandard;
    },
  } satisfies Record<keyof BodyShape, unknown>;
}
