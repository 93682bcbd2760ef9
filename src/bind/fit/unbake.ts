import { checkLimit } from '../../base/limits';
import {
  blankTrack,
  type Clip,
  channelValues,
  leavesRest,
  movesNode,
  sampleClip,
  type Track,
  WIDTH,
} from '../../rig/clip';
import { invertQuat, multiplyQuat } from '../../rig/math';
import { motionGoals } from '../../rig/mmd/goals';
import { createPose, type Pose } from '../../rig/pose';
import type { Rig } from '../../rig/rig';
import { isStepped, sampleTimes } from '../../solve/clip-frames';
import { createDeformer, deformOrder } from '../../solve/mmd/deform';

/**
 * The tracks of a clip on an MMD model, without what the model adds by itself.
 *
 * A BVH, GLB or JSON made from such a model holds baked poses, and its append bones and bone
 * morphs would act a second time after blending. A bone that the clip leaves at rest is not
 * baked, and is left for the model to drive.
 */
export function unbakedTracks(clip: Clip, rig: Rig): Track[] {
  const { bones = [], boneMorphs = [] } = rig.mmd ?? {};
  const rest = createPose(rig);
  const appended = deformOrder(bones).filter((node) => bones[node].append);
  const driven = new Set([...appended, ...boneMorphs.map(({ node }) => node)]);
  const baked = clip.tracks.filter(
    (track) => movesNode(track) && driven.has(track.target) && leavesRest(track, rest),
  );
  if (baked.length === 0) return clip.tracks;

  const times = sampleTimes(clip, clip.tracks);
  checkLimit('unpackedBytes', 16 * baked.length * times.length);
  const interpolation = isStepped(clip.tracks) ? 'step' : 'linear';
  const undone = baked.map((t) => blankTrack(t.channel, t.target, times, interpolation));
  const moved = new Set(baked.map(({ target }) => target));
  const lastFirst = appended.filter((node) => moved.has(node)).reverse();
  const deformer = createDeformer(rig);
  const [pose, morphed] = [createPose(rig), createPose(rig)];
  for (const [key, time] of times.entries()) {
    pose.values.set(rest.values);
    sampleClip(pose, clip, time);
    for (const node of lastFirst) undo(pose, node, () => deformer.applyAppend(pose, node));
    morphed.values.set(rest.values);
    morphed.morphs.set(pose.morphs);
    deformer.applyBoneMorphs(morphed);
    for (const node of moved) removeMorphs(pose, node, morphed, rest);
    for (const { channel, target, values } of undone) {
      const width = WIDTH[channel];
      const from = width * target;
      values.set(channelValues(pose, channel).subarray(from, from + width), width * key);
    }
  }
  return clip.tracks.map((track) => undone[baked.indexOf(track)] ?? track);
}

/** The helper IK goals whose links a baked clip turns. Solving them again would undo baked hair. */
export function solvedGoals({ tracks }: Clip, rig: Rig): number[] {
  const rest = createPose(rig);
  const turns = tracks.filter((track) => track.channel === 'rotation' && leavesRest(track, rest));
  const turned = new Set(turns.map(({ target }) => target));
  const ofMotion = motionGoals(rig);
  return (rig.mmd?.bones ?? []).flatMap(({ ik }, goal) =>
    !ofMotion.has(goal) && ik?.links.some(({ node }) => turned.has(node)) ? [goal] : [],
  );
}

const turn = new Float64Array(4);

/** Moves a bone as far the other way as `append` moves it: r · a becomes r · a⁻¹. */
function undo({ rotations, positions }: Pose, node: number, append: () => void): void {
  const rotation = rotations.slice(4 * node, 4 * node + 4);
  const position = positions.slice(3 * node, 3 * node + 3);
  append();
  invertQuat(turn, 0, rotations, 4 * node);
  multiplyQuat(turn, 0, turn, 0, rotation, 0);
  multiplyQuat(rotations, 4 * node, rotation, 0, turn, 0);
  for (let k = 0; k < 3; k++) positions[3 * node + k] = 2 * position[k] - positions[3 * node + k];
}

/** `morphed` is `rest` with only the bone morphs applied. */
function removeMorphs(pose: Pose, node: number, morphed: Pose, rest: Pose): void {
  invertQuat(turn, 0, morphed.rotations, 4 * node);
  multiplyQuat(pose.rotations, 4 * node, turn, 0, pose.rotations, 4 * node);
  for (let i = 3 * node; i < 3 * node + 3; i++) {
    pose.positions[i] -= morphed.positions[i] - rest.positions[i];
  }
}
