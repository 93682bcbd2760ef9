import type { Clip } from '../../rig/clip';
import { namesModel } from '../../rig/mmd/names';
import type { Rig } from '../../rig/rig';
import { parentRole, type Role, roleEntries } from '../../rig/roles';
import { createWorld, worldPosition } from '../../rig/world';

/** Tells whether a clip that does not play bone by bone was made for the character all the same. */

/** Bones that are this close in length, in metres, differ only by an export's rounding. */
const SAME_METRES = 1e-3;

/** A sum over the rest pose, which two different skeletons are very unlikely to share. */
export function fingerprint({ bones, nodes }: Rig): number {
  let sum = 0;
  for (const { position: p, rotation: q } of bones.map((bone) => nodes[bone]))
    sum += p[0] + 2 * p[1] + 3 * p[2] + q[3] * (5 * q[0] + 7 * q[1] + 11 * q[2] + q[3]);
  return sum;
}

/** Whether a clip says that it was exported from the target. */
export function isExportOf({ madeFor }: Clip, target: Rig): boolean {
  return madeFor !== undefined && Math.abs(madeFor - fingerprint(target)) < 1e-4;
}

/** Whether a clip is our export of the target, or a VMD or VPD that was written for it. */
export function isForOwnBody(clip: Clip, source: Rig, target: Rig): boolean {
  // Many MMD models share a name, so a fingerprint counts for more.
  if (clip.madeFor !== undefined) return isExportOf(clip, target);
  if (clip.modelName) return namesModel(clip.modelName, target.mmd?.name ?? '');
  return clip.isExport === true && source.kind === 'skeleton' && isBuiltAlike(source, target);
}

/** Whether the bones that two humanoids share have the same lengths, whatever pose each rests in. */
function isBuiltAlike(source: Rig, target: Rig): boolean {
  const [from, to] = [lengthsOf(source), lengthsOf(target)];
  const gaps = [...from].flatMap(([role, metres]) => {
    const other = to.get(role);
    return other === undefined ? [] : [Math.abs(metres - other)];
  });
  return gaps.length > 0 && gaps.every((gap) => gap < SAME_METRES);
}

/** The distance to each role's joint from the one above it, where there is one. */
function lengthsOf(rig: Rig): Map<Role, number> {
  const world = createWorld(rig);
  const lengths = new Map<Role, number>();
  for (const [role, node] of roleEntries(rig.roles)) {
    const parent = parentRole(role);
    const above = parent && rig.roles[parent];
    if (above === undefined) continue;
    lengths.set(role, worldPosition(world, node).distanceTo(worldPosition(world, above)));
  }
  return lengths;
}
