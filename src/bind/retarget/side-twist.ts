import { Quaternion, type Vector3 } from 'three';
import type { Track } from '../../rig/clip';
import { clamp } from '../../rig/math';
import { isWithin, type Rig } from '../../rig/rig';
import { createWorld, type World, worldPosition, worldRotation } from '../../rig/world';
import { ARM, LEG, type LimbSegment, limbSegments } from './twist';

const TWIST_NAME = /twist|roll/i;

/** A sibling starts within this share of its limb's length from the limb's own joint. */
const SIBLING_REACH = 0.05;

interface Segment extends LimbSegment {
  start: Vector3;
  along: Vector3;
  /** Twist bones that start where the limb does but hang from its parent, as Biped's do. */
  siblings: number[];
}

/**
 * Tracks for twist bones that hang beside a limb's chain, as Unreal's, Character Creator's and
 * Biped's do. Each turns by its place along the limb: one at the shoulder not at all, and one at the
 * wrist as the hand does. `rotations` are the tracks of the chain itself, all on the same times.
 */
export function turnSideTwists(rig: Rig, rotations: Track[]): Track[] {
  // MMD's append bones and VRM's constraints do this themselves.
  if (rig.mmd || rig.vrm?.constraints.length) return [];
  const named = rig.bones.filter((node) => TWIST_NAME.test(rig.nodes[node].name));
  if (named.length === 0) return [];
  const rest = createWorld(rig);
  const segments = findSegments(rig, rest, named);
  const trackOf = (node: number): Track | undefined => rotations.find((t) => t.target === node);

  return segments.flatMap(({ limb: top, end, takesEnd, start, along, siblings }): Track[] => {
    const limb = trackOf(top);
    const below = [end, ...(segments.find((other) => other.limb === end)?.siblings ?? [])];
    const nodes = named.filter(
      (node) =>
        [top, ...siblings].some((above) => isWithin(rig, node, above)) &&
        !below.some((above) => isWithin(rig, node, above)) &&
        !isWithin(rig, end, node),
    );
    if (!limb || nodes.length === 0) return [];

    const axisIn = (node: number): Vector3 =>
      along.clone().normalize().applyQuaternion(worldRotation(rest, node).invert());
    const hand = takesEnd ? trackOf(end) : undefined;
    const own = twistRadians(rig, limb, axisIn(top));
    const next = hand && twistRadians(rig, hand, axisIn(end));
    const radiansOf = (node: number): number[] => {
      if (!nodes.includes(node)) return own.map(() => 0);
      const way = clamp(worldPosition(rest, node).sub(start).dot(along) / along.lengthSq(), 0, 1);
      return own.map((radians, key) => way * (next?.[key] ?? 0) - (1 - way) * radians);
    };
    const unrest = new Quaternion(...rig.nodes[top].rotation).invert();
    return nodes.map((target) => {
      const { parent, rotation } = rig.nodes[target];
      const [axis, carried] = [axisIn(target), radiansOf(parent)];
      const resting = new Quaternion(...rotation);
      const [turn, swing] = [new Quaternion(), new Quaternion()];
      const values = new Float32Array(limb.values.length);
      for (const [key, radians] of radiansOf(target).entries()) {
        turn.setFromAxisAngle(axis, radians - carried[key]).premultiply(resting);
        if (siblings.includes(target)) {
          turn.premultiply(swing.fromArray(limb.values, 4 * key).multiply(unrest));
        }
        turn.toArray(values, 4 * key);
      }
      return { ...limb, target, values };
    });
  });
}

function findSegments(rig: Rig, rest: World, named: number[]): Segment[] {
  return limbSegments(rig, ARM, LEG).flatMap((segment) => {
    const { limb, end } = segment;
    const start = worldPosition(rest, limb);
    const along = worldPosition(rest, end).sub(start);
    const isSibling = (node: number): boolean =>
      node !== limb &&
      rig.nodes[node].parent === rig.nodes[limb].parent &&
      worldPosition(rest, node).distanceTo(start) < SIBLING_REACH * along.length();
    const siblings = named.filter(isSibling);
    return along.lengthSq() > 0 ? { ...segment, start, along, siblings } : [];
  });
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
