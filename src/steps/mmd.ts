import type { PlannedStrip } from '../blend/plan';
import type { ScheduledLayer } from '../blend/schedule';
import { StripWeights } from '../blend/weights';
import type { Rig } from '../rig/rig';
import { createMmdFinisher } from '../solve/mmd/finish';
import type { PoseStep } from './step';

/**
 * An MMD model's bone morphs, append bones and helper IK, on both sides of physics. An IK chain is
 * left alone while clips that have it already solved have half its weight or more.
 */
export function mmdSteps(rig: Rig, all: readonly ScheduledLayer[]): PoseStep[] {
  if (!rig.mmd) return [];
  const { solved, beforePhysics, afterPhysics } = createMmdFinisher(rig);
  const goalsOf = ({ layer }: ScheduledLayer): number[] =>
    layer.strips.flatMap(({ clip }) => clip.solvedGoals ?? []);
  const layers = all.filter((layer) => goalsOf(layer).length > 0);
  const goals = [...new Set(layers.flatMap(goalsOf))];
  const weights = new StripWeights(
    layers,
    (strip, goal) => solves(strip, goal) || strip.clip.channels.position.targets.includes(goal),
  );
  return [
    {
      phase: 'rig',
      apply(pose, time) {
        for (const goal of goals) solved[goal] = Number(weights.sum(time, goal, solves) >= 0.5);
        beforePhysics(pose);
      },
    },
    { phase: 'afterPhysics', apply: afterPhysics },
  ];
}

function solves({ clip }: PlannedStrip, goal: number): boolean {
  return clip.solvedGoals?.includes(goal) ?? false;
}
