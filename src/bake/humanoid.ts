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
import { leavesRest, movesNode, type Track } from '../rig/clip';
import { alignHemispheres, invertQuat, multiplyQuat, normalizeQuat, rotateVec3 } from '../rig/math';
import { createPose, type Pose } from '../rig/pose';
import { halfTurnOf } from '../rig/reflection';
import { createNode, createRig, type Rig, type RigNode } from '../rig/rig';
import { type Role, type Roles, roleEntries } from '../rig/roles';
import { createWorld, parentEntry, updateWorld, worldPosition, worldRotation } from '../rig/world';
import { readFrame } from './losses';
import type { Approximation } from './writer';

/**
 * A humanoid's motion on a normalised skeleton: only the bones that have roles, in metres, in a
 * T-pose with identity rotations. Formats that address bones by role are written from it.
 */
export interface NormalizedHumanoid {
  /** Its nodes are named for their roles, and the hips are node 0. It has no eyes. */
  rig: Rig;
  /** Each role's node on the character and on `rig`. */
  bones: [own: number, humanoid: number][];
  /** The character pose that matches the rest pose of `rig`. */
  tPose: Pose;
  /** The character's rest pose, on `rig`. It applies wherever there is no track. */
  resting: Pose;
  /** The keyed rotations, and the hips' position if keyed, with a key at every time. */
  tracks: Track[];
  /** Animated bones of the character that have no counterpart in `rig`. */
  lost: number[];
}

/**
 * `sampled` is the final motion, with a key at each of `times`. `reference` chooses the T-pose: the
 * one measured on import (`stance`), or the rest pose, which is what VRM players use.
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
    const own = multiplyEach(
      motion.rotations[role] ?? new Float32Array(),
      Float64Array.from(fromStance),
      times.length,
    );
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

/** Limbs with twist bones. The normalised skeleton has none, so an import splits the roll again. */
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

/** Reads the normalised motion with exactly one key for each key of the tracks, at any rate. */
function readRoles(rig: Rig, sampled: Track[], frames: number): HumanoidMotion {
  const fps = 30;
  const times = Float64Array.from({ length: frames }, (_, frame) => frame / fps);
  const tracks = sampled.map((track) => ({ ...track, times }));
  const clip = { name: '', durationSeconds: times[frames - 1], fps, tracks };
  // The tracks already include MMD's append (inherited) transforms.
  return readHumanoid(clip, { ...rig, mmd: undefined });
}

/** The rest pose with each role rotated into the measured T-pose. */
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

/** With `stands`, the copy stands on the floor as the stance does, not where the file left it. */
function copySkeleton(character: Rig, kept: Roles, tPose: Pose, stands: boolean): Rig {
  const [rest, posed] = [createWorld(character), createWorld(character, tPose)];
  // Goes through the rest pose, because a foot need not be a descendant of its leg.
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
  // A leaf bone needs an end node to show its direction.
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

/** The hips positions that put the normalised skeleton's hip joints on the character's. */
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

/** `turns` · `by` for each of `frames`, in place. A still motion has fewer keys, which are repeated. */
function multiplyEach(turns: Float32Array, by: Float64Array, frames: number): Float32Array {
  const out = turns.length === 4 * frames ? turns : new Float32Array(4 * frames);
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

/** Eyes are stored as gaze. IK, append and constrained bones only follow other bones. */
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
  const moved = sampled.filter(
    (t) => movesNode(t) && !accounted.has(t.target) && leavesRest(t, rest),
  );
  return [...new Set(moved.map(({ target }) => target))];
}
