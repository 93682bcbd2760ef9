import type { Channel } from '../rig/clip';
import type { Pose } from '../rig/pose';

/**
 * The order in which steps run:
 * - `body` is the motion itself, which is what a VMD or a VRMA holds.
 * - `rig` is what a model does by itself in any program: followers, append bones and constraints.
 * - `physics` is hair and cloth, and `afterPhysics` the bones that follow them.
 */
export const PHASES = ['body', 'rig', 'physics', 'afterPhysics'] as const;
export type StepPhase = (typeof PHASES)[number];

/** For each channel, 1 for the nodes or morphs that are animated. */
export type KeyedChannels = Record<Channel, Uint8Array>;

export type PoseAt = (out: Pose, time: number) => void;

/** One stage in posing a character. A character is a list of them, which starts with the blend. */
export interface PoseStep {
  readonly phase: StepPhase;
  /** Changes `pose` in place. The result must not depend on which times were asked for before. */
  apply(pose: Pose, time: number): void;
  /** A quicker `apply`, for those who read only the hips and the legs. */
  applyToLegs?(pose: Pose, time: number): void;
  /** A quicker `apply`, for when physics is about to move all of its bones. */
  applyUnderPhysics?(pose: Pose, time: number): void;
  /** It writes the whole pose, so the steps before it need not run. */
  readonly overwrites?: boolean;
  /** It follows targets on the stage. Other characters' targets read the pose without it. */
  readonly followsTargets?: boolean;
  /** Marks what it animates, so that an export has tracks for it. */
  markKeyed?(keyed: KeyedChannels): void;
  /**
   * In live play, takes over its history from the steps of a plan that played the same up to
   * `since`, and was shown up to `shownUntil`. It is called before any pose, no pose before `since`
   * is asked for, and it must keep no reference to `earlier`.
   */
  resume?(earlier: readonly PoseStep[], since: number, shownUntil: number): void;
  /** In live play, works out now what the poses from `time` to `until` will need, and may forget earlier ones. */
  workAhead?(time: number, until: number): void;
  /** Gives the step that stands in for this one when a stretch is to be closed as a loop. */
  withinLoop?(start: number, end: number): PoseStep;
  /** Gives a step that restores what this one promises, once a loop has been closed over it. */
  afterClosing?(loop: ClosedLoop): PoseStep;
}

/** A stretch of the timeline that has been made to end as it begins. */
export interface ClosedLoop {
  start: number;
  end: number;
  /** How far from either end that changed the body. */
  spreadSeconds: number;
  /** Whether the body keeps its travel, so that its ends are not made to meet on the floor. */
  keepsTravel: boolean;
  /** The body, as closed. */
  poseAt: PoseAt;
}

export function inPhaseOrder(steps: readonly PoseStep[]): PoseStep[] {
  return steps.toSorted((a, b) => PHASES.indexOf(a.phase) - PHASES.indexOf(b.phase));
}

/** Returns the function that takes a body through the later phases of `steps`. */
export function finishing(steps: readonly PoseStep[]): PoseAt {
  return runSteps(inPhaseOrder(steps).filter(({ phase }) => phase !== 'body'));
}

/** Returns a function that poses the hips and the legs as the `body` steps do, and the rest anyhow. */
export function posingLegs(steps: readonly PoseStep[]): PoseAt {
  const quicker = steps.map((step) =>
    step.applyToLegs ? { phase: step.phase, apply: step.applyToLegs.bind(step) } : step,
  );
  return runSteps(quicker, 'body');
}

/** Returns a function that poses as the steps before physics do, but for the bones that it moves. */
export function posingUnderPhysics(steps: readonly PoseStep[]): PoseAt {
  const quicker = steps.map((step) =>
    step.applyUnderPhysics ? { phase: step.phase, apply: step.applyUnderPhysics.bind(step) } : step,
  );
  return runSteps(quicker, 'rig');
}

/** Returns the function that runs `steps` in order, up to the end of the phase `through`. */
export function runSteps(steps: readonly PoseStep[], through: StepPhase = 'afterPhysics'): PoseAt {
  const due = steps.filter(({ phase }) => PHASES.indexOf(phase) <= PHASES.indexOf(through));
  const needed = due.slice(
    Math.max(
      0,
      due.findLastIndex(({ overwrites }) => overwrites),
    ),
  );
  return (out, time) => {
    for (let i = 0; i < needed.length; i++) needed[i].apply(out, time);
  };
}
