import { CURVE_BYTES } from '../../rig/mmd/curves';
import { KEY_NAME_BYTES, SWITCH_NAME_BYTES } from '../../rig/mmd/names';
import type { ExportNote } from '../export-note';
import { type ByteWriter, nameField, startFile } from './byte-writer';
import { CURVE_ROWS_BYTES, KEY_BYTES, PHYSICS_AT, PHYSICS_OFF } from './layout';
import { writeVmdNote } from './note';

/** What a VMD holds, right-handed and in MMD units. Long names are truncated, as MMD does. */
export interface VmdMotion extends ExportNote {
  modelName: string;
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
  /** For each key, the incoming curves of X, Y, Z and rotation: x1, y1, x2 and y2 each. */
  curves: Uint8Array;
  /** If false, the keys move the bone instead of its rigid body. */
  hasPhysics: boolean;
}

export interface VmdMorph {
  name: string;
  frames: ArrayLike<number>;
  weights: ArrayLike<number>;
}

export const KEY_CURVE_BYTES = 4 * CURVE_BYTES;

export function countKeys(groups: readonly { frames: ArrayLike<number> }[]): number {
  return groups.reduce((sum, { frames }) => sum + frames.length, 0);
}

export function encodeVmd(motion: VmdMotion): Uint8Array {
  const { modelName, bones, morphs, switches } = motion;
  const [boneKeys, morphKeys] = [countKeys(bones), countKeys(morphs)];
  const switchBytes =
    switches.length > 0 ? KEY_BYTES.ik + (SWITCH_NAME_BYTES + 1) * switches.length : 0;
  const writer = startFile(
    modelName,
    KEY_BYTES.bone * boneKeys + KEY_BYTES.morph * morphKeys + switchBytes,
  );
  writer.u32(boneKeys);
  for (const bone of bones) writeBone(writer, bone);
  writer.u32(morphKeys);
  for (const morph of morphs) writeMorph(writer, morph);
  for (const _ of ['camera', 'light', 'shadow']) writer.u32(0);
  writer.u32(switches.length > 0 ? 1 : 0);
  if (switches.length > 0) writeSwitches(writer, switches);
  writeVmdNote(writer.file, motion);
  return writer.file;
}

function writeBone(writer: ByteWriter, bone: VmdBone): void {
  const { frames, positions: p, rotations: q, curves } = bone;
  const name = nameField(bone.name, KEY_NAME_BYTES);
  const rows = new Uint8Array(CURVE_ROWS_BYTES);
  for (let key = 0; key < frames.length; key++) {
    writer.bytes(name);
    writer.u32(frames[key]);
    // MMD is left-handed.
    for (let k = 0; k < 3; k++) writer.float(k === 2 ? 0 - p[3 * key + k] : p[3 * key + k]);
    for (let k = 0; k < 4; k++) writer.float(k < 2 ? 0 - q[4 * key + k] : q[4 * key + k]);
    // The first row has the four x1, then the four y1, x2 and y2. Row r is that shifted left by r.
    for (let i = 0; i < 16; i++) {
      const byte = curves[KEY_CURVE_BYTES * key + CURVE_BYTES * (i % 4) + (i >> 2)];
      for (let row = 0; row < 4 && row <= i; row++) rows[16 * row + i - row] = byte;
    }
    for (let k = 0; k < 2; k++) rows[PHYSICS_AT + k] = bone.hasPhysics ? 0 : PHYSICS_OFF[k];
    writer.bytes(rows);
  }
}

function writeMorph(writer: ByteWriter, { name, frames, weights }: VmdMorph): void {
  const bytes = nameField(name, KEY_NAME_BYTES);
  for (let key = 0; key < frames.length; key++) {
    writer.bytes(bytes);
    writer.u32(frames[key]);
    writer.float(weights[key]);
  }
}

function writeSwitches(writer: ByteWriter, switches: VmdMotion['switches']): void {
  const [frame, isVisible] = [0, 1];
  writer.u32(frame);
  writer.bytes([isVisible]);
  writer.u32(switches.length);
  for (const { name, isOn } of switches) {
    writer.bytes(nameField(name, SWITCH_NAME_BYTES));
    writer.bytes([Number(isOn)]);
  }
}
