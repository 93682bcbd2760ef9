import { invertQuat, multiplyQuat } from '../../rig/math';
import { legGoals, motionGoals } from '../../rig/mmd/goals';
import { copyPose, createPose } from '../../rig/pose';
import { isWithin } from '../../rig/rig';
import { createFrames, updateFrames } from '../../solve/mmd/frames';
import { type Chain, createChain, parkGoal } from '../../solve/mmd/ik';
import { findHingedLeg, type HingedLeg, hingeKnee } from './hinge';
import { chainsOf, createDeform, traceInfluences } from './playback';
import { boneTrackOf, keyFrame, type MmdSamples, recordFrame } from './samples';

export interface GoalOptions {
  legs: 'ik' | 'rotations';
  /** False for a VPD, which cannot turn IK off: its goals must go where IK changes nothing. */
  hasSwitches: boolean;
}

/**
 * The sampled limbs are posed by rotations, which the player's IK would override. So each goal that
 * would interfere is either switched off, or keyed to stay on its effector. Returns the legs whose
 * knees were constrained to their hinges.
 */
export function resolveGoals(samples: MmdSamples, { legs, hasSwitches }: GoalOptions): HingedLeg[] {
  const { rig, boneTracks, switches, view } = samples;
  const ofLegs = legGoals(rig);
  const isLeg = (node: number): boolean => ofLegs.some((goal) => goal.node === node);
  const chains = interferingChains(samples);
  const placed = chains.filter(({ goal }) => !hasSwitches || (legs === 'ik' && isLeg(goal)));
  for (const chain of chains) switches.set(chain.goal, placed.includes(chain));
  if (hasSwitches && legs === 'rotations' && boneTracks.size > 0) {
    for (const { node } of ofLegs) switches.set(node, false);
  }

  // After blending, the goals' own keys no longer match the limbs.
  const stale = new Set([
    ...ofLegs.flatMap(({ node, handles }) => [node, ...handles]),
    ...placed.map(({ goal }) => goal),
  ]);
  for (const node of stale) boneTracks.delete(node);
  if (view.rig === rig) {
    const goals = [...stale, ...switches.keys()];
    view.bones = view.bones.filter(([node]) => !goals.some((top) => isWithin(rig, node, top)));
  }
  const ankles = ofLegs.filter(({ node, part }) => part === 'ankle' && switches.get(node));
  const hinged = legs === 'ik' ? ankles.flatMap(({ node }) => findHingedLeg(rig, node) ?? []) : [];
  placeGoals(samples, placed, new Set(ankles.map(({ node }) => node)), hinged);
  return hinged;
}

/** The motion IK chains that the samples move, and any that hold baked hair. Parents first. */
function interferingChains({ rig, boneTracks, morphs }: MmdSamples): Chain[] {
  const { bones = [], boneMorphs = [] } = rig.mmd ?? {};
  const ofMotion = motionGoals(rig);
  const influences = traceInfluences(rig, new Map());
  const shown = morphs
    .filter(({ values }) => values.some(Boolean))
    .flatMap(({ target }) => [target, ...(rig.morphs[target].members ?? []).map((m) => m.morph)]);
  const morphed = boneMorphs.filter(({ morph }) => shown.includes(morph)).map(({ node }) => node);
  const moved = new Set([...boneTracks.keys(), ...morphed]);
  return rig.order.flatMap((node) => {
    const { ik } = bones[node];
    if (!ik) return [];
    const interferes = ofMotion.has(node)
      ? [...influences(node), ...influences(ik.effector)].some((other) => moved.has(other))
      : ik.links.some((link) => boneTracks.get(link.node)?.hasPhysics === false);
    return interferes ? [createChain(rig, node, ik)] : [];
  });
}

/** An ankle's goal also rotates with the foot, so the toe's goal follows on a model of any size. */
function placeGoals(
  samples: MmdSamples,
  chains: Chain[],
  ankles: Set<number>,
  legs: HingedLeg[],
): void {
  if (chains.length === 0) return;
  const { rig, boneTracks, morphs, switches } = samples;
  const ofMotion = motionGoals(rig);
  const helpers = chainsOf(rig, (goal) => !ofMotion.has(goal) && !switches.has(goal));
  const deform = createDeform(rig, helpers);
  const frames = createFrames(rig);
  const [rest, pose] = [createPose(rig), createPose(rig)];
  const undo = new Float64Array(4);
  for (let frame = 0; frame < samples.frames; frame++) {
    copyPose(pose, rest);
    keyFrame(pose, boneTracks.values(), morphs, frame);
    deform(pose);
    for (const leg of legs) {
      if (!hingeKnee(pose, leg)) continue;
      for (const node of [leg.thigh, leg.knee, leg.ankle])
        recordFrame(boneTrackOf(samples, node), frame, pose);
    }
    for (const chain of chains) {
      const { goal, effector, nodes } = chain;
      if (ankles.has(goal)) {
        updateFrames(frames, pose, nodes);
        invertQuat(undo, 0, frames.rotations, 4 * frames.parents[goal]);
        multiplyQuat(pose.rotations, 4 * goal, undo, 0, frames.rotations, 4 * effector);
      }
      parkGoal(pose, chain, frames);
      recordFrame(boneTrackOf(samples, goal), frame, pose);
    }
  }
}
