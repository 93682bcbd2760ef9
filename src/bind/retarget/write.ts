import { Matrix4, Quaternion, Vector3 } from 'three';
import { moveInWorld } from '../../rig/carry';
import { blankTrack, repeated, stillTrack, type Track } from '../../rig/clip';
import { createCursor } from '../../rig/cursor';
import { detachFollowers, withFollowersAttached } from '../../rig/followers';
import { createPose, type Pose } from '../../rig/pose';
import { applyHalfTurn, withHalfTurnsInRotations } from '../../rig/reflection';
import { ancestors, chainsTo, type Rig, type Stance } from '../../rig/rig';
import { roleEntries } from '../../rig/roles';
import { multiplyKeys, relativeKeys, settleKeys } from '../../rig/turn-keys';
import {
  createWorld,
  parentEntry,
  updateWorld,
  type World,
  worldMatrix,
  worldPosition,
  worldRotation,
} from '../../rig/world';
import { pelvisNodes } from '../humanoid/body';
import { stanceOf } from '../humanoid/stance';
import { hipsLineage, lineage, linksBetween } from '../humanoid/tree';
import type { HumanoidMotion } from './motion';
import {
  type DetachedJoint,
  type DrivenNode,
  findCarrier,
  findDetachedJoints,
  findDrivenNodes,
} from './plan';
import { turnSideTwists } from './side-twist';
import { bendMmdToes } from './toes';
import { findTwistBones, shareTwist } from './twist';

/** The target while it is being posed, one key after another. */
interface PosedRig {
  rig: Rig;
  pose: Pose;
  world: World;
}

/** Writes a normalised motion as tracks on a humanoid skeleton. Nothing is allocated per key. */
export function writeHumanoid(motion: HumanoidMotion, rig: Rig): Track[] {
  const tracks = writeTracks(motion, withHalfTurnsInRotations(withFollowersAttached(rig)));
  detachFollowers(tracks, rig);
  for (const { channel, target, values } of tracks) {
    const [x, y, z] = rig.nodes[target].scale;
    if (channel !== 'rotation' || Math.min(x, y, z) >= 0) continue;
    for (let o = 0; o < values.length; o += 4) applyHalfTurn(values, o, x, y, z);
  }
  return tracks;
}

function writeTracks(motion: HumanoidMotion, rig: Rig): Track[] {
  const { times, interpolation, pelvis } = motion;
  const stance = stanceOf(rig);
  const pose = createPose(rig);
  const posed: PosedRig = { rig, pose, world: createWorld(rig, pose) };
  const driven = findDrivenNodes(motion, rig);
  const turned = keyedNodes(rig, driven);
  const twists = findTwistBones(rig)
    .filter(({ limb }) => turned.has(limb))
    .map((bone) => ({ ...bone, takesEnd: bone.takesEnd && turned.has(bone.end) }));
  for (const { node } of twists) turned.add(node);
  const local = localTurns(rig, driven, stance, times.length);
  const trackOf = (target: number): Track => {
    const values = local.get(target) ?? repeated(rig.nodes[target].rotation, times.length);
    local.set(target, values);
    return { channel: 'rotation', target, times, values, interpolation };
  };
  for (const bone of twists) {
    const [limb, twist, end] = [bone.limb, bone.node, bone.end].map(trackOf);
    shareTwist(bone, limb.values, twist.values, end.values);
  }
  const rotations = [...turned].map(trackOf);
  for (const values of local.values()) settleKeys(values);

  const carrier = findCarrier(rig);
  const movers: Mover[] = [];
  if (pelvis && carrier !== undefined) movers.push(carry(posed, carrier, pelvis, stance));
  for (const link of findDetachedJoints(rig)) {
    const between = linksBetween(ancestors(rig, link.node), lineage(rig, link.anchor));
    const isDisturbed = between.some((node) => turned.has(node) || (pelvis && node === carrier));
    if (isDisturbed) movers.push(followAnchor(posed, link));
  }

  const positions = movers.map(({ node }) => blankTrack('position', node, times, interpolation));
  const chains = new Set(movers.flatMap(({ nodes }) => nodes));
  const show = createCursor(pose, [...chains].filter((node) => local.has(node)).map(trackOf));
  const rest = pose.positions.slice();
  for (let key = 0; movers.length > 0 && key < times.length; key++) {
    show(times[key]);
    pose.positions.set(rest);
    for (let i = 0; i < movers.length; i++) movers[i].move(key);
    recordPositions(positions, pose, key);
  }
  const helpers = [...bendMmdToes(motion, rig), ...turnSideTwists(rig, rotations)].filter(
    ({ target }) => !turned.has(target),
  );
  return [...rotations, ...helpers, ...positions, ...(pelvis ? heldPositions(rig, carrier) : [])];
}

