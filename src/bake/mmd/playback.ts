import { motionGoals } from '../../rig/mmd/goals';
import { copyPose, createPose, type Pose } from '../../rig/pose';
import { chainsTo, type Rig } from '../../rig/rig';
import { appendSources, createDeformer, deformOrder } from '../../solve/mmd/deform';
import { type Chain, createChain, solveChain } from '../../solve/mmd/ik';
import { type BoneTrack, keyFrame, type MmdSamples } from './samples';

/** Plays keys as MMD does, so that a writer can see what its file will show. */
interface MmdPlayback {
  /** Poses the view's rig from one frame of `boneTracks` and the sampled morphs. */
  play(out: Pose, boneTracks: Iterable<BoneTrack>, frame: number): void;
  /** The nodes whose keys affect the world transform of `node`. */
  influences(node: number): Set<number>;
}

export function createPlayback(samples: MmdSamples): MmdPlayback {
  const { rig, switches, morphs, view } = samples;
  const ofMotion = motionGoals(rig);
  // A motion IK goal has no switch only if the samples never move its chain.
  const chains = chainsOf(rig, (goal) => switches.get(goal) ?? !ofMotion.has(goal));
  const deform = createDeform(rig, chains);
  const [rest, pose] = [createPose(rig), createPose(rig)];
  return {
    play(out, boneTracks, frame) {
      copyPose(pose, rest);
      keyFrame(pose, boneTracks, morphs, frame);
      deform(pose);
      view.show(out, pose);
    },
    influences: traceInfluences(rig, chains),
  };
}

/** The chains of the chosen goals, by goal. */
export function chainsOf(rig: Rig, isChosen: (goal: number) => boolean): Map<number, Chain> {
  const chains = new Map<number, Chain>();
  for (const [node, { ik }] of (rig.mmd?.bones ?? []).entries()) {
    if (ik && isChosen(node)) chains.set(node, createChain(rig, node, ik));
  }
  return chains;
}

/** Returns a function that applies bone morphs, append and the IK of `chains` to a keyed pose. */
export function createDeform(rig: Rig, chains: Map<number, Chain>): (pose: Pose) => void {
  const deformer = createDeformer(rig);
  const order = deformOrder(rig.mmd?.bones ?? []);
  return (pose) => {
    deformer.applyBoneMorphs(pose);
    for (const node of order) {
      deformer.applyAppend(pose, node);
      const chain = chains.get(node);
      if (chain) solveChain(pose, chain, deformer.frames);
    }
  };
}

/** Finds which nodes affect which, following append and the IK of `chains` in deform order. */
export function traceInfluences(rig: Rig, chains: Map<number, Chain>): MmdPlayback['influences'] {
  const bones = rig.mmd?.bones ?? [];
  const local = rig.nodes.map((_, node) => new Set([node]));
  const gather = (nodes: Iterable<number>): number[] => [...nodes].flatMap((n) => [...local[n]]);
  for (const node of deformOrder(bones)) {
    const { append } = bones[node];
    const sources = appendSources(rig, append);
    for (const source of gather(sources)) local[node].add(source);
    const chain = chains.get(node);
    const inputs = gather(chain?.nodes ?? []);
    for (const link of chain?.links ?? []) for (const input of inputs) local[link.node].add(input);
  }
  return (node) => new Set(gather(chainsTo(rig, [node])));
}
