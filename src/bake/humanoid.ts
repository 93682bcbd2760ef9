import { Quaternion, Vector3 } from 'three';
import { InputError } from '../base/problem';
import { text } from '../base/text';
import { eyeNodes } from '../bind/face/gaze';
import { centre, pelvisNodes, tipNodes } from '../bind/humanoid/body';
import { stanceOf } from '../bind/humanoid/stance';
import { lineage, presentParent } from '../bind/humanoid/tree';
import type { HumanoidMotion } from '../bind/retarget/motion';
import { readHumanoid } from '../bind/retarget/read';
import { findTwistBones } from '../bind/retarget/twist';
import { alignHemispheres } from '../formats/keys';
import { movesNode, type Track } from '../rig/clip';
import { invertQuat, multiplyQuat, normalizeQuat, rotateVec3 } from '../rig/math';
import { createPose, type Pose } from '../rig/pose';
import { halfTurnOf } from '../rig/reflection';
import { createNode, createRig, type Rig, type RigNode } from '../rig/rig';
import { type Role, type Roles, roleEntries } from '../rig/roles';
import { createWorld, parentEntry, updateWorld, worldPosition, worldRotation } from '../rig/world';
import { departs, readFrame } from './carried';
import type { Approximation } from './writer';

/**
 * A humanoid's performance on a plain copy of its skeleton: only the bones that have roles, in
 * metres, in a T-pose with no rotation on any of them. Formats that know only roles start from it.
 */
export interface NormalizedHumanoid {
  /** Its nodes are named for their roles, and the hips are node 0. It has no eyes. */
  rig: Rig;
  /** Each role's node on the character, and on the figure. */
  bones: [own: number, humanoid: number][];
  /** The character's pose that the figure's rest stands for. */
  tPose: Pose;
  /** The figure as the character rests. It shows wherever there is no track. */
  resting: Pose;
  /** The rotations that are keyed, and the hips' position if it is, with a key at each time. */
  tracks: Track[];
  /** Bones of the character that move by themselves and have no part in the figure. */
  lost: number[];
}

/**
 * `sampled` is the finished performance, with a key at each of `times`. `reference` chooses the
 * T-pose: the one measured on import, or the rest pose as it is, which is what VRM players go by.
 */
export function normalizeHumanoid(
  character: Rig,
  sampled: Track[],
  times: Float64Array,
  reference: 'stance' | 'rest',
): NormalizedHumanoid {
  const roles: Roles = { ...character.roles, leftEye: undefined, rightEye: undefined };
  const motion = readRoles(character, sampled, times.length);
  const tPose = reference === 'rest' ? createPose(character) : poseInStance(character);
  const rig = copySkeleton(character, roles, tPose, reference === 'stance' && !!motion.pelvis);
  const world = createWorld(character, tPose);
  const { rotations: stance } = stanceOf(character);

  const turns: Partial<Record<Role, Float32Array>> = {};
  const resting = createPose(rig);
  const tracks: Track[] = [];
  for (const [role, target] of roleEntries(rig.roles)) {
    const fromStance = new Quaternion(...(stance[role] ?? []));
    fromStance.multiply(worldRotation(world, roles[role] ?? 0).invert());
    const own = multiplyEach(motion.rotations[role] ?? [], fromStance.toArray(), times.length);
    turns[role] = own;
    const parent = presentParent(roles, role);
    const values = relativeTo(parent && turns[parent], own);
    const track: Track = { channel: 'rotation', target, times, values, interpolation: 'linear' };
    if (motion.keyed.has(role)) tracks.push(track);
    else readFrame(resting, [track], 0);
  }
  if (motion.pelvis && turns.hips) {
    const values = placeHips(rig, character, motion.pelvis, turns.hips);
    tracks.push({ channel: 'position', target: 0, times, values, interpolation: 'linear' });
  }
  const bones = roleEntries(rig.roles).map(([role, node]): [number, number] => [
    roles[role] ?? 0,
    node,
  ]);
  return { rig, bones, tPose, resting, tracks, lost: findLost(character, sampled) };
}

/** Arms with twist bones. A figure has none, so a model takes its own share of an arm's roll again. */
export function twistApproximation(character: Rig, format: string): Approximation {
  return {
    bones: findTwistBones(character).map(({ limb }) => limb),
    code: 'twist-approximated',
    describe: (names, mm) =>
      text`${format} has no place for the character's twist bones, so these bones are up to ${mm} mm from the preview: ${names}.`,
  };
}

/** Throws unless the character has the roles that `format` needs to hold its motion. */
export function requireHumanoid({ roles }: Rig, format: string): void {
  if (roles.hips !== undefined) return;
  throw new InputError(
    'not-a-humanoid',
    text`${format} holds the motion of a humanoid, and the character is not one. Export it as GLB or BVH, or map its bones.`,
  );
}

/** The normalised motion with exactly one key for each of the tracks', whatever their rate. */
function readRoles(rig: Rig, sampled: Track[], frames: number): HumanoidMotion {
  const fps = 30;
  const times = Float64Array.from({ length: frames }, (_, frame) => frame / fps);
  const tracks = sampled.map((track) => ({ ...track, times }));
  const clip = { name: '', durationSeconds: times[frames - 1], fps, tracks };
  // The tracks have append in them already.
  return readHumanoid(clip, { ...rig, mmd: undefined });
}

