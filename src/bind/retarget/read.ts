import { Quaternion } from 'three';
import { type Clip, keyedTargets, movesNode, type Track } from '../../rig/clip';
import { multiplyQuat, rotateVec3 } from '../../rig/math';
import { ancestors, chainsTo, isWithin, type Rig } from '../../rig/rig';
import { type Role, roleEntries } from '../../rig/roles';
import { multiplyKeys, relativeKeys } from '../../rig/turn-keys';
import { createWorld, type World, worldRotation } from '../../rig/world';
import { forEachWorld, isStepped, sampleTimes } from '../../solve/clip-frames';
import { boneVector, hipAxis, pelvisNodes, tipNodes } from '../humanoid/body';
import { LEFT, TINY } from '../humanoid/orient';
import { classifyPose } from '../humanoid/rest-pose';
import { stanceOf } from '../humanoid/stance';
import { tPoseDirection } from '../humanoid/t-pose';
import {
  commonAncestor,
  hipsLineage,
  lineage,
  linksBetween,
  presentParent,
} from '../humanoid/tree';
import type { HumanoidMotion } from './motion';
import { rigidNodes, worldTurns } from './rigid-chain';

/** Plain arrays would slow the shared arithmetic down for every caller, so these are typed. */
interface SourceJoint {
  role: Role;
  node: number;
  /** The inverse of its T-pose rotation. */
  undo: Float64Array;
  /** Two joints that it is aimed by, and the direction from one to the other in the T-pose. */
  aim?: { from: number; tip: number; direction: Float64Array };
}

/** Reads a clip on a humanoid skeleton into the normalised form. */
export function readHumanoid(clip: Clip, rig: Rig): HumanoidMotion {
  const stance = stanceOf(rig);
  const roles = { ...rig.roles, hips: pelvisBone(rig) };
  const entries = roleEntries(roles);
  const rest = createWorld(rig);
  /** Takes a role's node from its rest to the T-pose. */
  const straighten = (role: Role): Quaternion =>
    new Quaternion(...(stance.rotations[role] ?? [])).multiply(
      worldRotation(rest, rig.roles[role] ?? 0).invert(),
    );
  const aims = new Map(entries.map(([role]) => [role, aimOf(rig, rest, role)]));
  aims.set('hips', hipLine(rig, rest, straighten('hips')));
  const nodes = chainsTo(
    rig,
    entries.flatMap(([role, node]) => [node, aims.get(role)?.tip ?? node]),
  );
  const tracks = clip.tracks.filter((track) => movesNode(track) && nodes.includes(track.target));
  const times = sampleTimes(clip, tracks);
  const joints = entries.map(
    ([role, node]): SourceJoint => ({
      role,
      node,
      undo: new Float64Array(
        straighten(role).multiply(worldRotation(rest, node)).invert().toArray(),
      ),
      aim: aims.get(role),
    }),
  );
  const rigid = rigidNodes(rig, tracks);
  const placed = keyedTargets(tracks, 'position');
  const isRigid = ({ node, aim }: SourceJoint): boolean =>
    rigid.has(node) &&
    (!aim || (aim.from === node && rig.nodes[aim.tip].parent === node && !placed.has(aim.tip)));
  const travels = hipsLineage(rig).some((node) => placed.has(node));
  const loose = joints.filter((joint) => !isRigid(joint));
  const { rotations, pelvis } = readPosed(rig, tracks, loose, times, travels);
  return {
    times,
    interpolation: isStepped(tracks) ? 'step' : 'linear',
    rotations: { ...rotations, ...readRigid(rig, rest, tracks, joints.filter(isRigid), times) },
    keyed: keyedRoles({ ...rig, roles }, tracks),
    pelvis,
  };
}

/** Reads joints whose aim differs from their bone by the same in every pose. */
function readRigid(
  rig: Rig,
  rest: World,
  tracks: readonly Track[],
  joints: SourceJoint[],
  times: Float64Array,
): HumanoidMotion['rotations'] {
  const nodes = joints.map(({ node }) => node);
  const turns = worldTurns(rig, tracks, nodes, times);
  const rotations: HumanoidMotion['rotations'] = {};
  for (const [i, joint] of joints.entries()) {
    const undo = new Float32Array(4);
    readJoint(undo, 0, joint, rest);
    relativeKeys(undo, new Float32Array(worldRotation(rest, joint.node).toArray()), undo);
    const world = turns.get(joint.node) ?? undo;
    // The keys are reused, unless another role has the same node.
    const keys = nodes.includes(joint.node, i + 1) ? world.slice() : world;
    rotations[joint.role] = multiplyKeys(keys, keys, undo);
  }
  return rotations;
}

