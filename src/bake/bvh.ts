import { Matrix4, Quaternion, Vector3 } from 'three';
import { type Warning, warning } from '../base/problem';
import { listNames, text } from '../base/text';
import { type BvhJoint, encodeBvh } from '../formats/bvh/write';
import { repeated } from '../rig/clip';
import type { Vec3 } from '../rig/math';
import { createPose } from '../rig/pose';
import { childLists, listBones, type Rig } from '../rig/rig';
import { createWorld, updateWorld, type World, worldMatrix, worldPosition } from '../rig/world';
import { warnOfLostMorphs } from './losses';
import { FRAMES_PER_REPORT, type OnProgress, within } from './progress';
import type { Approximation, ExportSegment, Writer } from './writer';

const CENTIMETRES = 100;
/** A joint that slides no further than this, in centimetres, gets no position channels. */
const RIGID = 5e-4;
/** A scale change below this is ignored: it moves a point 3 cm away by less than 0.03 mm. */
const UNSCALED = 1e-3;
const END_CENTIMETRES = 5;

/** A bone being recorded as a BVH joint. At rest, joints have the world's axes, unlike bones. */
interface RecordedJoint extends BvhJoint {
  /** -1 for a root joint that the export adds. */
  node: number;
  parent: RecordedJoint | undefined;
  rotations: Float32Array;
  positions?: Float32Array;
  undoRest: Matrix4;
  /** At the current frame: the world position, and the inverse of the world rotation from rest. */
  at: Vector3;
  inverseRotation: Quaternion;
  isScaled: boolean;
}

export const writeBvh: Writer = async ({ name, segments: [segment], onProgress }) => {
  const { rig, times, fps } = segment;
  const joints = createJoints(rig, times.length);
  const warnings = nameJoints(rig, joints);
  const shown = record(segment, joints, within(onProgress, 0, 0.6));

  const scaled = joints.filter(({ isScaled }) => isScaled).map(({ node }) => node);
  const unscaled: Approximation = {
    bones: scaled,
    code: 'scale-not-carried',
    describe: (names) =>
      text`BVH has no scale, so these bones move and turn but keep their size: ${names}.`,
  };
  warnings.push(...warnOfLostMorphs(shown, 'BVH'));
  return {
    files: [{ name: `${name}.bvh`, bytes: encodeBvh(joints[0], times.length, fps) }],
    warnings,
    counts: [
      { label: text`Joints`, value: joints.length },
      { label: text`Frames`, value: times.length },
    ],
    coverage: [{ bones: rig.bones, morphs: [], approximations: [unscaled] }],
  };
};

function restingPositions({ offset, rotations }: RecordedJoint): Float32Array {
  return repeated(offset, rotations.length / 4);
}

/** Lists the joints parents first, under a single root, since few readers accept several. */
function createJoints(rig: Rig, frames: number): RecordedJoint[] {
  const rest = createWorld(rig);
  const children = childLists(rig.nodes);
  const bones = new Map(listBones(rig).map((bone) => [bone.node, bone]));
  const joints = new Map<number, RecordedJoint>();
  const add = (node: number, parent: RecordedJoint | undefined): void => {
    const at = node < 0 ? new Vector3() : place(rest, node);
    const offset = at.clone().sub(parent?.at ?? new Vector3());
    const tips = children[node] ?? [];
    const tip = tips.length === 1 ? place(rest, tips[0]).sub(at) : new Vector3();
    const joint: RecordedJoint = {
      name: node < 0 ? 'Root' : rig.nodes[node].name,
      offset: offset.toArray(),
      children: [],
      end: endOf(tip, offset, /(Foot|Toes)$/.test(bones.get(node)?.role ?? '')),
      rotations: new Float32Array(4 * frames),
      node,
      parent,
      undoRest: node < 0 ? new Matrix4() : worldMatrix(rest, node).invert(),
      at,
      inverseRotation: new Quaternion(),
      isScaled: false,
    };
    parent?.children.push(joint);
    joints.set(node, joint);
  };
  if ([...bones.values()].filter(({ parent }) => parent === 0).length !== 1) add(-1, undefined);
  for (const node of rig.order) {
    const bone = bones.get(node);
    if (bone) add(node, joints.get(rig.bones[bone.parent - 1] ?? -1));
  }
  return [...joints.values()];
}