/** The rest pose with each role turned as the stance has it. */
function poseInStance(rig: Rig): Pose {
  const { rotations } = stanceOf(rig);
  const roleOf = new Map(roleEntries(rig.roles).map(([role, node]) => [node, role]));
  const pose = createPose(rig);
  const world = createWorld(rig);
  for (const node of rig.order) {
    const role = roleOf.get(node);
    const wanted = role && rotations[role];
    if (wanted) {
      const undoParent = worldRotation(world, parentEntry(rig, node)).invert();
      undoParent
        .multiply(new Quaternion(...wanted))
        .multiply(halfTurnOf(rig.nodes[node]))
        .toArray(pose.rotations, 4 * node);
    }
    updateWorld(world, rig, pose, [node]);
  }
  return pose;
}

/** With `stands`, the figure rests on the floor where the stance does, and not where the file left it. */
function copySkeleton(character: Rig, kept: Roles, tPose: Pose, stands: boolean): Rig {
  const [rest, posed] = [createWorld(character), createWorld(character, tPose)];
  // By way of the rest pose, because a foot need not hang from its leg.
  const offset = (node: number, from: number): RigNode['position'] =>
    worldPosition(rest, node)
      .sub(worldPosition(rest, from))
      .applyQuaternion(worldRotation(rest, from).invert())
      .applyQuaternion(worldRotation(posed, from))
      .toArray();

  const nodes: RigNode[] = [];
  const roles: Roles = {};
  for (const [role, node] of roleEntries(kept)) {
    const parent = presentParent(kept, role);
    const position = parent ? offset(node, kept[parent] ?? 0) : worldPosition(rest, node).toArray();
    roles[role] = nodes.push(createNode(role, (parent && roles[parent]) ?? -1, { position })) - 1;
  }
  // Only its end shows which way a last bone points.
  const parents = new Set(nodes.map(({ parent }) => parent));
  for (const [role, node] of roleEntries(kept)) {
    const [tip] = parents.has(roles[role] ?? 0) ? [] : tipNodes(character, role);
    if (tip === undefined || role === 'head') continue;
    nodes.push(createNode(`${role}End`, roles[role] ?? 0, { position: offset(tip, node) }));
  }
  const rig = createRig(nodes, { roles });
  if (stands) {
    const standing = new Vector3(...stanceOf(character).pelvis);
    nodes[0].position = standing.sub(pelvisOffset(rig)).toArray();
  }
  return rig;
}

/** From the hips to midway between the hip joints, at rest. */
export function pelvisOffset(rig: Rig): Vector3 {
  const world = createWorld(rig);
  return centre(world, pelvisNodes(rig)).sub(worldPosition(world, rig.roles.hips ?? 0));
}

/** Where the figure's hips must be for its hip joints to be where the character's are. */
function placeHips(
  humanoid: Rig,
  character: Rig,
  pelvis: Float64Array,
  turns: Float32Array,
): Float32Array {
  const { legMetres, pelvis: standing } = stanceOf(character);
  const offset = pelvisOffset(humanoid).toArray();
  const turned = [0, 0, 0];
  const values = new Float32Array(pelvis.length);
  for (let o = 0; o < values.length; o += 3) {
    rotateVec3(turned, 0, turns, (4 * o) / 3, offset, 0);
    for (let k = 0; k < 3; k++) values[o + k] = standing[k] + legMetres * pelvis[o + k] - turned[k];
  }
  return values;
}

/** `turns` · `by` for each of `frames`. A motion in which nothing moves has fewer keys, all alike. */
function multiplyEach(turns: ArrayLike<number>, by: number[], frames: number): Float32Array {
  const out = new Float32Array(4 * frames);
  for (let o = 0; o < out.length; o += 4) multiplyQuat(out, o, turns, o % turns.length, by, 0);
  return out;
}

function relativeTo(parent: Float32Array | undefined, turns: Float32Array): Float32Array {
  const out = turns.slice();
  const undo = new Float64Array(4);
  for (let o = 0; parent && o < out.length; o += 4) {
    invertQuat(undo, 0, parent, o);
    multiplyQuat(out, o, undo, 0, turns, o);
    normalizeQuat(out, o);
  }
  alignHemispheres(out);
  return out;
}

/** Eyes go by gaze, and IK, append and constraints only follow the others. */
function findLost(rig: Rig, sampled: Track[]): number[] {
  const mmd = rig.mmd?.bones ?? [];
  const accounted = new Set([
    ...roleEntries(rig.roles).flatMap(([, node]) => lineage(rig, node)),
    ...eyeNodes(rig),
    ...(rig.followers?.map(({ node }) => node) ?? []),
    ...(rig.vrm?.constraints.map(({ node }) => node) ?? []),
    ...mmd.flatMap(({ append }, node) => (append ? [node] : [])),
    ...mmd.flatMap(({ ik }, node) => (ik ? lineage(rig, node) : [])),
    ...mmd.flatMap(({ ik }) => ik?.links.map(({ node }) => node) ?? []),
  ]);
  const rest = createPose(rig);
  const moved = sampled.filter((t) => movesNode(t) && !accounted.has(t.target) && departs(t, rest));
  return [...new Set(moved.map(({ target }) => target))];
}
