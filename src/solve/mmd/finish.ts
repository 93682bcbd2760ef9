import { motionGoals } from '../../rig/mmd/goals';
import type { Pose } from '../../rig/pose';
import type { Rig } from '../../rig/rig';
import { createDeformer, deformOrder } from './deform';
import { type Chain, createChain, solveChain } from './ik';

/**
 * What an MMD model does by itself to a blended pose: bone morphs, append bones and helper IK.
 * Call each once on a freshly blended pose, in this order. They work in place and allocate nothing.
 */
export interface MmdFinisher {
  beforePhysics(pose: Pose): void;
  /** In place of that, it leaves out IK that turns only bones which bodies are about to move. */
  underPhysics(pose: Pose): void;
  afterPhysics(pose: Pose): void;
  /** 1 for each goal whose chain comes already solved in the poses that follow. */
  readonly solved: Uint8Array;
}

interface DeformedBone {
  node: number;
  chain: Chain | undefined;
}

/** Leg IK is left to `solveMmdMotion`. On a rig that is not from MMD, both calls do nothing. */
export function createMmdFinisher(rig: Rig): MmdFinisher {
  const bones = rig.mmd?.bones ?? [];
  const deformer = createDeformer(rig);
  const solvedEarlier = motionGoals(rig);
  const steps = deformOrder(bones).map((node): DeformedBone => {
    const { ik } = bones[node];
    return { node, chain: ik && !solvedEarlier.has(node) ? createChain(rig, node, ik) : undefined };
  });
  const early = steps.filter(({ node }) => !bones[node].afterPhysics);
  const late = steps.filter(({ node }) => bones[node].afterPhysics);
  const driven = new Set(
    rig.mmd?.bodies.filter(({ mode }) => mode !== 'follow').map(({ node }) => node),
  );
  for (const { append } of bones) if (append) driven.delete(append.source);
  const undriven = early.map(({ node, chain }) => ({
    node,
    chain: chain?.links.every((link) => driven.has(link.node)) ? undefined : chain,
  }));
  const solved = new Uint8Array(bones.length);

  function run(pose: Pose, phase: DeformedBone[]): void {
    for (let i = 0; i < phase.length; i++) {
      const { node, chain } = phase[i];
      deformer.applyAppend(pose, node);
      if (chain && !solved[node]) solveChain(pose, chain, deformer.frames);
    }
  }

  return {
    solved,
    beforePhysics(pose) {
      deformer.applyBoneMorphs(pose);
      run(pose, early);
    },
    underPhysics(pose) {
      deformer.applyBoneMorphs(pose);
      run(pose, undriven);
    },
    afterPhysics(pose) {
      run(pose, late);
    },
  };
}
