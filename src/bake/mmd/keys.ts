import type { VmdBone, VmdMorph, VmdMotion } from '../../formats/vmd/write';
import type { Track } from '../../rig/clip';
import { alignHemispheres } from '../../rig/math';
import { MMD_FPS } from '../../rig/mmd/types';
import type { Rig } from '../../rig/rig';
import { KeySet } from '../key-set';
import type { BoneKeys } from './bone-keys';
import { ROUNDING } from './reduce';
import { type MmdSamples, offsetOf } from './samples';

/** The keys of one VMD file, which holds the frames from `first` to `last`. */
export interface VmdPart {
  first: number;
  last: number;
  /** Their frames are those of the whole motion. */
  bones: { keys: BoneKeys; frames: Uint32Array }[];
  morphs: { track: Track; frames: Uint32Array }[];
}

/** The morph weight error allowed for each metre of tolerance, as in the other formats. */
const MORPH_WEIGHT_PER_METRE = 6;
const MORPH_ROUNDING = 1e-6;

/**
 * Lists the keys between two frames, on both of which every bone must have one. MMD holds each
 * track's last key, so one track alone marks the end.
 */
export function listKeys(
  samples: MmdSamples,
  boneKeys: BoneKeys[],
  toleranceMetres: number,
  first: number,
  last: number,
): VmdPart {
  const bones = boneKeys.map((keys) => ({ keys, frames: boneFrames(keys, first, last) }));
  const morphs = samples.morphs.map((track) => {
    const allowed = movesBones(samples.rig, track.target)
      ? 0
      : toleranceMetres * MORPH_WEIGHT_PER_METRE;
    return { track, frames: morphFrames(track, Math.max(allowed, MORPH_ROUNDING), first, last) };
  });
  const all = [...bones, ...morphs];
  if (all.every(({ frames }) => frames.at(-1) !== last))
    all[0].frames = Uint32Array.from([...all[0].frames, last]);
  return { first, last, bones, morphs };
}

/** A part's keys with their values, from frame 0. */
export function toMotion(
  { rig, switches }: MmdSamples,
  { first, bones, morphs }: VmdPart,
): Pick<VmdMotion, 'bones' | 'morphs' | 'switches'> {
  const fromStart = (frames: Uint32Array): Uint32Array => frames.map((frame) => frame - first);
  return {
    bones: bones.map(({ keys, frames }) => ({
      ...toBone(rig, keys, frames),
      frames: fromStart(frames),
    })),
    morphs: morphs.map(
      ({ track, frames }): VmdMorph => ({
        name: rig.morphs[track.target].name,
        frames: fromStart(frames),
        weights: pick(track.values, 1, frames),
      }),
    ),
    switches: [...switches].map(([node, isOn]) => ({ name: rig.nodes[node].name, isOn })),
  };
}

function movesBones({ morphs, mmd }: Rig, morph: number): boolean {
  const driven = [morph, ...(morphs[morph].members ?? []).map((member) => member.morph)];
  return mmd?.boneMorphs.some((each) => driven.includes(each.morph)) ?? false;
}

/** VMD interpolates morphs linearly. */
function morphFrames(track: Track, allowed: number, first: number, last: number): Uint32Array {
  const [times, values] = [
    track.times.subarray(first, last + 1),
    track.values.subarray(first, last + 1),
  ];
  const kept = new KeySet(
    { ...track, times, values },
    Float32Array.from(times.keys()),
    allowed,
  ).toTrack();
  const frames = Uint32Array.from(kept.times, (time) => Math.round(time * MMD_FPS));
  return withoutHeldEnd(
    frames,
    (a, b) => Math.abs(track.values[a] - track.values[b]) <= MORPH_ROUNDING,
  );
}

function boneFrames({ kept, boneTrack }: BoneKeys, first: number, last: number): Uint32Array {
  const frames: number[] = [];
  for (let frame = first; frame <= last; frame++) if (kept[frame]) frames.push(frame);
  const gap = (values: Float32Array, width: number, a: number, b: number): number => {
    const both = pick(values, width, Uint32Array.of(a, b));
    return Math.hypot(...Array.from({ length: width }, (_, k) => both[k] - both[width + k]));
  };
  return withoutHeldEnd(
    new Uint32Array(frames),
    (a, b) =>
      gap(boneTrack.positions, 3, a, b) <= ROUNDING.units &&
      gap(boneTrack.rotations, 4, a, b) <= ROUNDING.radians,
  );
}

/** Drops a last key that repeats the one before. `isSame` takes two frames. */
function withoutHeldEnd(
  frames: Uint32Array,
  isSame: (a: number, b: number) => boolean,
): Uint32Array {
  const last = frames.length - 1;
  return last > 0 && isSame(frames[last - 1], frames[last]) ? frames.subarray(0, last) : frames;
}

function toBone(rig: Rig, keys: BoneKeys, frames: Uint32Array): Omit<VmdBone, 'frames'> {
  const { boneTrack } = keys;
  const { name, position: rest } = rig.nodes[boneTrack.node];
  const positions = pick(boneTrack.positions, 3, frames);
  for (let i = 0; i < positions.length; i++) positions[i] -= Math.fround(rest[i % 3]);
  const rotations = pick(boneTrack.rotations, 4, frames);
  alignHemispheres(rotations);
  return {
    name,
    positions,
    rotations,
    curves: keys.curvesAt(frames),
    hasPhysics: boneTrack.hasPhysics,
  };
}

function pick(values: Float32Array, width: number, frames: Uint32Array): Float32Array {
  const picked = new Float32Array(width * frames.length);
  for (let key = 0; key < frames.length; key++) {
    const from = offsetOf(values, width, frames[key]);
    for (let k = 0; k < width; k++) picked[width * key + k] = values[from + k];
  }
  return picked;
}
