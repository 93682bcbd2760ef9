import {
  KEY_CURVE_BYTES,
  type VmdBone,
  type VmdMorph,
  type VmdMotion,
} from '../../formats/vmd/write';
import type { Track } from '../../rig/clip';
import { alignHemispheres } from '../../rig/math';
import { MMD_FPS } from '../../rig/mmd/types';
import type { Rig } from '../../rig/rig';
import { KeySet } from '../key-set';
import type { OnProgress } from '../progress';
import type { BoneKeys } from './bone-keys';
import type { PreparedSamples } from './prepare';
import { chooseBoneKeys, ROUNDING } from './reduce';

export type VmdKeys = Pick<VmdMotion, 'bones' | 'morphs' | 'switches'>;

/** The morph weight error allowed for each metre of tolerance, as in the other formats. */
const MORPH_WEIGHT_PER_METRE = 6;
const MORPH_ROUNDING = 1e-6;

/** Chooses the keys of a VMD. MMD holds each track's last key, so one track alone marks the end. */
export function chooseKeys(
  samples: PreparedSamples,
  toleranceMetres: number,
  onProgress: OnProgress,
): VmdKeys {
  const { rig, frames, switches } = samples;
  const bones = chooseBoneKeys(samples, toleranceMetres, onProgress);
  const morphs = samples.morphs.map((track) => {
    const allowed = movesBones(rig, track.target) ? 0 : toleranceMetres * MORPH_WEIGHT_PER_METRE;
    return { track, frames: morphFrames(track, Math.max(allowed, MORPH_ROUNDING)) };
  });
  const lists = [...bones.map(boneFrames), ...morphs.map((morph) => morph.frames)];
  if (lists.every((list) => list.at(-1) !== frames - 1)) lists[0].push(frames - 1);
  return {
    bones: bones.map((bone, i) => toBone(rig, bone, lists[i])),
    morphs: morphs.map(
      ({ track, frames }): VmdMorph => ({
        name: rig.morphs[track.target].name,
        frames,
        weights: frames.map((frame) => track.values[frame]),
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
function morphFrames(track: Track, allowed: number): number[] {
  const { times, values } = new KeySet(
    track,
    Float32Array.from(track.times.keys()),
    allowed,
  ).toTrack();
  const frames = Array.from(times, (time) => Math.round(time * MMD_FPS));
  return withoutHeldEnd(frames, (a, b) => Math.abs(values[a] - values[b]) <= MORPH_ROUNDING);
}

function boneFrames({ kept, boneTrack: { positions: p, rotations: q } }: BoneKeys): number[] {
  const frames = [...kept.keys()].filter((frame) => kept[frame]);
  const gap = (values: Float32Array, width: number, a: number, b: number): number =>
    Math.hypot(
      ...Array.from({ length: width }, (_, k) => values[width * a + k] - values[width * b + k]),
    );
  return withoutHeldEnd(
    frames,
    (a, b) =>
      gap(p, 3, frames[a], frames[b]) <= ROUNDING.units &&
      gap(q, 4, frames[a], frames[b]) <= ROUNDING.radians,
  );
}

/** Drops a last key that repeats the one before. `isSame` takes indices into `frames`. */
function withoutHeldEnd(frames: number[], isSame: (a: number, b: number) => boolean): number[] {
  const last = frames.length - 1;
  return last > 0 && isSame(last - 1, last) ? frames.slice(0, last) : frames;
}

function toBone(rig: Rig, { boneTrack, curves }: BoneKeys, frames: number[]): VmdBone {
  const { name, position: rest } = rig.nodes[boneTrack.node];
  const pick = <T extends Float32Array | Uint8Array>(out: T, from: T, width: number): T => {
    for (const [key, frame] of frames.entries()) {
      out.set(from.subarray(width * frame, width * (frame + 1)), width * key);
    }
    return out;
  };
  const positions = pick(new Float32Array(3 * frames.length), boneTrack.positions, 3);
  const rotations = pick(new Float32Array(4 * frames.length), boneTrack.rotations, 4);
  alignHemispheres(rotations);
  return {
    name,
    frames,
    positions: positions.map((value, i) => value - Math.fround(rest[i % 3])),
    rotations,
    curves: pick(new Uint8Array(KEY_CURVE_BYTES * frames.length), curves, KEY_CURVE_BYTES),
    hasPhysics: boneTrack.hasPhysics,
  };
}