/** Poses the skeleton key by key, for the joints that need it, and for the pelvis if it `travels`. */
function readPosed(
  rig: Rig,
  tracks: readonly Track[],
  joints: SourceJoint[],
  times: Float64Array,
  travels: boolean,
): Pick<HumanoidMotion, 'rotations' | 'pelvis'> {
  const stance = stanceOf(rig);
  const hipJoints = pelvisNodes(rig);
  const ends = joints.flatMap(({ node, aim }) => (aim ? [node, aim.from, aim.tip] : node));
  const nodes = chainsTo(rig, [...ends, ...hipJoints]);
  const needed = tracks.filter(({ target }) => nodes.includes(target));
  const keys = joints.map(() => new Float32Array(4 * times.length));
  const pelvis = travels ? new Float64Array(3 * times.length) : undefined;
  forEachWorld(rig, needed, nodes, times, (world, key) => {
    for (let i = 0; i < joints.length; i++) readJoint(keys[i], 4 * key, joints[i], world);
    for (let k = 0; pelvis && k < 3; k++) {
      const a = world.matrices[16 * hipJoints[0] + 12 + k];
      const b = world.matrices[16 * hipJoints[hipJoints.length - 1] + 12 + k];
      pelvis[3 * key + k] = ((a + b) / 2 - stance.pelvis[k]) / stance.legMetres;
    }
  });
  return { rotations: Object.fromEntries(joints.map(({ role }, i) => [role, keys[i]])), pelvis };
}

/** The bone that the legs hang from: the hips, or a pelvis beneath them that turns without the spine. */
function pelvisBone(rig: Rig): number | undefined {
  const { hips, spine } = rig.roles;
  const legs = pelvisNodes(rig);
  const fork = legs.length === 2 ? commonAncestor(rig, legs) : undefined;
  if (hips === undefined || spine === undefined || fork === undefined) return hips;
  return isWithin(rig, fork, hips) && !isWithin(rig, spine, fork) ? fork : hips;
}

/** The bones that carry a leg and not the spine, such as a pelvis or one of its halves. */
function pelvisLinks(rig: Rig): number[] {
  const { hips, spine } = rig.roles;
  if (hips === undefined || spine === undefined) return [];
  return pelvisNodes(rig)
    .flatMap((joint) => ancestors(rig, joint))
    .filter((link) => isWithin(rig, link, hips) && !isWithin(rig, spine, link));
}

/** The hip joints show how the pelvis tilts, where each hangs from a half of its own. */
function hipLine(rig: Rig, rest: World, straighten: Quaternion): SourceJoint['aim'] {
  const [tip, from] = pelvisNodes(rig);
  if (from === undefined || pelvisLinks(rig).every((link) => link === pelvisBone(rig)))
    return undefined;
  const across = hipAxis(rig, rest);
  if (across.length() < TINY) return undefined;
  // A rest in mid-step has a tilt of its own.
  const isLevel = classifyPose(rig, rest) !== 'posed';
  const direction = isLevel ? across.applyQuaternion(straighten).normalize() : LEFT;
  return { from, tip, direction: Float64Array.from(direction) };
}

function aimOf(rig: Rig, rest: World, role: Role): SourceJoint['aim'] {
  const direction = /(Arm|Leg)$/.test(role) && tPoseDirection(role);
  const tips = direction ? tipNodes(rig, role) : [];
  if (!direction || tips.length !== 1) return undefined;
  const hasLength = boneVector(rig, rest, role, tips).length() > TINY;
  const from = rig.roles[role] ?? 0;
  return hasLength ? { from, tip: tips[0], direction: Float64Array.from(direction) } : undefined;
}

const turned = new Float64Array(4);
const arc = new Float64Array(4);
const pointing = new Float64Array(3);

function readJoint(
  keys: Float32Array,
  o: number,
  { node, undo, aim }: SourceJoint,
  world: World,
): void {
  multiplyQuat(turned, 0, world.rotations, 4 * node, undo, 0);
  let scale = 1;
  if (aim) {
    // Double knees, bent twist bones and keyed positions all move the next joint off the bone.
    const m = world.matrices;
    const x = m[16 * aim.tip + 12] - m[16 * aim.from + 12];
    const y = m[16 * aim.tip + 13] - m[16 * aim.from + 13];
    const z = m[16 * aim.tip + 14] - m[16 * aim.from + 14];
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
  const turning = keyedTargets(tracks, 'rotation');
  const keyed = roleEntries(rig.roles).filter(([role, node]) => {
    const parent = presentParent(rig.roles, role);
    const parentNode = parent && rig.roles[parent];
    const upper = parentNode === undefined ? [] : lineage(rig, parentNode);
    return linksBetween(lineage(rig, node), upper).some((link) => turning.has(link));
  });
  const own = keyed.map(([role]) => role);
  // Half of a pelvis tilts the hips, and all that hangs from them makes up for that.
  const tilts = pelvisLinks(rig).some((link) => turning.has(link));
  const pelvis: Role[] = tilts ? ['hips', 'spine', 'leftUpperLeg', 'rightUpperLeg'] : [];
  return new Set([...own, ...pelvis.filter((role) => rig.roles[role] !== undefined)]);
}
