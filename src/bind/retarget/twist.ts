import { Quaternion, Vector3 } from 'three';
import { invertQuat, multiplyQuat, normalizeQuat, slerp } from '../../rig/math';
import type { Rig } from '../../rig/rig';
import { SIDES } from '../../rig/roles';

export const ARM = ['UpperArm', 'LowerArm', 'Hand'] as const;
export const LEG = ['UpperLeg', 'LowerLeg', 'Foot'] as const;

/** The upper or lower bone of a limb, and the joint that it ends at. */
export interface LimbSegment {
  limb: number;
  end: number;
  /** Whether it takes the twist of that joint too, as a forearm does of the hand. */
  takesEnd: boolean;
}

/** The segments that the rig has of `limbs`, left side first. */
export function limbSegments({ roles }: Rig, ...limbs: (typeof ARM | typeof LEG)[]): LimbSegment[] {
  return SIDES.flatMap((side) =>
    limbs.flatMap((parts) =>
      [0, 1].flatMap((i) => {
        const [limb, end] = [roles[`${side}${parts[i]}`], roles[`${side}${parts[i + 1]}`]];
        return limb === undefined || end === undefined ? [] : { limb, end, takesEnd: i === 1 };
      }),
    ),
  );
}

/** A bone between `limb` and `end` that takes over their twist, so that the joints do not pinch. */
export interface TwistBone extends LimbSegment {
  node: number;
  share: number;
  /** The limb's direction in its own space, and in the twist bone's. */
  limbAxis: number[];
  axis: number[];
  undoLimbRest: Float64Array;
  undoEndRest: Float64Array;
}

export function findTwistBones(rig: Rig): TwistBone[] {
  const { nodes } = rig;
  return limbSegments(rig, ARM).flatMap(({ limb, end, takesEnd }): TwistBone[] => {
    const node = nodes[end].parent;
    if (nodes[node]?.parent !== limb || !/捩|twist|roll/i.test(nodes[node].name)) return [];
    const axis = new Vector3(...nodes[end].position);
    const limbAxis = axis
      .clone()
      .applyQuaternion(new Quaternion(...nodes[node].rotation))
      .add(new Vector3(...nodes[node].position));
    const undo = (n: number): Float64Array =>
      Float64Array.from(new Quaternion(...nodes[n].rotation).invert());
    return [
      {
        limb,
        node,
        end,
        takesEnd,
        // MMD's twist bones spread their turn along the limb through helpers of their own.
        share: nodes[node].name.includes('捩') ? 1 : 0.5,
        limbAxis: limbAxis.normalize().toArray(),
        axis: axis.normalize().toArray(),
        undoLimbRest: undo(limb),
        undoEndRest: undo(end),
      },
    ];
  });
}

const IDENTITY = Float64Array.of(0, 0, 0, 1);
const twist = new Float64Array(4);

/** Cuts `twist` down to a share of its turn about `axis`. */
function keepTwist(axis: number[], share: number): void {
  const along = twist[0] * axis[0] + twist[1] * axis[1] + twist[2] * axis[2];
  for (let k = 0; k < 3; k++) twist[k] = along * axis[k];
  normalizeQuat(twist, 0);
  if (share < 1) slerp(twist, 0, IDENTITY, 0, twist, 0, share);
}

/** Moves twist onto `bone` in the keys of its limb's local rotations, leaving its end turned as it was. */
export function shareTwist(
  bone: TwistBone,
  limb: Float32Array,
  own: Float32Array,
  end: Float32Array,
): void {
  for (let o = 0; o < own.length; o += 4) {
    multiplyQuat(twist, 0, bone.undoLimbRest, 0, limb, o);
    keepTwist(bone.limbAxis, bone.share);
    multiplyQuat(own, o, twist, 0, own, o);
    invertQuat(twist, 0, twist, 0);
    multiplyQuat(limb, o, limb, o, twist, 0);
    if (!bone.takesEnd) continue;
    multiplyQuat(twist, 0, end, o, bone.undoEndRest, 0);
    keepTwist(bone.axis, bone.share);
    multiplyQuat(own, o, own, o, twist, 0);
    invertQuat(twist, 0, twist, 0);
    multiplyQuat(end, o, twist, 0, end, o);
  }
}
