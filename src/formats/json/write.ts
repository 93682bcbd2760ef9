import { InterpolateDiscrete, NormalAnimationBlendMode } from 'three';
import type { Clip, Track } from '../../rig/clip';
import type { Role } from '../../rig/roles';
import { noteOf } from '../export-note';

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

/** Writes clips for `AnimationClip.parse`: a single object for one clip, or else an array. */
export function encodeClipJson(clips: NamedClip[], copyright?: string): Uint8Array {
  const written = clips.map((clip) => writeClip(clip, copyright));
  return new TextEncoder().encode(written.length === 1 ? written[0] : `[${written.join(',')}]`);
}

function writeClip(clip: NamedClip, copyright?: string): string {
  const body = JSON.stringify({
    name: clip.name,
    duration: clip.durationSeconds,
    tracks: clip.tracks.map(writeTrack),
    blendMode: NormalAnimationBlendMode,
    userData: JSON.stringify({ copyright, ...clip.metadata }),
    ...noteOf(clip),
  });
  return `{"uuid":"${uuidOf(body)}",${body.slice(1)}`;
}

function writeTrack({ name, type, role, times, values, interpolation }: NamedTrack): object {
  return {
    name,
    type,
    role,
    times: Array.from(times, shortest),
    values: type === 'bool' ? Array.from(values, Boolean) : Array.from(values, shortest),
    ...(interpolation === 'step' ? { interpolation: InterpolateDiscrete } : {}),
  };
}

/** A short decimal that three.js reads as the same float32. */
function shortest(value: number): number {
  const exact = Math.fround(value);
  for (let digits = 7; digits < 9; digits++) {
    const short = Number(exact.toPrecision(digits));
    if (Math.fround(short) === exact) return short;
  }
  return Number(exact.toPrecision(9));
}

/**
 * The mixer tells clips apart by uuid. This one is a hash of the content (after FNV-1a),
 * so that the same project always exports the same bytes.
 */
function uuidOf(content: string): string {
  const lanes = Uint32Array.of(0x811c9dc5, 1, 2, 3);
  for (let i = 0; i < content.length; i++) {
    const lane = i & 3;
    lanes[lane] = Math.imul(
      lanes[lane] ^ lanes[(lane + 3) & 3] ^ content.charCodeAt(i),
      0x01000193,
    );
  }
  const hex = Array.from(lanes, (lane) => lane.toString(16).padStart(8, '0')).join('');
  return hex.replace(/(.{8})(.{4}).(.{3}).(.{3})(.{12})/, '$1-$2-8$3-8$4-$5');
}
