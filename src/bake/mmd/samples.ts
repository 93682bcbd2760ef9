import type { Warning } from '../../base/problem';
import { movesNode, type Track } from '../../rig/clip';
import { copyPose, createPose, type Pose } from '../../rig/pose';
import type { Rig } from '../../rig/rig';
import type { Replay } from '../losses';
import { readFrame } from '../losses';
import type { OnProgress } from '../progress';
import { samplePoses } from '../sample';
import type { ExportSegment } from '../writer';

/**
 * A segment as MMD keys on every frame: before bone morphs, append bones and IK, which the player
 * applies. VMD and VPD are both written from it.
 */
export interface MmdSamples {
  /** The character's rig if it is an MMD model, or else the standard MMD skeleton. */
  rig: Rig;
  frames: number;
  /** By node. */
  boneTracks: Map<number, BoneTrack>;
  morphs: Track[];
  /** The IK goals whose on/off state is written, with that state. */
  switches: Map<number, boolean>;
  view: CharacterView;
  warnings: Warning[];
}

/** One bone's whole local transform on every frame. A VMD key always has both parts. */
export interface BoneTrack {
  node: number;
  positions: Float32Array;
  rotations: Float32Array;
  /** False where hair is baked, so that the player's own physics leaves it alone. */
  hasPhysics: boolean;
}

/** Maps a pose of the sampled rig onto the character, where errors are measured. */
export interface CharacterView extends Omit<Replay, 'poseAt'> {
  /** The character's morphs that are written unchanged. */
  morphs: number[];
  /** For each node of `rig`, the node of the sampled rig that it follows. */
  sources: number[];
  /** The character's size divided by that of the sampled rig. */
  size: number;
  /** `posed` already has append and IK applied. Allocates nothing. */
  show(out: Pose, posed: Pose): void;
}

/** Samples a segment of an MMD model. `blendAt` includes leg IK but no append, as a file needs. */
export function sampleMmdModel(segment: ExportSegment, onProgress: OnProgress): MmdSamples {
  const { rig, times } = segment;
  const keyed = samplePoses({ ...segment, poseAt: segment.blendAt }, times, onProgress);
  const morphs = keyed.filter(({ channel }) => channel === 'morph');
  const samples: MmdSamples = {
    rig,
    frames: times.length,
    boneTracks: new Map(),
    morphs,
    switches: new Map(),
    view: {
      rig,
      bones: rig.bones.map((node) => [node, node]),
      morphs: morphs.map(({ target }) => target),
      sources: [...rig.nodes.keys()],
      size: 1,
      show: copyPose,
    },
    warnings: [],
  };
  for (const track of keyed.filter(movesNode)) addTrack(samples, track);
  if (segment.physics) bakeBodies(samples, segment);
  return samples;
}

function bakeBodies(samples: MmdSamples, segment: ExportSegment): void {
  const driving = segment.rig.mmd?.bodies.filter(
    ({ mode, node }) => mode !== 'follow' && node >= 0,
  );
  const boneTracks = [...new Set(driving?.map(({ node }) => boneTrackOf(samples, node)))];
  if (boneTracks.length === 0) return;
  for (const boneTrack of boneTracks) boneTrack.hasPhysics = false;
  const pose = createPose(segment.rig);
  for (const [frame, time] of segment.times.entries()) {
    segment.poseAt(pose, time);
    for (const boneTrack of boneTracks) recordFrame(boneTrack, frame, pose);
  }
}

/** Adds a rotation or position track that has a key on every frame. MMD has no scale. */
export function addTrack(samples: MmdSamples, { channel, target, values }: Track): void {
  if (channel === 'rotation') boneTrackOf(samples, target).rotations = values;
  else if (channel === 'position') boneTrackOf(samples, target).positions = values;
}

/** A bone's track, which is created at rest if it has none yet. */
export function boneTrackOf({ rig, frames, boneTracks }: MmdSamples, node: number): BoneTrack {
  const { position } = rig.nodes[node];
  const boneTrack = boneTracks.get(node) ?? {
    node,
    positions: new Float32Array(3 * frames).map((_, i) => position[i % 3]),
    rotations: new Float32Array(4 * frames).map((_, i) => Number(i % 4 === 3)),
    hasPhysics: true,
  };
  boneTracks.set(node, boneTrack);
  return boneTrack;
}

export function recordFrame(
  { node, positions, rotations }: BoneTrack,
  frame: number,
  pose: Pose,
): void {
  for (let k = 0; k < 3; k++) positions[3 * frame + k] = pose.positions[3 * node + k];
  for (let k = 0; k < 4; k++) rotations[4 * frame + k] = pose.rotations[4 * node + k];
}

/** Writes one frame of keys into a pose. Unkeyed bones and morphs are left alone. */
export function keyFrame(
  out: Pose,
  boneTracks: Iterable<BoneTrack>,
  morphs: readonly Track[],
  frame: number,
): void {
  for (const { node, positions, rotations } of boneTracks) {
    for (let k = 0; k < 3; k++) out.positions[3 * node + k] = positions[3 * frame + k];
    for (let k = 0; k < 4; k++) out.rotations[4 * node + k] = rotations[4 * frame + k];
  }
  readFrame(out, morphs, frame);
}

/** The frames from `first` to `last`, renumbered from 0. The result shares their arrays. */
export function sliceSamples(samples: MmdSamples, first: number, last: number): MmdSamples {
  const cut = (values: Float32Array, width: number): Float32Array =>
    values.subarray(width * first, width * (last + 1));
  const frames = last + 1 - first;
  const boneTracks = [...samples.boneTracks].map(([node, boneTrack]): [number, BoneTrack] => [
    node,
    {
      ...boneTrack,
      positions: cut(boneTrack.positions, 3),
      rotations: cut(boneTrack.rotations, 4),
    },
  ]);
  const morphs = samples.morphs.map((track) => ({
    ...track,
    times: track.times.subarray(0, frames),
    values: cut(track.values, 1),
  }));
  return { ...samples, frames, boneTracks: new Map(boneTracks), morphs };
}
