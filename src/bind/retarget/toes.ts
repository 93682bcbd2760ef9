import type { Track } from '../../rig/clip';
import { invertQuat, multiplyQuat } from '../../rig/math';
import type { Rig } from '../../rig/rig';
import { SIDES, type Side } from '../../rig/roles';
import { mmdName } from '../humanoid/mmd-roles';
import type { HumanoidMotion } from './motion';

const BALLS = { left: /^左(足|つま)先EX$/, right: /^右(足|つま)先EX$/ };

/** The bone at the ball of an MMD model's foot, if it has one. */
export function mmdBallOf({ mmd, nodes }: Rig, side: Side): number | undefined {
  const node = mmd ? nodes.findIndex(({ name }) => BALLS[side].test(mmdName(name))) : -1;
  return node < 0 ? undefined : node;
}

/**
 * Tracks that bend an MMD model's toes. Its つま先 only marks their tip for IK, and the mesh follows
 * 足先EX, which hangs from the ankle's D bone. MMD's bones have no rest rotation to allow for.
 */
export function bendMmdToes(motion: HumanoidMotion, rig: Rig): Track[] {
  const { rotations, keyed, times, interpolation } = motion;
  return SIDES.flatMap((side): Track[] => {
    const [foot, toes] = [rotations[`${side}Foot`], rotations[`${side}Toes`]];
    if (!foot || !toes || !keyed.has(`${side}Toes`)) return [];
    const target = mmdBallOf(rig, side);
    if (target === undefined || target === rig.roles[`${side}Toes`]) return [];
    const values = new Float32Array(toes.length);
    for (let o = 0; o < values.length; o += 4) {
      invertQuat(values, o, foot, o);
      multiplyQuat(values, o, values, o, toes, o);
    }
    return [{ channel: 'rotation', target, times, values, interpolation }];
  });
}
