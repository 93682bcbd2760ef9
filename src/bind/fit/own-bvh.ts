import { BufferAttribute, Matrix4, Quaternion, Vector3 } from 'three';
import { type Clip, keyedTargets, movesNode, type Track } from '../../rig/clip';
import type { Quat } from '../../rig/math';
import { ancestors, childLists, type Rig } from '../../rig/rig';
import { createWorld, parentEntry, worldMatrix, worldPosition } from '../../rig/world';
import { inOtherAxes } from './bone-axes';

/**
 * A BVH that was exported from the character. Its names may have been changed to fit, and its
 * sliding joints have no rest position, so it is known by the shape of its skeleton alone: the same
 * tree, with the same offsets in centimetres along the world's axes.
 */

const CENTIMETRE = 0.01;

/** A BVH has four decimals of a centimetre, and bones count as rigid within five times that. */
const SAME_METRES = 1e-5;

/** The least share of joints whose offsets must confirm the match. */
const LEAST_SHARE = 0.1;

/** The clip's tracks on the target, if `source` is the target's own skeleton as a BVH has it. */
export function fromOwnBvh(clip: Clip, source: Rig, target: Rig): Track[] | undefined {
  const pairs = isBvh(source) ? pairJoints(source, target) : undefined;
  if (!pairs) return undefined;
  const rest = createWorld(target);
  const placed = keyedTargets(clip.tracks, 'position');
  /** Where a joint rests on the target. A root that it lacks is at the origin. */
  const restOf = (joint: number): Vector3 =>
    pairs.has(joint) ? worldPosition(rest, pairs.get(joint) ?? 0) : new Vector3();

  let matching = 0;
  for (const joint of pairs.keys()) {
    const { position, parent } = source.nodes[joint];
    const offset = restOf(joint).sub(restOf(parent));
    const isSame =
      new Vector3(...position).multiplyScalar(CENTIMETRE).distanceTo(offset) < SAME_METRES;
    if (!isSame && !placed.has(joint)) return undefined;
    if (isSame && offset.length() > SAME_METRES) matching++;
  }
  if (matching < LEAST_SHARE * (pairs.size - 1)) return undefined;
  return clip.tracks.filter(movesNode).flatMap((track) => {
    const node = pairs.get(track.target);
    if (node === undefined) return [];
    const parent = worldMatrix(rest, parentEntry(target, node));
    const values =
      track.channel === 'rotation'
        ? localTurns(track.values, parent, target.nodes[node].rotation)
        : localPositions(track.values, parent, restOf(source.nodes[track.target].parent));
    return [{ ...track, target: node, values }];
  });
}

/** No joint is turned at rest, and each branch ends in a site that is not a joint. */
function isBvh({ nodes, bones }: Rig): boolean {
  const [children, joints] = [childLists(nodes), new Set(bones)];
  return nodes.every(
    ({ rotation }, i) => rotation[3] === 1 && joints.has(i) === children[i].length > 0,
  );
}

/** The target's bone for each joint, if the two are one tree. Several top bones hang from a root. */
function pairJoints(source: Rig, target: Rig): Map<number, number> | undefined {
  const isBone = new Set(target.bones);
  const bones = target.order.filter((node) => isBone.has(node));
  const added = source.bones.length - bones.length;
  if (added !== 0 && added !== 1) return undefined;
  const pairs = new Map(source.bones.slice(added).map((joint, i) => [joint, bones[i]]));
  const hangsAlike = ([joint, bone]: [number, number]): boolean =>
    pairs.get(source.nodes[joint].parent) === ancestors(target, bone).find((n) => isBone.has(n));
  return [...pairs].every(hangsAlike) ? pairs : undefined;
}

/** A joint's turn Q about the world's axes is P⁻¹ · Q · P · R on a bone R whose parent rests at P. */
function localTurns(turns: Float32Array, axes: Matrix4, rotation: Quat): Float32Array {
  // A reflection through the origin changes no turn, and leaves a rotation to decompose.
  if (axes.determinant() < 0) axes.scale(new Vector3(-1, -1, -1));
  const parent = new Quaternion();
  axes.decompose(new Vector3(), parent, new Vector3());
  const unturn = parent.normalize().clone().invert();
  return inOtherAxes(unturn, turns, parent.multiply(new Quaternion(...rotation)));
}

/** `offsets` count from the joint above, which rests at `origin`. */
function localPositions(offsets: Float32Array, parent: Matrix4, origin: Vector3): Float32Array {
  const toLocal = parent
    .invert()
    .multiply(new Matrix4().makeScale(CENTIMETRE, CENTIMETRE, CENTIMETRE).setPosition(origin));
  const values = offsets.slice();
  new BufferAttribute(values, 3).applyMatrix4(toLocal);
  return values;
}