function place(world: World, node: number, out = new Vector3()): Vector3 {
  return worldPosition(world, node, out).multiplyScalar(CENTIMETRES);
}

/** A leaf bone's End Site. With no tip, it extends the bone a little, or points a foot forwards. */
function endOf(tip: Vector3, offset: Vector3, isFoot: boolean): Vec3 {
  if (tip.length() > RIGID) return tip.toArray();
  if (isFoot) return [0, 0, END_CENTIMETRES];
  if (offset.length() <= RIGID) return [0, END_CENTIMETRES, 0];
  return offset.clone().clampLength(0, END_CENTIMETRES).toArray();
}

/**
 * Gives each joint a unique one-word name: readers split at spaces and find joints by name.
 * three.js would take square brackets for an index.
 */
function nameJoints(rig: Rig, joints: RecordedJoint[]): Warning[] {
  const fallbacks = new Map(listBones(rig).map((b) => [b.node, b.role ?? `bone${b.number}`]));
  const word = ({ name, node }: RecordedJoint): string =>
    name.trim().replace(/[\s{}[\]\p{Cc}\p{Cs}\p{Bidi_Control}]/gu, '_') ||
    (fallbacks.get(node) ?? '');
  const taken = new Set<string>();
  const changes: string[] = [];
  // Valid names are assigned first, so that none of them has to change.
  const isGood = (joint: RecordedJoint): number =>
    Number(joint.node >= 0 && word(joint) === joint.name);
  for (const joint of joints.toSorted((a, b) => isGood(b) - isGood(a))) {
    let name = word(joint);
    for (let n = 2; taken.has(name); n++) name = `${word(joint)}_${n}`;
    if (joint.node >= 0 && joint.name && name !== joint.name)
      changes.push(`${joint.name} → ${name}`);
    taken.add(name);
    joint.name = name;
  }
  if (changes.length === 0) return [];
  const what = text`BVH needs one distinct word for each joint, so these were renamed: ${listNames(changes)}.`;
  return [warning('bones-renamed', what)];
}

/** Records the joints' motion, and returns the names of the morphs that are animated. */
function record(segment: ExportSegment, joints: RecordedJoint[], onProgress: OnProgress): string[] {
  const { rig, times } = segment;
  const [pose, world] = [createPose(rig), createWorld(rig)];
  const shown = new Set<string>();
  for (let frame = 0; frame < times.length; frame++) {
    if (frame % FRAMES_PER_REPORT === 0) onProgress(frame / times.length);
    segment.poseAt(pose, times[frame]);
    updateWorld(world, rig, pose);
    for (const joint of joints) recordJoint(joint, world, frame);
    for (const [morph, { name, rest = 0 }] of rig.morphs.entries()) {
      if (Math.abs(pose.morphs[morph] - rest) > 1e-6) shown.add(name);
    }
  }
  return [...shown];
}

const [change, turn, size, local] = [new Matrix4(), new Quaternion(), new Vector3(), new Vector3()];

function recordJoint(joint: RecordedJoint, world: World, frame: number): void {
  const { node, parent, offset, rotations, at, inverseRotation } = joint;
  turn.copy(inverseRotation).invert();
  if (node >= 0) {
    worldMatrix(world, node, change).multiply(joint.undoRest);
    // A bone scaled to zero has no rotation to read, so it keeps the previous one.
    if (Math.abs(change.determinant()) > 1e-12) change.decompose(local, turn, size);
    else size.setScalar(0);
    joint.isScaled ||= size.subScalar(1).length() > UNSCALED;
    inverseRotation.copy(turn.normalize()).invert();
    place(world, node, at);
  }
  local.copy(at);
  if (parent) {
    turn.premultiply(parent.inverseRotation);
    local.sub(parent.at).applyQuaternion(parent.inverseRotation);
  }
  turn.toArray(rotations, 4 * frame);
  if (!joint.positions && local.distanceTo(size.fromArray(offset)) > RIGID) {
    joint.positions = restingPositions(joint);
  }
  if (joint.positions) local.toArray(joint.positions, 3 * frame);
}
