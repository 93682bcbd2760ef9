import { Quaternion } from 'three';
import { type Clip, keyedTargets, stillTrack } from '../../rig/clip';
import { DEGREE } from '../../rig/math';
import type { Rig } from '../../rig/rig';
import { type Role, roleEntries } from '../../rig/roles';
import { createWorld, worldRotation } from '../../rig/world';
import { presentParent } from '../humanoid/tree';

/**
 * Blender writes no curve for a bone that holds still. Where a file rests in a frame of its take,
 * such a bone is posed all the same, as the fingers of a fist are. This gives it a track.
 */
export function withHeldPose(clip: Clip, rig: Rig): Clip {
  const { stance, roles } = rig;
  const turning = keyedTargets(clip.tracks, 'rotation');
  if (!stance?.restsInTake || turning.size === 0) return clip;
  const saved = createWorld(rig);
  const turnOf = (role: Role | undefined): Quaternion => {
    const straight = role && stance.rotations[role];
    if (!straight) return new Quaternion();
    return worldRotation(saved, roles[role] ?? 0).multiply(new Quaternion(...straight).invert());
  };
  const held = roleEntries(roles)
    .filter(([, node]) => !turning.has(node))
    .filter(([role]) => turnOf(role).angleTo(turnOf(presentParent(roles, role))) > 0.1 * DEGREE)
    .map(([, node]) => stillTrack('rotation', node, rig.nodes[node].rotation));
  return { ...clip, tracks: [...clip.tracks, ...held] };
}
