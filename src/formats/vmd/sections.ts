import { createTimeSharer } from '../../base/time';
import type { Switch, Track } from '../../rig/clip';
import { CURVE_BYTES, CURVE_MAX } from '../../rig/mmd/curves';
import { KEY_NAME_BYTES, SWITCH_NAME_BYTES } from '../../rig/mmd/names';
import type { Cursor } from '../mmd/cursor';
import { type Names, sortKeys, type VmdKey } from './keys';
import { CURVE_ROWS_BYTES, KEY_BYTES, PHYSICS_AT, PHYSICS_OFF } from './layout';

const FRAME_BYTES = 4;

interface SwitchKey extends VmdKey {
  isOn: boolean;
}

/** Reads the bone keys: a rotation and a position track for each bone, and its physics switch. */
export function readBoneKeys(
  cursor: Cursor,
  names: Names,
): { tracks: Track[]; switches: Switch[] } {
  // A baked dance has millions of keys, so only offsets are kept, and keys are read bone by bone.
  const places = new Map<number, number[]>();
  for (let left = cursor.count(KEY_BYTES.bone); left > 0; left--) {
    const target = names.indexOf(cursor.bytes(KEY_NAME_BYTES));
    const own = places.get(target) ?? [];
    own.push(cursor.skip(KEY_BYTES.bone - KEY_NAME_BYTES));
    places.set(target, own);
  }
  const share = createTimeSharer();
  const tracks: Track[] = [];
  const switches: Switch[] = [];
  for (const [target, offsets] of places) {
    const unsorted = offsets.map((at) => ({
      target,
      at,
      frame: cursor.revisit(at, () => cursor.u32()),
    }));
    const [group] = sortKeys(unsorted);
    const times = share(group.times);
    const { rotation, position, on } = readBone(cursor, group.keys);
    const shared = { target, times, interpolation: 'linear' } as const;
    tracks.push(
      { channel: 'rotation', ...shared, ...rotation },
      { channel: 'position', ...shared, ...position },
    );
    if (on.includes(0)) switches.push({ kind: 'physics', node: target, times, on });
  }
  return { tracks, switches };
}

type EasedValues = Required<Pick<Track, 'values' | 'easing'>>;

/** One bone's values and curves, and whether its physics is on at each key. */
function readBone(
  cursor: Cursor,
  keys: { at: number }[],
): { rotation: EasedValues; position: EasedValues; on: Uint8Array } {
  const create = (width: number, curves: number): EasedValues => ({
    values: new Float32Array(width * keys.length),
    easing: new Uint8Array(CURVE_BYTES * curves * keys.length),
  });
  const [rotation, position, on] = [create(4, 1), create(3, 3), new Uint8Array(keys.length)];
  for (let key = 0; key < keys.length; key++) {
    const rows = cursor.revisit(keys[key].at + FRAME_BYTES, () => {
      const [place, turn] = [cursor.vector(), cursor.quaternion()];
      for (let k = 0; k < 3; k++) position.values[3 * key + k] = place[k];
      for (let k = 0; k < 4; k++) rotation.values[4 * key + k] = turn[k];
      return cursor.bytes(CURVE_ROWS_BYTES);
    });
    for (let axis = 0; axis < 3; axis++) readCurve(position.easing, 3 * key + axis, rows, axis);
    readCurve(rotation.easing, key, rows, 3);
    on[key] = Number(
      rows[PHYSICS_AT] !== PHYSICS_OFF[0] || rows[PHYSICS_AT + 1] !== PHYSICS_OFF[1],
    );
  }
  return { rotation, position, on };
}

/**
 * The 64 curve bytes are four rows: X, Y, Z and rotation. The first row repeats the others, but the
 * physics switch overwrites part of it, so each curve is read from its own.
 */
function readCurve(easing: Uint8Array, curve: number, rows: Uint8Array, row: number): void {
  for (let k = 0; k < CURVE_BYTES; k++)
    easing[CURVE_BYTES * curve + k] = Math.min(rows[16 * row + 4 * k], CURVE_MAX);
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
    switches: sortKeys(all).map(({ target, keys, times }) => ({
      kind: 'ik',
      node: target,
      times,
      on: Uint8Array.from(keys, ({ isOn }) => Number(isOn)),
    })),
    hides,
  };
}
