import type { Warning } from '../base/problem';
import { EPSILON_SECONDS } from '../base/time';
import { STEP_SECONDS } from '../physics/character';
import { createFrame, mixFrames } from '../physics/frame';
import { BRIEF_WARM_UP, createSimulation } from '../physics/simulation';
import { physicsStep } from '../physics/step';
import type { Pose } from '../rig/pose';
import { type Evaluator, posingWith } from './evaluator';
import { inventoryOf } from './physics';

/** Physics for live play and the player. It keeps no history, so it is not what an export has. */
export interface OnwardPhysics {
  /**
   * Lets `elapsedSeconds` pass, and writes the finished pose of `evaluator` at `time`.
   *
   * The evaluator may be a new one at any call, so long as it `fits`, and `time` may jump, stand
   * still or run at any speed: hair is carried over a jump and never restarts. Switching the
   * evaluator's physics off eases it out. The first call warms up, and 0 seconds steps nothing.
   */
  poseAt(out: Pose, evaluator: Evaluator, time: number, elapsedSeconds: number): void;
  /** Whether an evaluator has the rig and the springy chains that this was made for. */
  fits(evaluator: Evaluator): boolean;
  /** Chains that were skipped, and then each blow-up as it happens. */
  readonly warnings: Warning[];
  dispose(): void;
}

/** After a stall, no more than this is caught up on, or slow frames would get ever slower. */
const MOST_STEPS = 8;
/** Playback never moves `time` this many times faster than the clock. */
const FASTEST = 4.5;

/** Loads ammo.js or three-vrm only if the evaluator has a use for it. */
export async function createOnwardPhysics(first: Evaluator): Promise<OnwardPhysics> {
  const inventory = inventoryOf(first);
  const { bones } = inventory;
  const chains = JSON.stringify(first.compiled.settings.springs);
  const simulation = await createSimulation(inventory);
  const [previous, shown] = [createFrame(bones), createFrame(bones)];
  const poseShown = posingWith(physicsStep(bones, () => shown));
  let lastTime: number | undefined;
  /** The steps that are due, of which a fraction is left over between calls. */
  let due = 0;
  let isCut = false;

  function advance(evaluator: Evaluator, from: number, to: number, elapsedSeconds: number): void {
    const passing = elapsedSeconds / STEP_SECONDS;
    const hasJumped = Math.abs(to - from) > FASTEST * elapsedSeconds;
    const pace = hasJumped ? STEP_SECONDS : (to - from) / passing;
    due += passing;
    isCut ||= hasJumped || due >= MOST_STEPS + 1;
    if (due >= MOST_STEPS + 1) due = MOST_STEPS;
    for (; due >= 1; due--) {
      const back = (due - 1) * pace;
      // Steps from before a jump to the start play out the end that it came from.
      const isBeforeJump = hasJumped && back > to + EPSILON_SECONDS;
      const time = isBeforeJump ? from + elapsedSeconds - back : Math.max(0, to - back);
      previous.set(simulation.frame);
      simulation.input.read(evaluator, simulation.input.time, time);
      simulation.step(isCut && !isBeforeJump);
      isCut &&= isBeforeJump;
    }
  }

  return {
    poseAt(out, evaluator, time, elapsedSeconds) {
      if (bones.nodes.length === 0) return evaluator.poseAt(out, time);
      if (lastTime === undefined) {
        simulation.input.read(evaluator, time, time);
        simulation.start(BRIEF_WARM_UP);
        previous.set(simulation.frame);
      } else if (elapsedSeconds > 0) advance(evaluator, lastTime, time, elapsedSeconds);
      else isCut ||= time !== lastTime;
      lastTime = time;
      mixFrames(shown, previous, simulation.frame, due);
      poseShown(out, evaluator, time);
    },
    fits: ({ compiled }) =>
      compiled.rig === inventory.rig && JSON.stringify(compiled.settings.springs) === chains,
    get warnings() {
      return [...inventory.warnings, ...simulation.warnings];
    },
    dispose: () => simulation.dispose(),
  };
}
