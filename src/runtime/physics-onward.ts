import type { Pose } from '../core/pose';
import type { Warning } from '../core/problem';
import { EPSILON_SECONDS } from '../core/time';
import { createFrame, mixFrames } from '../physics/frame';
import { BRIEF_WARM_UP, createSimulation } from '../physics/simulation';
import { STEP_SECONDS } from '../physics/subject';
import type { Performer } from './performer';
import { inventoryOf, poseWithFrame } from './physics';

/** Physics for live play and the player. It keeps no history, so it is not what an export has. */
export interface OnwardPhysics {
  /**
   * Lets `elapsedSeconds` pass, and writes the finished pose of `performer` at `time`.
   *
   * The performer may be a new one at any call, so long as it `fits`, and `time` may jump, stand
   * still or run at any speed: hair is carried over a jump and never restarts. Switching the
   * performer's physics off eases it out. The first call warms up, and 0 seconds steps nothing.
   */
  poseAt(out: Pose, performer: Performer, time: number, elapsedSeconds: number): void;
  /** Whether a performer has the rig and the springy chains that this was made for. */
  fits(performer: Performer): boolean;
  /** Chains that were skipped, and then each blow-up as it happens. */
  readonly warnings: Warning[];
  dispose(): void;
}

/** After a stall, no more than this is caught up on, or slow frames would get ever slower. */
const MOST_STEPS = 8;
/** Playback never moves `time` this many times faster than the clock. */
const FASTEST = 4.5;

/** Loads ammo.js or three-vrm only if the performer has a use for it. */
export async function createOnwardPhysics(first: Performer): Promise<OnwardPhysics> {
  const inventory = inventoryOf(first);
  const { bones } = inventory;
  const chains = JSON.stringify(first.score.physics.chains);
  const simulation = await createSimulation(inventory);
  const [previous, shown] = [createFrame(bones), createFrame(bones)];
  let lastTime: number | undefined;
  /** The steps that are due, of which a fraction is left over between calls. */
  let due = 0;
  let isCut = false;

  function advance(performer: Performer, from: number, to: number, elapsedSeconds: number): void {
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
      simulation.step(performer, time, isCut && !isBeforeJump);
      isCut &&= isBeforeJump;
    }
  }

  return {
    poseAt(out, performer, time, elapsedSeconds) {
      if (bones.nodes.length === 0) return performer.poseAt(out, time);
      if (lastTime === undefined) {
        simulation.start(performer, time, BRIEF_WARM_UP);
        previous.set(simulation.frame);
      } else if (elapsedSeconds > 0) advance(performer, lastTime, time, elapsedSeconds);
      else isCut ||= time !== lastTime;
      lastTime = time;
      mixFrames(shown, previous, simulation.frame, due);
      poseWithFrame(out, performer, time, bones, shown);
    },
    fits: ({ score }) =>
      score.rig === inventory.rig && JSON.stringify(score.physics.chains) === chains,
    get warnings() {
      return [...inventory.warnings, ...simulation.warnings];
    },
    dispose: () => simulation.dispose(),
  };
}
