import { Matrix4, Vector3 } from 'three';
import { blankTrack, stillTrack, type Track } from '../../rig/clip';
import { detachFollowers, withFollowersAttached } from '../../rig/followers';
import { invertQuat, multiplyQuat } from '../../rig/math';
import { createPose, type Pose } from '../../rig/pose';
import { applyHalfTurn, withHalfTurnsInRotations } from '../../rig/reflection';
import { ancestors, chainsTo, type Rig, type Stance } from '../../rig/rig';
import { roleEntries } from '../../rig/roles';
import {
  createWorld,
  parentEntry,
  updateWorld,
  type World,
  worldMatrix,
  worldPosition,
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

/** How one node is rotated, in a pass from the top down. Without `turns` it stays at rest on its parent. */
interface NodeRotation {
  node: number;
  parent: number;
  turns: Float32Array | undefined;
  tPose: Float64Array;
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
  const rest = pose.values.slice();
  const posed: PosedRig = { rig, pose, world: createWorld(rig, pose) };
  const driven = findDrivenNodes(motion, rig);
  const steps = planRotations(rig, driven, stance);
  const turned = keyedNodes(rig, driven);
  const twists = findTwistBones(rig)
    .filter(({ limb }) => turned.has(limb))
    .map((bone) => ({ ...bone, takesEnd: bone.takesEnd && turned.has(bone.end) }));
  for (const { node } of twists) turned.add(node);

  const carrier = findCarrier(rig);
  const movers: Mover[] = [];
  if (pelvis && carrier !== undefined) movers.push(carry(posed, carrier, pelvis, stance));
  for (const link of findDetachedJoints(rig)) {
    const between = linksBetween(ancestors(rig, link.node), lineage(rig, link.anchor));
    const isDisturbed = between.some((node) => turned.has(node) || (pelvis && node === carrier));
    if (isDisturbed) movers.push(followAnchor(posed, link));
  }

  const rotations = [...turned].map((node) => blankTrack('rotation', node, times, interpolation));
  const positions = movers.map(({ node }) => blankTrack('position', node, times, interpolation));
  for (let key = 0; key < times.length; key++) {
    pose.values.set(rest);
    turn(posed, steps, key);
    for (let i = 0; i < twists.length; i++) shareTwist(pose.rotations, twists[i]);
    for (let i = 0; i < movers.length; i++) movers[i].move(key);
    recordRotations(rotations, pose, key);
    recordPositions(positions, pose, key);
  }
  const helpers = [...bendMmdToes(motion, rig), ...turnSideTwists(rig, rotations)].filter(
    ({ target }) => !turned.has(target),
  );
  return [...rotations, ...helpers, ...positions, ...(pelvis ? heldPositions(rig, carrier) : [])];
}

function planRotations(rig: Rig, driven: DrivenNode[], stance: Stance): NodeRotation[] {
  const { rotations } = createWorld(rig);
  const byNode = new Map(driven.map((each) => [each.node, each]));
  return chainsTo(rig, [...byNode.keys()]).map((node) => {
    const each = byNode.get(node);
    const tPose = Float64Array.from((each && stance.rotations[each.role]) ?? [0, 0, 0, 1]);
    const own = each && rig.roles[each.role];
    if (own !== undefined && own !== node) {
      // A carrier keeps its place relative to the hips.
      invertQuat(scratch, 0, rotations, 4 * own);
      multiplyQuat(tPose, 0, tPose, 0, scratch, 0);
      multiplyQuat(tPose, 0, tPose, 0, rotations, 4 * node);
    }
    return { node, parent: parentEntry(rig, node), turns: each?.turns, tPose };
  });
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

const scratch = new Float64Array(4);

function turn({ pose, world }: PosedRig, steps: NodeRotation[], key: number): void {
  const local = pose.rotations;
  const { rotations } = world;
  for (let i = 0; i < steps.length; i++) {
    const { node, parent, turns, tPose } = steps[i];
    if (turns) {
      multiplyQuat(rotations, 4 * node, turns, 4 * key, tPose, 0);
      invertQuat(scratch, 0, rotations, 4 * parent);
      multiplyQuat(local, 4 * node, scratch, 0, rotations, 4 * node);
    } else {
      multiplyQuat(rotations, 4 * node, rotations, 4 * parent, local, 4 * node);
    }
  }
}

/** Sets one node's position, once the rotations of a key are in the pose. */
interface Mover {
  node: number;
  move(key: number): void;
}

const matrix = new Matrix4();
const goal = new Vector3();
const point = new Vector3();

/** Puts `node` at the world position `goal`. */
function moveToGoal({ rig, pose, world }: PosedRig, node: number): void {
  goal.applyMatrix4(worldMatrix(world, parentEntry(rig, node), matrix).invert());
  if (Number.isFinite(goal.lengthSq())) goal.toArray(pose.positions, 3 * node);
}

/** Moves the carrier so that the hip joints land where the source's do, to scale. */
function carry(posed: PosedRig, node: number, pelvis: Float64Array, stance: Stance): Mover {
  const { rig, pose, world } = posed;
  const joints = pelvisNodes(rig);
  const nodes = chainsTo(rig, [node, ...joints]);
  const standing = new Vector3(...stance.pelvis);
  const move = (key: number): void => {
    updateWorld(world, rig, pose, nodes);
    goal
      .fromArray(pelvis, 3 * key)
      .multiplyScalar(stance.legMetres)
      .add(standing);
    goal.add(worldPosition(world, node, point));
    for (let i = 0; i < joints.length; i++) {
      goal.addScaledVector(worldPosition(world, joints[i], point), -1 / joints.length);
    }
    moveToGoal(posed, node);
  };
  return { node, move };
}

/** Keeps a node where it would be if it hung from its anchor. */
function followAnchor(posed: PosedRig, { node, anchor }: DetachedJoint): Mover {
  const { rig, pose, world } = posed;
  const nodes = chainsTo(rig, [node, anchor]);
  const offset = worldPosition(world, node).applyMatrix4(worldMatrix(world, anchor).invert());
  const move = (): void => {
    updateWorld(world, rig, pose, nodes);
    goal.copy(offset).applyMatrix4(worldMatrix(world, anchor, matrix));
    moveToGoal(posed, node);
  };
  return { node, move };
}

/** Each key takes the sign nearer to the one before, so that curves have no jumps. */
function recordRotations(tracks: Track[], { rotations: q }: Pose, key: number): void {
  const o = 4 * key;
  for (let i = 0; i < tracks.length; i++) {
    const { values: v } = tracks[i];
    const n = 4 * tracks[i].target;
    const dot =
      key === 0
        ? q[n + 3]
        : v[o - 4] * q[n] + v[o - 3] * q[n + 1] + v[o - 2] * q[n + 2] + v[o - 1] * q[n + 3];
    const squared = q[n] * q[n] + q[n + 1] * q[n + 1] + q[n + 2] * q[n + 2] + q[n + 3] * q[n + 3];
    const scale = (dot < 0 ? -1 : 1) / Math.sqrt(squared);
    for (let k = 0; k < 4; k++) v[o + k] = q[n + k] * scale;
  }
}

function recordPositions(tracks: Track[], { positions }: Pose, key: number): void {
  for (let i = 0; i < tracks.length; i++) {
    const { values, target } = tracks[i];
    for (let k = 0; k < 3; k++) values[3 * key + k] = positions[3 * target + k];
  }
}
