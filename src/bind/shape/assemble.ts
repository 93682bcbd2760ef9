import { Matrix4, Vector3 } from 'three';
import type { BodyPart, BodyShape } from '../../rig/body-shape';
import { isWithinRole, type Role, SIDES } from '../../rig/roles';
import { sideOfRole } from '../humanoid/body';
import { presentParent } from '../humanoid/tree';
import { depthIn, type Hull, type HullFace } from './hull';
import { findPalm } from './palm';
import { fillWithSpheres } from './spheres';
import type { PosedJoint, TPosed } from './t-posed';

/** A part of the body where it is in the T-pose. */
export interface PosedPart {
  role: Role;
  hull: Hull;
  isSkirt?: boolean;
}

/** A face is against a neighbour if this many leg lengths beyond it is inside that neighbour. */
const CAP_REACH = 0.015;

export function isArm(role: Role): boolean {
  return SIDES.some((side) => isWithinRole(role, `${side}UpperArm`));
}

export function isTrunk(role: Role): boolean {
  return !sideOfRole(role) || role.endsWith('Shoulder');
}

/** Puts each part on its node, with its skin, spheres and palms worked out. */
export function assembleShape(body: TPosed, posed: PosedPart[]): BodyShape {
  const parts = posed.flatMap((part): BodyPart[] => {
    const { role, hull, isSkirt } = part;
    const joint = body.joints[role];
    if (!joint) return [];
    const toNode = nodeSpace(joint);
    const neighbours = posed.filter((other) => other !== part && isJoined(body, part, other));
    const isCap = ({ plane, centre }: HullFace): boolean => {
      const beyond = centre.clone().addScaledVector(plane.normal, CAP_REACH * body.legMetres);
      return neighbours.some((other) => depthIn(other.hull, beyond) > 0);
    };
    const caps = new Set(hull.faces.filter(isCap));
    // A part that is wholly buried still needs a way out.
    if (caps.size === hull.faces.length) caps.clear();
    const skin = hull.faces.filter((face) => !caps.has(face));
    const planes = [...skin, ...caps].flatMap(({ plane }) => {
      const { normal, constant } = plane.clone().applyMatrix4(toNode);
      return [...normal, -constant];
    });
    const spheres = (isArm(role) ? fillWithSpheres(role, hull, joint) : []).flatMap(
      ({ center, radius }) => [...center.applyMatrix4(toNode), radius],
    );
    const corners = hull.corners.flatMap((corner) => corner.clone().applyMatrix4(toNode).toArray());
    return [
      {
        role,
        node: joint.node,
        ...(isSkirt && { isSkirt }),
        corners: new Float32Array(corners),
        planes: new Float32Array(planes),
        skinPlanes: skin.length,
        spheres: new Float32Array(spheres),
      },
    ];
  });
  const palms: BodyShape['palms'] = {};
  for (const side of SIDES) {
    const joint = body.joints[`${side}Hand`];
    const hand = posed.find(({ role }) => role === `${side}Hand`);
    if (!joint || !hand) continue;
    const { origin, direction } = findPalm(body, side, hand.hull).applyMatrix4(nodeSpace(joint));
    palms[side] = { point: origin.toArray(), normal: direction.toArray() };
  }
  return { parts, palms };
}

function nodeSpace({ position, rotation }: PosedJoint): Matrix4 {
  return new Matrix4().compose(position, rotation, new Vector3(1, 1, 1)).invert();
}

/** Whether `other` stays against `part` in every pose. An arm leaves the trunk's side bare. */
function isJoined({ joints }: TPosed, part: PosedPart, other: PosedPart): boolean {
  if (other.isSkirt && !part.isSkirt) return false;
  if (isTrunk(part.role) && isTrunk(other.role)) return true;
  if (isArm(other.role) && !isArm(part.role)) return false;
  return (
    part.role === other.role ||
    presentParent(joints, part.role) === other.role ||
    presentParent(joints, other.role) === part.role
  );
}
