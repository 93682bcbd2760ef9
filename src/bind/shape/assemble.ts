import { Matrix4, Vector3 } from 'three';
import type { BodyPart, BodyShape } from '../../rig/body-shape';
import { SIDES } from '../../rig/roles';
import { findCaps } from './caps';
import { isArm, type PosedPart } from './part';
import { fillWithSpheres } from './spheres';
import type { PosedJoint, TPosed } from './t-posed';

/** Puts each part on its node, with its skin and spheres worked out. */
export function assembleShape(body: TPosed, posed: PosedPart[]): BodyShape {
  const parts = posed.flatMap((part): BodyPart[] => {
    const { hull, palm: _, ...kind } = part;
    const { role } = kind;
    const joint = body.joints[role];
    if (!joint) return [];
    const toNode = nodeSpace(joint);
    const caps = findCaps(body, part, posed);
    const skin = hull.faces.filter((face) => !caps.includes(face));
    const planes = [...skin, ...caps].flatMap(({ plane }) => {
      const { normal, constant } = plane.clone().applyMatrix4(toNode);
      return [...normal, -constant];
    });
    const isLast = !posed.some((other) => body.joints[other.role]?.parent === role);
    const spheres = (isArm(role) ? fillWithSpheres(role, hull, joint, isLast) : []).flatMap(
      ({ center, radius }) => [...center.applyMatrix4(toNode), radius],
    );
    const corners = hull.corners.flatMap((corner) => corner.clone().applyMatrix4(toNode).toArray());
    return [
      {
        ...kind,
        node: joint.node,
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
    const palm = posed.find(({ role }) => role === `${side}Hand`)?.palm;
    if (!joint || !palm) continue;
    const { origin, direction } = palm.clone().applyMatrix4(nodeSpace(joint));
    palms[side] = { point: origin.toArray(), normal: direction.toArray() };
  }
  return { parts, palms };
}

function nodeSpace({ position, rotation }: PosedJoint): Matrix4 {
  return new Matrix4().compose(position, rotation, new Vector3(1, 1, 1)).invert();
}
