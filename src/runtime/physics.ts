import { checkLimit } from '../base/limits';
import type { Warning } from '../base/problem';
import { STEP_SECONDS } from '../physics/character';
import { createFrame, mixFrames } from '../physics/frame';
import { FrameCache } from '../physics/frame-cache';
import { type Inventory, takeInventory } from '../physics/inventory';
import { type Recording, readRecording } from '../physics/recording';
import { type RunOptions, SimulationRun, sampleRun, stepAfter } from '../physics/run';
import { createSimulation, FULL_WARM_UP } from '../physics/simulation';
import { physicsStep } from '../physics/step';
import { clamp, smoothstep } from '../rig/math';
import { type Evaluator, withStep } from './evaluator';

/**
 * Exact physics, for `kasane pose` and exports: stepped from the start of the timeline, so that a
 * pose depends on its time alone. For play that has no fixed timeline, see `physics-onward.ts`.
 */

export interface PhysicsOptions {
  /** How far to simulate before resolving. Later times are simulated when they are asked for. */
  durationSeconds: number;
  /** Makes hair and cloth start as they end, at `durationSeconds`, and move alike through the join. */
  loop?: boolean;
  /** Where the simulation, and so the loop, starts. By default 0. No earlier time may be asked for. */
  startSeconds?: number;
  onProgress?(done01: number): void;
  /** Memory for simulated frames. Past it, ask for times in order: going back simulates again. */
  cacheBytes?: number;
  /** Stands in for the simulation up to `durationSeconds`, if it followed the same poses. */
  recording?: Recording;
}

export interface SimulatedEvaluator extends Evaluator {
  /** Chains that were skipped, and then each blow-up as it is met. They are not in `warnings`. */
  readonly physicsWarnings: Warning[];
  /** Frees the engine. It cannot be posed afterwards. */
  dispose(): void;
}

/** Five minutes of 400 bodies take 220 MB. */
export const CACHE_BYTES = 256 * 2 ** 20;
/** How much of a loop's end is played, unseen, before its start. */
const RUN_IN_SECONDS = 4;
const CLOSING_SECONDS = 0.5;
const STEPS_PER_REPORT = 60;

/**
 * The same character with a step of exact physics. It loads no engine for one that has nothing to
 * simulate, or has physics off.
 */
export async function withPhysics(
  evaluator: Evaluator,
  options: PhysicsOptions,
): Promise<SimulatedEvaluator> {
  const { durationSeconds, loop = false, onProgress, cacheBytes = CACHE_BYTES } = options;
  const { startSeconds = 0, recording } = options;
  const length = durationSeconds - startSeconds;
  const inventory = inventoryOf(evaluator);
  const { bones } = inventory;
  if (bones.nodes.length === 0 || !evaluator.compiled.settings.physics) {
    return { ...evaluator, physicsWarnings: inventory.warnings, dispose() {} };
  }
  checkLimit('seconds', durationSeconds);
  const closes = loop && length >= STEP_SECONDS;
  const runIn = closes ? RUN_IN_SECONDS : 0;
  const run: RunOptions = {
    fromSeconds: startSeconds - runIn,
    loop: closes ? { start: startSeconds, end: durationSeconds } : undefined,
    warmUp: FULL_WARM_UP,
  };
  const [frame, opening] = [createFrame(bones), createFrame(bones)];
  const mostFrames = Math.max(stepAfter(runIn) + 1, Math.floor(cacheBytes / frame.byteLength));
  const steps = Math.min(stepAfter(runIn + length) + 1, mostFrames);
  const isRecordable = recording && !closes && startSeconds === 0;
  const recorded = isRecordable ? await readRecording(recording, evaluator, steps, onProgress) : [];
  const simulation = await createSimulation(inventory);
  const createRun = (): SimulationRun => new SimulationRun(simulation, evaluator, run);
  const cache = new FrameCache(createRun, mostFrames, recorded);
  for (let step = recorded.length; step < steps; step++) {
    if (step % STEPS_PER_REPORT === 0) onProgress?.(step / steps);
    cache.frameAt(step);
  }

  const closing = Math.min(CLOSING_SECONDS, length / 2);
  const step = physicsStep(bones, (time) => {
    checkLimit('seconds', time);
    sampleRun(frame, cache.frameAt, runIn + time - startSeconds);
    // A loop ends by easing into its run-in, which leads into its first frame.
    const left = durationSeconds - time;
    if (closes && left < closing) {
      sampleRun(opening, cache.frameAt, runIn - left);
      mixFrames(frame, frame, opening, smoothstep(clamp(1 - left / closing, 0, 1)));
    }
    return frame;
  });
  return {
    ...withStep(evaluator, step),
    get physicsWarnings() {
      return [...inventory.warnings, ...simulation.warnings];
    },
    dispose: () => simulation.dispose(),
  };
}

/** What an evaluator has to simulate, whether or not its physics is on. It loads no engine. */
export function inventoryOf({ compiled }: Evaluator): Inventory {
  return takeInventory(compiled.rig, compiled.settings.springs);
}
