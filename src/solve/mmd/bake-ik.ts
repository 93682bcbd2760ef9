import { EPSILON_SECONDS, indexAtOrBefore } from '../../base/time';
import {
  blankTrack,
  type Channel,
  type Clip,
  channelValues,
  type Switch,
  sampleTrack,
  type Track,
  WIDTH,
} from '../../rig/clip';
import { motionGoals } from '../../rig/mmd/goals';
import { copyPose, createPose, type Pose } from '../../rig/pose';
import type { Rig } from '../../rig/rig';
import { appendSources, createDeformer, deformOrder } from './deform';
import { type Chain, createChain, parkGoal, solveChain } from './ik';

interface DeformStep {
  node: number;
  chain: Chain | undefined;
  /** Its IK belongs to the model, and is solved again after blending. */
  isHelper: boolean;
  toggle: Switch | undefined;
  /** The nodes that it reads, and those that it changes. */
  inputs: number[];
  outputs: number[];
}

/**
 * Runs MMD's deform order at each of `times`, and returns tracks for what the motion's IK changes,
 * with bone morphs and append taken out again. Bone tracks of `clip` have one key, or one per time.
 *
 * A pose has no switches, so a helper that the motion turns off gets a track that keeps its goal on
 * its effector.
 */
export function bakeIk(clip: Clip, rig: Rig, times: Float64Array, solve: boolean): Track[] {
  const all = listSteps(clip, rig, solve);
  const moved = movedNodes(clip, rig, all);
  const kept = all.filter(
    ({ chain, isHelper, toggle }) =>
      chain?.nodes.some((node) => moved.has(node)) && (!isHelper || toggle?.on.includes(0)),
  );
  if (kept.length === 0) return [];

  const { steps, nodes } = withInputs(all, kept);
  const baked = createTracks(kept, times);
  const bakedNodes = [...new Set(baked.map(({ target }) => target))];
  const drivers = boneMorphDrivers(rig, (node) => nodes.has(node));
  const morphs = clip.tracks.filter((t) => t.channel === 'morph' && drivers.has(t.target));
  const bones = clip.tracks.filter((t) => t.channel !== 'morph' && nodes.has(t.target));
  const deformer = createDeformer(rig);
  const rest = createPose(rig);
  const pose = createPose(rig);
  // What is still is part of the pose that each frame starts from.
  for (const track of bones) if (track.times.length === 1) readKey(slotOf(track, rest), 0);
  const inputs = bones.filter(({ times }) => times.length > 1).map((track) => slotOf(track, pose));
  const outputs = baked.map((track) => slotOf(track, pose));

  for (let frame = 0; frame < times.length; frame++) {
    copyPose(pose, rest);
    for (const slot of inputs) readKey(slot, frame);
    for (const track of morphs) sampleTrack(pose.morphs, track.target, track, times[frame]);
    deformer.applyBoneMorphs(pose);
    for (const { node, chain, isHelper, toggle } of steps) {
      deformer.applyAppend(pose, node);
      if (!chain) continue;
      if (!toggle || isOn(toggle, times[frame])) solveChain(pose, chain, deformer.frames);
      else if (isHelper) parkGoal(pose, chain, deformer.frames);
    }
    for (const node of bakedNodes) deformer.revert(pose, node);
    for (const slot of outputs) writeKey(slot, frame);
  }
  return baked;
}

function listSteps({ switches = [] }: Clip, rig: Rig, solve: boolean): DeformStep[] {
  const bones = rig.mmd?.bones ?? [];
  const goals = motionGoals(rig);
  return deformOrder(bones).map((node) => {
    const { append, ik } = bones[node];
    const isHelper = !goals.has(node);
    const toggle = switches.find((found) => found.kind === 'ik' && found.node === node);
    const isEverOn = solve && (!toggle || isOn(toggle, 0) || toggle.on.includes(1));
    const chain = ik && (isHelper || isEverOn) ? createChain(rig, node, ik) : undefined;
    const sources = appendSources(rig, append);
    return {
      node,
      chain,
      isHelper,
      toggle,
      inputs: [...sources, ...(chain?.nodes ?? [])],
      outputs: [...(append ? [node] : []), ...(chain?.links.map((link) => link.node) ?? [])],
    };
  });
}

/** The nodes that the clip keys or morphs, and those that follow from them. */
function movedNodes({ tracks }: Clip, rig: Rig, steps: DeformStep[]): Set<number> {
  const moved = new Set(tracks.filter((t) => t.channel !== 'morph').map((t) => t.target));
  const shown = new Set(
    tracks
      .filter(({ channel, values }) => channel === 'morph' && values.some((value) => value !== 0))
      .flatMap(({ target }) => withMembers(rig, target)),
  );
  for (const { morph, node } of rig.mmd?.boneMorphs ?? []) if (shown.has(morph)) moved.add(node);
  for (const { inputs, outputs } of steps) {
    if (inputs.some((node) => moved.has(node))) for (const node of outputs) moved.add(node);
  }
  return moved;
}

/** The `wanted` steps and those that they depend on, with every node that any of them reads. */
function withInputs(
  all: DeformStep[],
  wanted: DeformStep[],
): { steps: DeformStep[]; nodes: Set<number> } {
  const nodes = new Set(wanted.flatMap(({ inputs }) => inputs));
  const steps: DeformStep[] = [];
  for (const step of all.toReversed()) {
    if (!wanted.includes(step) && !step.outputs.some((node) => nodes.has(node))) continue;
    steps.push(step);
    for (const node of step.inputs) nodes.add(node);
  }
  return { steps: steps.reverse(), nodes };
}

/** The morphs that move a chosen node, by themselves or through a group. */
function boneMorphDrivers(rig: Rig, isChosen: (node: number) => boolean): Set<number> {
  const direct = new Set(rig.mmd?.boneMorphs.filter((m) => isChosen(m.node)).map((m) => m.morph));
  return new Set(
    [...rig.morphs.keys()].filter((morph) => withMembers(rig, morph).some((m) => direct.has(m))),
  );
}

function withMembers(rig: Rig, morph: number): number[] {
  return [morph, ...(rig.morphs[morph].members ?? []).map((member) => member.morph)];
}

function createTracks(steps: DeformStep[], times: Float64Array): Track[] {
  const create = (channel: Channel, node: number): Track =>
    blankTrack(channel, node, times, 'linear');
  const links = steps.flatMap(({ chain, isHelper }) => (chain && !isHelper ? chain.links : []));
  return [
    ...[...new Set(links.map(({ node }) => node))].map((node) => create('rotation', node)),
    ...steps.filter(({ isHelper }) => isHelper).map(({ node }) => create('position', node)),
  ];
}

function isOn({ times, on }: Switch, time: number): boolean {
  const key = indexAtOrBefore(times, time + EPSILON_SECONDS);
  return key < 0 || on[key] !== 0;
}

/** A track's keys, and the part of a pose that each of them fills. */
interface Slot {
  keys: Float32Array;
  value: Float64Array;
}

function slotOf({ channel, target, values }: Track, pose: Pose): Slot {
  const width = WIDTH[channel];
  const value = channelValues(pose, channel).subarray(width * target, width * (target + 1));
  return { keys: values, value };
}

function readKey({ keys, value }: Slot, key: number): void {
  const width = value.length;
  for (let k = 0; k < width; k++) value[k] = keys[width * key + k];
}

function writeKey({ keys, value }: Slot, key: number): void {
  const width = value.length;
  for (let k = 0; k < width; k++) keys[width * key + k] = value[k];
}
