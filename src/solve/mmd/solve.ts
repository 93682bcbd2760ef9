import { InputError } from '../../base/problem';
import { text } from '../../base/text';
import { frameTimes } from '../../base/time';
import { type Clip, isStill, leavesRest, type Track, WIDTH } from '../../rig/clip';
import type { Vec3 } from '../../rig/math';
import { resample } from '../../rig/mmd/curves';
import { matchNames } from '../../rig/mmd/names';
import { MMD_FPS } from '../../rig/mmd/types';
import { createPose } from '../../rig/pose';
import type { Rig } from '../../rig/rig';
import { bakeIk } from './bake-ik';

export interface SolveOptions {
  /** False leaves the legs as keyed, whatever the motion's switches say. */
  ik: boolean;
}

export interface SolvedMotion {
  clip: Clip;
  /** What the motion moves and the model lacks. */
  unmatchedBones: string[];
  unmatchedMorphs: string[];
}

/** A gigabyte of samples, which a file of a few kilobytes can ask for. */
const MOST_SAMPLES = 2 ** 28;

/**
 * Puts a VMD or VPD clip on an MMD model, as whole local transforms at each of `times`.
 *
 * Leg and toe IK are solved into the legs' rotations. Bone morphs, append bones and helper IK are
 * left for `createMmdFinisher` to apply after blending. Only what the motion keys, or moves through
 * IK, gets a track, and a still track has one key.
 */
export function solveMmdMotion(
  clip: Clip,
  motionRig: Rig,
  modelRig: Rig,
  { ik }: SolveOptions,
  times = frameTimes(clip.durationSeconds, MMD_FPS),
): SolvedMotion {
  const nodes = matchNames(motionRig.nodes, modelRig.nodes);
  const morphs = matchNames(motionRig.morphs, modelRig.morphs);
  checkSize(
    clip.tracks.filter((t) => t.channel !== 'morph' && nodes[t.target] >= 0),
    times.length,
  );
  const unmatchedBones = new Set<string>();
  const unmatchedMorphs = new Set<string>();
  const tracks = new Map<string, Track>();
  const keep = (track: Track): unknown => tracks.set(`${track.channel} ${track.target}`, track);

  const rest = createPose(motionRig);
  for (const track of clip.tracks) {
    const isMorph = track.channel === 'morph';
    const target = (isMorph ? morphs : nodes)[track.target];
    if (target >= 0) keep(isMorph ? { ...track, target } : onBone(track, modelRig, target, times));
    else if (!leavesRest(track, rest)) continue;
    else if (isMorph) unmatchedMorphs.add(motionRig.morphs[track.target].name);
    else unmatchedBones.add(motionRig.nodes[track.target].name);
  }
  const switches = (clip.switches ?? [])
    .map((toggle) => ({ ...toggle, node: nodes[toggle.node] }))
    .filter(({ node }) => node >= 0);

  const keyed: Clip = { ...clip, fps: MMD_FPS, tracks: [...tracks.values()], switches };
  for (const track of bakeIk(keyed, modelRig, times, ik)) keep(track);
  return {
    clip: { ...keyed, tracks: [...tracks.values()] },
    unmatchedBones: [...unmatchedBones],
    unmatchedMorphs: [...unmatchedMorphs],
  };
}

function checkSize(tracks: Track[], frames: number): void {
  const width = tracks.reduce((sum, t) => sum + (isStill(t) ? 0 : WIDTH[t.channel]), 0);
  if (width * frames > MOST_SAMPLES) {
    throw new InputError('limit', text`It moves too many bones for too long to fit in memory.`);
  }
}

/** A track of offsets from rest, as whole local values of a model's bone. */
function onBone(track: Track, rig: Rig, target: number, times: Float64Array): Track {
  const rest = rig.nodes[target].position;
  const axis = rig.mmd?.bones[target].fixedAxis;
  let { values } = track;
  if (track.channel === 'position') values = values.map((value, i) => value + rest[i % 3]);
  else if (axis) values = aboutAxis(values, axis);
  return resample({ ...track, target, values }, times);
}

/** Keeps each key's angle and swaps its axis, so that another model's twist fits this arm. */
function aboutAxis(rotations: Float32Array, axis: Vec3): Float32Array {
  const out = rotations.slice();
  for (let o = 0; o < out.length; o += 4) {
    const along = out[o] * axis[0] + out[o + 1] * axis[1] + out[o + 2] * axis[2];
    const sine = Math.hypot(out[o], out[o + 1], out[o + 2]) * (along < 0 ? -1 : 1);
    for (let k = 0; k < 3; k++) out[o + k] = sine * axis[k];
  }
  return out;
}
