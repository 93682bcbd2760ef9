import { Quaternion, type Vector3 } from 'three';
import type { Track } from '../clip';
import { clamp } from '../math';
import { isWithin, type Rig } from '../rig';
import { SIDES } from '../roles';
import { createWorld, worldPosition, worldRotation } from '../world';

const TWIST_NAME = /twist|roll/i;

/**
 * Tracks for twist bones that hang beside an arm's chain, as Unreal's and Character Creator's do.
 * Each turns by its place along the limb: one at the shoulder not at all, and one at the wrist as
 * the hand does. `rotations` are the tracks of the chain itself, all on the same times.
 */
export function turnSideTwists(rig: Rig, rotations: Track[]): Track[] {
  // MMD's append bones and VRM's constraints do this themselves.
  if (rig.mmd || rig.vrm?.constraints.length) return [];
  const rest = createWorld(rig);
  const trackOf = (node?: number): Track | undefined => rotations.find((t) => t.target === node);
  const axisIn = (node: number, along: Vector3): Vector3 =>
    along.clone().normalize().applyQuaternion(worldRotation(rest, node).invert());

  return SIDES.flatMap((side) =>
    (['UpperArm', 'LowerArm'] as const).flatMap((part): Track[] => {
      const isForearm = part === 'LowerArm';
      const limb = trackOf(rig.roles[`${side}${part}`]);
      const end = rig.roles[`${side}${isForearm ? 'Hand' : 'LowerArm'}`];
      if (!limb || end === undefined) return [];
      const start = worldPosition(rest, limb.target);
      const along = worldPosition(rest, end).sub(start);
      const nodes = rig.bones.filter(
        (node) =>
          TWIST_NAME.test(rig.nodes[node].name) &&
          isWithin(rig, node, limb.target) &&
          !isWithin(rig, node, end) &&
          !isWithin(rig, end, node),
      );
      if (nodes.length === 0 || along.lengthSq() === 0) return [];

      const hand = isForearm ? trackOf(end) : undefined;
      const own = twistRadians(rig, limb, axisIn(limb.target, along));
      const next = hand && twistRadians(rig, hand, axisIn(end, along));
      const radiansOf = (node: number): number[] => {
        if (!nodes.includes(node)) return own.map(() => 0);
        const way = clamp(worldPosition(rest, node).sub(start).dot(along) / along.lengthSq(), 0, 1);
        return own.map((radians, key) => way * (next?.[key] ?? 0) - (1 - way) * radians);
      };
      return nodes.map((target) => {
        const { parent, rotation } = rig.nodes[target];
        const [axis, carried] = [axisIn(target, along), radiansOf(parent)];
        const [resting, turn] = [new Quaternion(...rotation), new Quaternion()];
        const values = new Float32Array(limb.values.length);
        for (const [key, radians] of radiansOf(target).entries()) {
          turn.setFromAxisAngle(axis, radians - carried[key]).premultiply(resting);
          turn.toArray(values, 4 * key);
        }
        return { ...limb, target, values };
      });
    }),
  );
}

/** How far each key is turned from rest about `axis`, which is in the bone's own space. */
function twistRadians(rig: Rig, { target, times, values }: Track, axis: Vector3): number[] {
  const unrest = new Quaternion(...rig.nodes[target].rotation).invert();
  const turn = new Quaternion();
  return Array.from(times, (_, key) => {
    const { x, y, z, w } = turn.fromArray(values, 4 * key).premultiply(unrest);
    return 2 * Math.atan2((w < 0 ? -1 : 1) * (x * axis.x + y * axis.y + z * axis.z), Math.abs(w));
  });
}