/** The keys of each driven node's rotation in its parent. The nodes between them stay at rest. */
function localTurns(
  rig: Rig,
  driven: DrivenNode[],
  stance: Stance,
  keyCount: number,
): Map<number, Float32Array> {
  const rest = createWorld(rig);
  const byNode = new Map(driven.map((each) => [each.node, each]));
  /** The world rotation of `entry` in the T-pose, if it keeps its place on `top`. */
  const straightened = (entry: number, top: DrivenNode | undefined): Float32Array => {
    const turn = worldRotation(rest, entry);
    if (!top) return new Float32Array(turn.toArray());
    const undoRest = worldRotation(rest, rig.roles[top.role] ?? top.node).invert();
    const tPose = new Quaternion(...(stance.rotations[top.role] ?? []));
    return new Float32Array(tPose.multiply(undoRest).multiply(turn).toArray());
  };
  const parent = new Float32Array(4 * keyCount);
  return new Map(
    driven.map((each) => {
      const { node, turns } = each;
      const above = byNode.get(ancestors(rig, node).find((other) => byNode.has(other)) ?? -1);
      const standing = straightened(parentEntry(rig, node), above);
      const own = multiplyKeys(new Float32Array(4 * keyCount), turns, straightened(node, each));
      const from = above ? multiplyKeys(parent, above.turns, standing) : standing;
      return [node, relativeKeys(own, from, own)];
    }),
  );
}

/** Bones between two keyed ones are keyed too, or a layer beneath would bend the body there. */
function keyedNodes(rig: Rig, driven: DrivenNode[]): Set<number> {
  const keyed = new Set(driven.filter(({ isKeyed }) => isKeyed).map(({ node }) => node));
  const known = new Set([
    ...driven.map(({ node }) => node),
    ...roleEntries(rig.roles).map(([, n]) => n),
  ]);
  const between = [...keyed].flatMap((node) => {
    const above = ancestors(rig, node);
    const gap = above.findIndex((other) => known.has(other));
    return keyed.has(above[gap]) ? above.slice(0, gap) : [];
  });
  return new Set([...keyed, ...between]);
}

/** For the same reason, keys the positions between the carrier and the hips, such as グルーブ's. */
function heldPositions(rig: Rig, carrier: number | undefined): Track[] {
  const above = hipsLineage(rig).slice(1);
  return above
    .slice(0, Math.max(0, above.indexOf(carrier ?? -1)))
    .map((node) => stillTrack('position', node, rig.nodes[node].position));
}

/** Sets one node's position, once the rotations of a key are in the pose. */
interface Mover {
  node: number;
  /** Those whose rotations it needs. */
  nodes: number[];
  move(key: number): void;
}

const matrix = new Matrix4();
const goal = new Vector3();

/** Moves the carrier so that the hip joints land where the source's do, to scale. */
function carry(
  { rig, pose, world }: PosedRig,
  node: number,
  pelvis: Float64Array,
  stance: Stance,
): Mover {
  const joints = pelvisNodes(rig);
  const nodes = chainsTo(rig, [node, ...joints]);
  const [a, b] = [joints[0], joints[joints.length - 1]].map((joint) => 16 * joint + 12);
  const { matrices: m } = world;
  const parent = 16 * parentEntry(rig, node);
  const way = new Float64Array(3);
  const move = (key: number): void => {
    updateWorld(world, rig, pose, nodes);
    for (let k = 0; k < 3; k++) {
      const wanted = stance.pelvis[k] + stance.legMetres * pelvis[3 * key + k];
      way[k] = wanted - (m[a + k] + m[b + k]) / 2;
    }
    moveInWorld(pose.positions, 3 * node, m, parent, way[0], way[1], way[2]);
  };
  return { node, nodes, move };
}

/** Keeps a node where it would be if it hung from its anchor. */
function followAnchor({ rig, pose, world }: PosedRig, { node, anchor }: DetachedJoint): Mover {
  const nodes = chainsTo(rig, [node, anchor]);
  const offset = worldPosition(world, node).applyMatrix4(worldMatrix(world, anchor).invert());
  const move = (): void => {
    updateWorld(world, rig, pose, nodes);
    goal.copy(offset).applyMatrix4(worldMatrix(world, anchor, matrix));
    goal.applyMatrix4(worldMatrix(world, parentEntry(rig, node), matrix).invert());
    if (Number.isFinite(goal.lengthSq())) goal.toArray(pose.positions, 3 * node);
  };
  return { node, nodes, move };
}

function recordPositions(tracks: Track[], { positions }: Pose, key: number): void {
  for (let i = 0; i < tracks.length; i++) {
    const { values, target } = tracks[i];
    for (let k = 0; k < 3; k++) values[3 * key + k] = positions[3 * target + k];
  }
}
