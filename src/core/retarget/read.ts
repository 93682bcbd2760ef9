import { Quaternion } from 'three';
import { type Clip, channelValues, sampleTrack, type Track, WIDTH } from '../clip';
import { createCursor } from '../cursor';
import { boneVector, pelvisNodes, tipNodes } from '../humanoid/body';
import { TINY } from '../humanoid/orient';
import { stanceOf } from '../humanoid/stance';
import { tPoseDirection } from '../humanoid/t-pose';
import { lineage, linksBetween, presentParent } from '../humanoid/tree';
import { multiplyQuat, rotateVec3 } from '../math';
import { createMmdFinisher } from '../mmd/finish';
import { createPose } from '../pose';
import { chainsTo, type Rig } from '../rig';
import { type Role, roleEntries } from '../roles';
import { distinctTimes, frameTimes } from '../time';
import { createWorld, updateWorld, type World } from '../world';
import type { HumanoidMotion } from './motion';

/** Plain arrays would slow the shared arithmetic down for every caller, so these are typed. */
interface Joint {
  role: Role;
  node: number;
  /** The inverse of its T-pose rotation. */
  undo: Float64Array;
  keys: Float32Array;
  /** On a limb: the next joint, and where the bone points in the T-pose. */
  aim?: { tip: number; direction: Float64Array };
}

/** Past this many frames, a clip is sampled only where it has keys. */
const MOST_FRAMES = 100_000;

/** When to sample `tracks`: every frame, since joints that turn together do not turn evenly. */
export function sampleTimes(clip: Clip, tracks: readonly Track[]): Float64Array {
  const { durationSeconds } = clip;
  const fps = clip.fps < 20 ? clip.fps * Math.ceil(30 / clip.fps) : clip.fps;
  if (!isStepped(tracks) && durationSeconds * fps < MOST_FRAMES)
    return frameTimes(durationSeconds, fps);
  const times = [...new Set(tracks.map((track) => track.times))].flatMap((list) => [...list]);
  return distinctTimes([0, durationSeconds, ...times.filter((t) => t > 0 && t < durationSeconds)]);
}

export function isStepped(tracks: readonly Track[]): boolean {
  return tracks.every(({ interpolation, times }) => interpolation === 'step' || times.length === 1);
}

/** Calls `visit` with the world of `nodes`, which come parents first, at each of `times`. */
export function forEachWorld(
  rig: Rig,
  tracks: readonly Track[],
  nodes: readonly number[],
  times: Float64Array,
  visit: (world: World, key: number) => void,
): void {
  const pose = createPose(rig);
  const world = createWorld(rig, pose);
  const showMoving = createCursor(
    pose,
    tracks.filter((track) => track.times.length > 1),
  );
  for (const track of tracks) {
    sampleTrack(channelValues(pose, track.channel), WIDTH[track.channel] * track.target, track, 0);
  }
  // Append bones such as 肩C and 腰キャンセル lie on the way to an MMD model's limbs.
  const finisher = rig.mmd && createMmdFinisher(rig);
  const unfinished = pose.values.slice();
  for (let key = 0; key < times.length; key++) {
    if (finisher) pose.values.set(unfinished);
    showMoving(times[key]);
    finisher?.beforePhysics(pose);
    updateWorld(world, rig, pose, nodes);
    visit(world, key);
  }
}

export function movesNode({ channel }: Track): boolean {
  return channel !== 'morph' && channel !== 'gaze';
}

