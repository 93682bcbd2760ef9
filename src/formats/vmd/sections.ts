import type { Switch, Track } from '../../rig/clip';
import type { Quat, Vec3 } from '../../rig/math';
import { CURVE_BYTES, CURVE_MAX } from '../../rig/mmd/curves';
import { KEY_NAME_BYTES, SWITCH_NAME_BYTES } from '../../rig/mmd/names';
import type { Cursor } from '../mmd/cursor';
import { type KeyGroup, type Names, sortKeys, type VmdKey } from './keys';
import { CURVE_ROWS_BYTES, KEY_BYTES, PHYSICS_AT, PHYSICS_OFF } from './layout';

interface BoneKey extends VmdKey {
  position: Vec3;
  rotation: Quat;
  curves: Uint8Array;
}

interface SwitchKey extends VmdKey {
  isOn: boolean;
}

/** Reads the bone keys: a rotation and a position track for each bone, and its physics switch. */
export function readBoneKeys(
  cursor: Cursor,
  names: Names,
): { tracks: Track[]; switches: Switch[] } {
  // A baked dance has millions of keys, so only offsets are kept, and keys are read bone by bone.
  const places = Array.from({ length: cursor.count(KEY_BYTES.bone) }, () => ({
    target: names.indexOf(cursor.bytes(KEY_NAME_BYTES)),
    frame: cursor.u32(),
    at: cursor.skip(KEY_BYTES.bone - KEY_NAME_BYTES - 4),
  }));
  const readKey = ({ target, frame, at }: VmdKey & { at: number }): BoneKey =>
    cursor.revisit(at, () => ({
      target,
      frame,
      position: cursor.vector(),
      rotation: cursor.quaternion(),
      curves: cursor.bytes(CURVE_ROWS_BYTES),
    }));
  const tracks: Track[] = [];
  const switches: Switch[] = [];
  for (const { keys, ...rest } of sortKeys(places)) {
    const group = { ...rest, keys: keys.map(readKey) };
    tracks.push(boneTrack(group, 'rotation'), boneTrack(group, 'position'));
    if (!group.keys.every(hasPhysics)) switches.push(toSwitch('physics', group, hasPhysics));
  }
  return { tracks, switches };
}

function hasPhysics({ curves }: BoneKey): boolean {
  return curves[PHYSICS_AT] !== PHYSICS_OFF[0] || curves[PHYSICS_AT + 1] !== PHYSICS_OFF[1];
}

/**
 * The 64 curve bytes are four rows: X, Y, Z and rotation. The first row repeats the others, but the
 * physics switch overwrites part of it, so each curve is read from its own.
 */
const CURVE_ROWS = { position: [0, 1, 2], rotation: [3] };

function boneTrack(
  { target, keys, times }: KeyGroup<BoneKey>,
  channel: 'rotation' | 'position',
): Track {
  const rows = CURVE_ROWS[channel];
  const width = keys[0][channel].length;
  const values = new Float32Array(width * keys.length);
  const easing = new Uint8Array(CURVE_BYTES * rows.length * keys.length);
  let end = 0;
  for (const [i, key] of keys.entries()) {
    values.set(key[channel], width * i);
    for (const row of rows) {
      for (let k = 0; k < CURVE_BYTES; k++) {
        easing[end++] = Math.min(key.curves[16 * row + 4 * k], CURVE_MAX);
      }
    }
  }
  return { channel, target, times, values, interpolation: 'linear', easing };
}

export function readMorphKeys(cursor: Cursor, names: Names): Track[] {
  const all = Array.from({ length: cursor.count(KEY_BYTES.morph) }, () => ({
    target: names.indexOf(cursor.bytes(KEY_NAME_BYTES)),
    frame: cursor.u32(),
    weight: cursor.float(),
  }));
  return sortKeys(all).map(({ target, keys, times }) => {
    const values = Float32Array.from(keys, ({ weight }) => weight);
    return { channel: 'morph', target, times, values, interpolation: 'linear' };
  });
}

/** Reads the records that show or hide the model and switch its IK. */
export function readIkKeys(cursor: Cursor, names: Names): { switches: Switch[]; hides: boolean } {
  const all: SwitchKey[] = [];
  let hides = false;
  for (let records = cursor.count(KEY_BYTES.ik); records > 0; records--) {
    const frame = cursor.u32();
    if (cursor.u8() === 0) hides = true;
    for (let goals = cursor.count(SWITCH_NAME_BYTES + 1); goals > 0; goals--) {
      const target = names.indexOf(cursor.bytes(SWITCH_NAME_BYTES));
      all.push({ target, frame, isOn: cursor.u8() !== 0 });
    }
  }
  return {
    switches: sortKeys(all).map((group) => toSwitch('ik', group, (key) => key.isOn)),
    hides,
  };
}

function toSwitch<T extends VmdKey>(
  kind: Switch['kind'],
  { target, keys, times }: KeyGroup<T>,
  isOn: (key: T) => boolean,
): Switch {
  return { kind, node: target, times, on: Uint8Array.from(keys, (key) => Number(isOn(key))) };
}
