import { createDeformer, deformOrder } from '../../core/mmd/deform';
import { lineage } from '../../core/mmd/frames';
import { motionGoals } from '../../core/mmd/goals';
import { type Chain, createChain, solveChain } from '../../core/mmd/ik';
import { copyPose, createPose, type Pose } from '../../core/pose';
import type { Rig } from '../../core/rig';
import { type Dance, keyFrame, type Lane } from './dance';

/** Does to keys what MMD does, so that a writer can see what its file will show. */
export interface Player {
  /** Poses the view's rig as one frame of `lanes` and the dance's morphs have it. */
  play(out: Pose, lanes: Iterable<Lane>, frame: number): void;
  /** The nodes whose keys have a say in where `node` is. */
  influences(node: number): Set<number>;
}

export function createPlayer(dance: Dance): Player {
  const { rig, switches, morphs, view } = dance;
  const bones = rig.mmd?.bones ?? [];
  const ofMotion = motionGoals(rig);
  const chains = new Map<number, Chain>();
  const order = deformOrder(bones);
  for (const node of order) {
    const { ik } = bones[node];
    // A motion's goal with no switch is one whose chain the dance never touches.
    const isOn = switches.get(node) ?? !ofMotion.has(node);
    if (ik && isOn) chains.set(node, createChain(rig, node, ik));
  }
  const deformer = createDeformer(rig);
  const [rest, pose] = [createPose(rig), createPose(rig)];
  return {
    play(out, lanes, frame) {
      copyPose(pose, rest);
      keyFrame(pose, lanes, morphs, frame);
      deformer.applyBoneMorphs(pose);
      for (const node of order) {
        deformer.applyAppend(pose, node);
        const chain = chains.get(node);
        if (chain) solveChain(pose, chain, deformer.frames);
      }
      view.show(out, pose);
    },
    influences: traceInfluences(rig, chains),
  };
}

/** Follows append and the IK of `chains` through the deform order. */
export function traceInfluences(rig: Rig, chains: Map<number, Chain>): Player['influences'] {
  const bones = rig.mmd?.bones ?? [];
  const local = rig.nodes.map((_, node) => new Set([node]));
  const gather = (nodes: Iterable<number>): number[] => [...nodes].flatMap((n) => [...local[n]]);
  for (const node of deformOrder(bones)) {
    const { append } = bones[node];
    const sources = !append ? [] : append.local ? lineage(rig, [append.source]) : [append.source];
    for (const source of gather(sources)) local[node].add(source);
    const chain = chains.get(node);
    const inputs = gather(chain?.nodes ?? []);
    for (const link of chain?.links ?? []) for (const input of inputs) local[link.node].add(input);
  }
  return (node) => new Set(gather(lineage(rig, [node])));
}