/** Reads a clip on a humanoid skeleton into the normalised form. */
export function readHumanoid(clip: Clip, rig: Rig): HumanoidMotion {
  const stance = stanceOf(rig);
  const entries = roleEntries(rig.roles);
  const rest = createWorld(rig);
  const aims = new Map(entries.map(([role]) => [role, aimOf(rig, rest, role)]));
  const nodes = chainsTo(
    rig,
    entries.flatMap(([role, node]) => [node, aims.get(role)?.tip ?? node]),
  );
  const tracks = clip.tracks.filter((track) => movesNode(track) && nodes.includes(track.target));
  const times = sampleTimes(clip, tracks);
  const joints = entries.map(
    ([role, node]): Joint => ({
      role,
      node,
      undo: Float64Array.from(new Quaternion(...(stance.rotations[role] ?? [])).invert()),
      keys: new Float32Array(4 * times.length),
      aim: aims.get(role),
    }),
  );
  const above = rig.roles.hips === undefined ? [] : lineage(rig, rig.roles.hips);
  const travels = tracks.some((t) => t.channel === 'position' && above.includes(t.target));
  const pelvis = travels ? new Float64Array(3 * times.length) : undefined;
  const hipJoints = pelvisNodes(rig);
  forEachWorld(rig, tracks, nodes, times, (world, key) => {
    for (let i = 0; i < joints.length; i++) readJoint(joints[i], world, 4 * key);
    for (let k = 0; pelvis && k < 3; k++) {
      const a = world.matrices[16 * hipJoints[0] + 12 + k];
      const b = world.matrices[16 * hipJoints[hipJoints.length - 1] + 12 + k];
      pelvis[3 * key + k] = ((a + b) / 2 - stance.pelvis[k]) / stance.legMetres;
    }
  });
  return {
    times,
    interpolation: isStepped(tracks) ? 'step' : 'linear',
    rotations: Object.fromEntries(joints.map(({ role, keys }) => [role, keys])),
    keyed: keyedRoles(rig, tracks),
    pelvis,
  };
}

function aimOf(rig: Rig, rest: World, role: Role): Joint['aim'] {
  const direction = /(Arm|Leg)$/.test(role) && tPoseDirection(role);
  const tips = direction ? tipNodes(rig, role) : [];
  if (!direction || tips.length !== 1) return undefined;
  const hasLength = boneVector(rig, rest, role, tips).length() > TINY;
  return hasLength ? { tip: tips[0], direction: Float64Array.from(direction) } : undefined;
}

const turned = new Float64Array(4);
const arc = new Float64Array(4);
const pointing = new Float64Array(3);

function readJoint({ node, undo, keys, aim }: Joint, world: World, o: number): void {
  multiplyQuat(turned, 0, world.rotations, 4 * node, undo, 0);
  let scale = 1;
  if (aim) {
    // Double knees, bent twist bones and keyed positions all move the next joint off the bone.
    const m = world.matrices;
    const x = m[16 * aim.tip + 12] - m[16 * node + 12];
    const y = m[16 * aim.tip + 13] - m[16 * node + 13];
    const z = m[16 * aim.tip + 14] - m[16 * node + 14];
    rotateVec3(pointing, 0, turned, 0, aim.direction, 0);
    arc[0] = pointing[1] * z - pointing[2] * y;
    arc[1] = pointing[2] * x - pointing[0] * z;
    arc[2] = pointing[0] * y - pointing[1] * x;
    arc[3] = pointing[0] * x + pointing[1] * y + pointing[2] * z + Math.sqrt(x * x + y * y + z * z);
    const squared = arc[0] * arc[0] + arc[1] * arc[1] + arc[2] * arc[2] + arc[3] * arc[3];
    if (squared > 0) {
      multiplyQuat(turned, 0, arc, 0, turned, 0);
      scale = 1 / Math.sqrt(squared);
    }
  }
  for (let k = 0; k < 4; k++) keys[o + k] = scale * turned[k];
}

function keyedRoles(rig: Rig, tracks: readonly Track[]): Set<Role> {
  const turning = new Set(tracks.filter((t) => t.channel === 'rotation').map((t) => t.target));
  const keyed = roleEntries(rig.roles).filter(([role, node]) => {
    const parent = presentParent(rig.roles, role);
    const parentNode = parent && rig.roles[parent];
    const upper = parentNode === undefined ? [] : lineage(rig, parentNode);
    return linksBetween(lineage(rig, node), upper).some((link) => turning.has(link));
  });
  return new Set(keyed.map(([role]) => role));
}
