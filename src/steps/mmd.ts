import type { PlannedStrip } from '../blend/plan';
import type { ScheduledLayer } from '../blend/schedule';
import { StripWeights } from '../blend/weights';
import type { Pose } from '../rig/pose';
import type { Rig } from '../rig/rig';
import { createMmdFinisher } from '../solve/mmd/finish';
import type { PoseAt, PoseStep } from './step';

/**
 * An MMD model's bone morphs, append bones and helper IK, on both sides of physics. An IK chain is
 * left alone while clips that have it already solved have half the weight or more on any one layer.
 */
export function mmdSteps(rig: Rig, layers: readonly ScheduledLayer[]): PoseStep[] {
  if (!rig.mmd) return [];
  const { solved, beforePhysics, underPhysics, afterPhysics } = createMmdFinisher(rig);
  const weighed = layers.map((scheduled) => ({
    goals: new Set(scheduled.layer.strips.flatMap(({ clip }) => clip.solvedGoals ?? [])),
    weights: new StripWeights([scheduled], movesGoal),
  }));
  const applying =
    (finish: (pose: Pose) => void): PoseAt =>
    (pose, time) => {
      solved.fill(0);
      for (const { goals, weights } of weighed) {
        for (const goal of goals) if (weights.sum(time, goal, solves) >= 0.5) solved[goal] = 1;
      }
      finish(pose);
    };
  return [
    { phase: 'rig', apply: applying(beforePhysics), applyUnderPhysics: applying(underPhysics) },
    { phase: 'afterPhysics', apply: afterPhysics },
  ];
}

function movesGoal(strip: PlannedStrip, goal: number): boolean {
  return solves(strip, goal) || strip.clip.channels.position.targets.includes(goal);
}

function solves({ clip }: PlannedStrip, goal: number): boolean {
  return clip.solvedGoals?.includes(goal) ?? false;
}
