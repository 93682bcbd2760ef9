import type { Warning } from '../../base/problem';
import { isStill, movesNode, repeated, type Track } from '../../rig/clip';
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
  /** Most bones only turn. Those have one position for all frames. */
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
export function addTrack(samples: MmdSamples, track: Track): void {
  const { channel, target, values } = track;
  if (channel === 'rotation') boneTrackOf(samples, target).rotations = values;
  else if (channel === 'position')
    boneTrackOf(samples, target).positions = isStill(track) ? values.slice(0, 3) : values;
}

/** A bone's track, which is created at rest if it has none yet. */
export function boneTrackOf({ rig, frames, boneTracks }: MmdSamples, node: number): BoneTrack {
  const { position } = rig.nodes[node];
  const boneTrack = boneTracks.get(node) ?? {
    node,
    positions: Float32Array.from(position),
    rotations: repeated([0, 0, 0, 1], frames),
    hasPhysics: true,
  };
  boneTracks.set(node, boneTrack);
  return boneTrack;
}

/** A bone's positions with one for each frame, so that they can be written. */
export function movingPositions(boneTrack: BoneTrack): Float32Array {
  const { positions, rotations } = boneTrack;
  if (positions.length === 3) boneTrack.positions = repeated(positions, rotations.length / 4);
  return boneTrack.positions;
}

/** Where a frame's value starts in one of a bone's arrays, which may hold one value for all. */
export function offsetOf(values: Float32Array, width: number, frame: number): number {
  return values.length > width ? width * frame : 0;
}

export function recordFrame(boneTrack: BoneTrack, frame: number, pose: Pose): void {
  const { node, rotations } = boneTrack;
  for (let k = 0; k < 4; k++) rotations[4 * frame + k] = pose.rotations[4 * node + k];
  for (let k = 0; k < 3; k++) {
    const [{ positions }, value] = [boneTrack, Math.fround(pose.positions[3 * node + k])];
    if (value !== positions[offsetOf(positions, 3, frame) + k])
      movingPositions(boneTrack)[3 * frame + k] = value;
  }
}

/** Writes one frame of keys into a pose. Unkeyed bones and morphs are left alone. */
export function keyFrame(
  out: Pose,
  boneTracks: Iterable<BoneTrack>,
  morphs: readonly Track[],
  frame: number,
): void {
  for (const { node, positions, rotations } of boneTracks) {
    const p = offsetOf(positions, 3, frame);
    const q = offsetOf(rotations, 4, frame);
    for (let k = 0; k < 3; k++) out.positions[3 * node + k] = positions[p + k];
    for (let k = 0; k < 4; k++) out.rotations[4 * node + k] = rotations[q + k];
  }
  readFrame(out, morphs, frame);
}
