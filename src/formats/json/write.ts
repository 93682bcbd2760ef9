import { InterpolateDiscrete, NormalAnimationBlendMode } from 'three';
import type { Clip, Track } from '../../rig/clip';
import type { Role } from '../../rig/roles';
import { noteOf } from '../export-note';
import { TextWriter } from '../text-writer';

/** A track as three.js has it. */
export interface NamedTrack extends Pick<Track, 'times' | 'values' | 'interpolation'> {
  name: string;
  type: 'quaternion' | 'vector' | 'number' | 'bool';
  /** The role of a normalised bone, whose name may not reveal it. three.js ignores this. */
  role?: Role;
}

interface NamedClip extends Omit<Clip, 'tracks'> {
  tracks: NamedTrack[];
}

/** Enough for `-0.000123456789` and a comma. */
const NUMBER_BYTES = 16;
const NO_UUID = '0'.repeat(36);

/** Writes clips for `AnimationClip.parse`: a single object for one clip, or else an array. */
export function encodeClipJson(clips: NamedClip[], copyright?: string): Uint8Array {
  const tracks = clips.flatMap((clip) => clip.tracks);
  const numbers = tracks.reduce((sum, { times, values }) => sum + times.length + values.length, 0);
  const file = new TextWriter(NUMBER_BYTES * numbers);
  const isList = clips.length !== 1;
  if (isList) file.write('[');
  for (const [index, clip] of clips.entries()) {
    if (index > 0) file.write(',');
    file.write('{"uuid":"');
    const uuidAt = file.bytes.length;
    file.write(`${NO_UUID}",`);
    const hash = new UuidHash('{');
    for (const piece of piecesOf(clip, copyright)) {
      hash.add(piece);
      file.write(piece);
    }
    file.bytes.set(new TextEncoder().encode(hash.uuid), uuidAt);
  }
  if (isList) file.write(']');
  return file.bytes;
}

/** The members of a clip's object and its closing brace, in pieces no longer than one list. */
function* piecesOf(clip: NamedClip, copyright?: string): Generator<string> {
  const members = (object: object): string => JSON.stringify(object).slice(1, -1);
  yield `${members({ name: clip.name, duration: clip.durationSeconds })},"tracks":[`;
  let last = { times: new Float64Array() as Float64Array, list: '[]' };
  for (const [index, { name, type, role, times, values, interpolation }] of clip.tracks.entries()) {
    if (times !== last.times) last = { times, list: listOf(times) };
    yield `${index > 0 ? ',' : ''}{${members({ name, type, role })},"times":`;
    yield last.list;
    yield ',"values":';
    yield type === 'bool' ? JSON.stringify(Array.from(values, Boolean)) : listOf(values);
    yield interpolation === 'step' ? `,"interpolation":${InterpolateDiscrete}}` : '}';
  }
  const userData = JSON.stringify({ copyright, ...clip.metadata });
  yield `],${members({ blendMode: NormalAnimationBlendMode, userData, ...noteOf(clip) })}}`;
}

function listOf(values: ArrayLike<number>): string {
  const short = new Array<number>(values.length);
  for (let i = 0; i < values.length; i++) short[i] = shortest(values[i]);
  return JSON.stringify(short);
}

/** A short decimal that three.js reads as the same float32. */
function shortest(value: number): number {
  const exact = Math.fround(value);
  for (let digits = 7; digits < 9; digits++) {
    const short = toPrecision(exact, digits);
    if (Math.fround(short) === exact) return short;
  }
  return toPrecision(exact, 9);
}

/** A float32 times any of these is exact as a double. */
const POWERS_OF_TEN = Array.from({ length: 13 }, (_, n) => Number(`1e${n}`));

/** `Number(value.toPrecision(digits))` for a float32, without the string for all usual sizes. */
function toPrecision(value: number, digits: number): number {
  if (value === 0) return 0;
  const size = Math.abs(value);
  const scale = POWERS_OF_TEN[digits - 1 - Math.floor(Math.log10(size))];
  return scale
    ? (Math.sign(value) * Math.round(size * scale)) / scale
    : Number(value.toPrecision(digits));
}

/**
 * The mixer tells clips apart by uuid. This one is a hash of the content (after FNV-1a),
 * so that the same project always exports the same bytes.
 */
class UuidHash {
  private readonly lanes = Int32Array.of(0x811c9dc5, 1, 2, 3);
  private length = 0;

  constructor(start: string) {
    this.add(start);
  }

  add(content: string): void {
    const { lanes, length } = this;
    for (let i = 0; i < content.length; i++) {
      const lane = (length + i) & 3;
      lanes[lane] = Math.imul(
        lanes[lane] ^ lanes[(lane + 3) & 3] ^ content.charCodeAt(i),
        0x01000193,
      );
    }
    this.length += content.length;
  }

  get uuid(): string {
    const hex = Array.from(this.lanes, (lane) => (lane >>> 0).toString(16).padStart(8, '0')).join(
      '',
    );
    return hex.replace(/(.{8})(.{4}).(.{3}).(.{3})(.{12})/, '$1-$2-8$3-8$4-$5');
  }
}
