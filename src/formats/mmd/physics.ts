import { Euler, Quaternion } from 'three';
import { type Warning, warning } from '../../base/problem';
import { listNames, text } from '../../base/text';
import { clamp, type Quat } from '../../rig/math';
import type { BodyMode, BodyShape, Joint, MmdRig, RigidBody } from '../../rig/mmd/types';
import type { Cursor } from './cursor';
import { type BodyRecord, isIndex, type MmdModel } from './model';

/** The size of a record after its name and indices, which is the same in PMX and PMD. */
export const BODY_BYTES = 61;
export const JOINT_BYTES = 96;

const MODES: BodyMode[] = ['follow', 'drive', 'turn'];
const SMALLEST_SIZE_UNITS = 0.01;
/** Riggers use enormous masses and springs on purpose. */
const ANY_SIZE = Number.MAX_VALUE;

export function readBody(cursor: Cursor, name: string, node: number): BodyRecord {
  return {
    name,
    node,
    group: cursor.u8(),
    collidesWith: cursor.u16(),
    shape: cursor.u8(),
    size: cursor.triple(),
    position: cursor.vector(),
    rotation: readEuler(cursor),
    mass: cursor.float(ANY_SIZE),
    linearDamping: cursor.float(ANY_SIZE),
    angularDamping: cursor.float(ANY_SIZE),
    restitution: cursor.float(),
    friction: cursor.float(),
    mode: cursor.u8(),
  };
}

export function readJoint(cursor: Cursor, name: string, indexBytes: number): Joint {
  return {
    name,
    bodies: [cursor.int(indexBytes), cursor.int(indexBytes)],
    position: cursor.vector(),
    rotation: readEuler(cursor),
    linearLimits: cursor.linearRange(),
    angularLimits: cursor.angularRange(),
    linearStiffness: cursor.triple(ANY_SIZE),
    angularStiffness: cursor.triple(ANY_SIZE),
  };
}

function readEuler(cursor: Cursor): Quat {
  return new Quaternion().setFromEuler(new Euler(...cursor.angles(), 'YXZ')).toArray();
}

/** Validates and repairs the bodies and joints for simulation. Bodies keep their indices. */
export function buildPhysics(
  model: MmdModel,
  warnings: Warning[],
): Pick<MmdRig, 'bodies' | 'joints'> {
  const repaired: string[] = [];
  const bodies = model.bodies.map((record) => {
    const { body, isRepaired } = buildBody(record, model.bones.length);
    if (isRepaired) repaired.push(body.name);
    return body;
  });
  if (repaired.length > 0) {
    const what = text`Rigid bodies with an impossible size, mass, bone or setting were repaired: ${listNames(repaired)}.`;
    warnings.push(warning('bad-body', what));
  }
  const isValid = ({ bodies: [a, b] }: Joint): boolean =>
    a !== b && isIndex(a, bodies.length) && isIndex(b, bodies.length);
  const skipped = model.joints.filter((joint) => !isValid(joint)).map(({ name }) => name);
  if (skipped.length > 0) {
    const what = text`Joints that do not join two rigid bodies were skipped: ${listNames(skipped)}.`;
    warnings.push(warning('bad-joint', what));
  }
  return { bodies, joints: model.joints.filter(isValid) };
}

function buildBody(record: BodyRecord, bones: number): { body: RigidBody; isRepaired: boolean } {
  const { size, ...rest } = record;
  let isRepaired = false;
  const unless = <T>(isBad: boolean, value: T, fallback: T): T => {
    isRepaired ||= isBad;
    return isBad ? fallback : value;
  };
  const extent = (axis: number): number => unless(size[axis] <= 0, size[axis], SMALLEST_SIZE_UNITS);
  const buildShape = (kind: number): BodyShape => {
    if (kind === 0) return { kind: 'sphere', radius: extent(0) };
    if (kind === 1) return { kind: 'box', halfExtents: [extent(0), extent(1), extent(2)] };
    return { kind: 'capsule', radius: extent(0), length: unless(size[1] < 0, size[1], 0) };
  };
  // With no mass, a simulated body would hang in the air where it started.
  const cannotMove = record.mode > 2 || (record.mode > 0 && record.mass <= 0);
  const body: RigidBody = {
    ...rest,
    node: unless(record.node >= bones || record.node < -1, record.node, -1),
    mode: unless(cannotMove, MODES[record.mode], 'follow'),
    shape: buildShape(unless(record.shape > 2, record.shape, 0)),
    group: unless(record.group > 15, record.group, 15),
    // Bullet does the same, so larger values already act as 1 in MMD.
    linearDamping: clamp(record.linearDamping, 0, 1),
    angularDamping: clamp(record.angularDamping, 0, 1),
  };
  return { body, isRepaired };
}
