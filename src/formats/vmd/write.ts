import { CURVE_BYTES } from '../../rig/mmd/curves';
import { KEY_NAME_BYTES, SWITCH_NAME_BYTES } from '../../rig/mmd/names';
import { CURVE_ROWS_BYTES, KEY_BYTES, PHYSICS_AT, PHYSICS_OFF } from './layout';
import { writeVmdNote } from './note';
import { field, type Pen, startFile } from './pen';

/** What a VMD holds, right-handed and in MMD units. Names that are too long are cut, as MMD cuts them. */
export interface VmdMotion {
  modelName: string;
  /** As on a `Clip`. */
  armSpacing?: number;
  bones: VmdBone[];
  morphs: VmdMorph[];
  /** The state of each IK goal from frame 0 on. */
  switches: { name: string; isOn: boolean }[];
}

export interface VmdBone {
  name: string;
  frames: ArrayLike<number>;
  /** Offsets from rest, 3 per key. */
  positions: ArrayLike<number>;
  rotations: ArrayLike<number>;
  /** For each key, the curves of X, Y, Z and rotation that arrive at it: x1, y1, x2 and y2 each. */
  curves: Uint8Array;
  /** False has the keys move the bone in place of its rigid body. */
  hasPhysics: boolean;
}

export interface VmdMorph {
  name: string;
  frames: ArrayLike<number>;
  weights: ArrayLike<number>;
}

export const KEY_CURVE_BYTES = 4 * CURVE_BYTES;

export function countKeys(runs: readonly { frames: ArrayLike<number> }[]): number {
  return runs.reduce((sum, { frames }) => sum + frames.length, 0);
}

export function encodeVmd(motion: VmdMotion): Uint8Array {
  const { modelName, bones, morphs, switches } = motion;
  const [boneKeys, morphKeys] = [countKeys(bones), countKeys(morphs)];
  const switchBytes =
    switches.length > 0 ? KEY_BYTES.ik + (SWITCH_NAME_BYTES + 1) * switches.length : 0;
  const pen = startFile(
    modelName,
    KEY_BYTES.bone * boneKeys + KEY_BYTES.morph * morphKeys + switchBytes,
  );
  pen.u32(boneKeys);
  for (const bone of bones) writeBone(pen, bone);
  pen.u32(morphKeys);
  for (const morph of morphs) writeMorph(pen, morph);
  for (const _ of ['camera', 'light', 'shadow']) pen.u32(0);
  pen.u32(switches.length > 0 ? 1 : 0);
  if (switches.length > 0) writeSwitches(pen, switches);
  writeVmdNote(pen.file, motion);
  return pen.file;
}

function writeBone(pen: Pen, bone: VmdBone): void {
  const { frames, positions: p, rotations: q, curves } = bone;
  const name = field(bone.name, KEY_NAME_BYTES);
  const rows = new Uint8Array(CURVE_ROWS_BYTES);
  for (let key = 0; key < frames.length; key++) {
    pen.bytes(name);
    pen.u32(frames[key]);
    pen.floats(p[3 * key], p[3 * key + 1], 0 - p[3 * key + 2]);
    pen.floats(0 - q[4 * key], 0 - q[4 * key + 1], q[4 * key + 2], q[4 * key + 3]);
    // The first row has the four x1, then the four y1, x2 and y2. Row r is it shifted left by r.
    for (let i = 0; i < 16; i++) {
      rows[i] = curves[KEY_CURVE_BYTES * key + CURVE_BYTES * (i % 4) + (i >> 2)];
    }
    for (let row = 1; row < 4; row++) rows.copyWithin(16 * row, row, 16);
    rows.set(bone.hasPhysics ? [0, 0] : PHYSICS_OFF, PHYSICS_AT);
    pen.bytes(rows);
  }
}

function writeMorph(pen: Pen, { name, frames, weights }: VmdMorph): void {
  const bytes = field(name, KEY_NAME_BYTES);
  for (let key = 0; key < frames.length; key++) {
    pen.bytes(bytes);
    pen.u32(frames[key]);
    pen.floats(weights[key]);
  }
}

function writeSwitches(pen: Pen, switches: VmdMotion['switches']): void {
  const [frame, isVisible] = [0, 1];
  pen.u32(frame);
  pen.bytes([isVisible]);
  pen.u32(switches.length);
  for (const { name, isOn } of switches) {
    pen.bytes(field(name, SWITCH_NAME_BYTES));
    pen.bytes([Number(isOn)]);
  }
}
