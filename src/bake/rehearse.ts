import type { Warning } from '../base/problem';
import { type Clip, sampleClip } from '../rig/clip';
import { copyPose, createPose, type Pose } from '../rig/pose';
import { createEvaluator, type Evaluator } from '../runtime/evaluator';
import type { SimulatedEvaluator } from '../runtime/physics';
import { closeLoop } from '../steps/close-loop';
import { type OnProgress, stepOf } from './progress';
import { exportTimes, samplePoses } from './sample';
import { type Actor, type Cut, createTake, onTimeline, type Timing } from './take';
import { createShifter, findJourney } from './travel';
import type { Take } from './writer';

/** An export goes over its poses several times, and must not have to simulate them again. */
const CACHE_BYTES = 2 ** 30;

/** Makes the takes of one export, and holds the simulations that they play until it is over. */
export class Rehearsal {
  readonly takes: Take[] = [];
  private readonly simulations: SimulatedEvaluator[] = [];

  constructor(private readonly physics: boolean) {}

  /** A bare `Actor` has no blend to close and nothing to simulate, and is taken as it is. */
  async add(
    actor: Actor | Evaluator,
    cuts: Cut[],
    timing: Timing,
    onProgress: OnProgress,
  ): Promise<void> {
    if (!('compiled' in actor)) {
      this.takes.push(...cuts.map((cut) => createTake(actor, cut, timing)));
      return;
    }
    // Cuts that do not loop share the preview's simulation. Each loop has its own.
    const ends = cuts.filter(({ loop }) => !loop).map(({ end }) => end);
    const runs = cuts.length - ends.length + Math.min(ends.length, 1);
    let run = 0;
    const next = (): OnProgress => stepOf(onProgress, run++, runs);
    const shared =
      ends.length > 0 ? await this.simulate(actor, 0, Math.max(...ends), false, next()) : actor;
    for (const cut of cuts) {
      const played = cut.loop
        ? await this.simulate(closed(actor, cut, timing.fps), cut.start, cut.end, true, next())
        : shared;
      this.takes.push(
        createTake(played, cut, timing, this.physics && actor.compiled.physics.enabled),
      );
    }
  }

  /** What the simulations have met so far. */
  get warnings(): Warning[] {
    return this.simulations.flatMap(({ physicsWarnings }) => physicsWarnings);
  }

  dispose(): void {
    for (const simulation of this.simulations.splice(0)) simulation.dispose();
  }

  private async simulate(
    evaluator: Evaluator,
    startSeconds: number,
    durationSeconds: number,
    loop: boolean,
    onProgress: OnProgress,
  ): Promise<Evaluator> {
    if (!this.physics) return evaluator;
    const { withPhysics } = await import('../runtime/physics');
    const options = { startSeconds, durationSeconds, loop, onProgress, cacheBytes: CACHE_BYTES };
    const simulation = await withPhysics(evaluator, options);
    this.simulations.push(simulation);
    return simulation;
  }
}

/**
 * The evaluator with the seam of a cut closed. That is done to the blend, so that append bones,
 * constraints and hair follow the corrected body.
 */
function closed(evaluator: Evaluator, cut: Cut, fps: number): Evaluator {
  const { rig, keyed, compiled } = evaluator;
  const durationSeconds = cut.end - cut.start;
  const blendAt: Take['blendAt'] = (out, time) => evaluator.blendAt(out, onTimeline(cut, time));

  // Travel is meant to add up. It is taken out of the whole body alike, and put back afterwards,
  // so that feet which hang outside the hips still come round to where they were.
  const { carriers, travelAt } = findJourney({ rig, keyed, blendAt, durationSeconds });
  const [from, to] = [new Float64Array(3), new Float64Array(3)];
  travelAt(from, 0);
  travelAt(to, durationSeconds);
  const shift = createShifter(rig, carriers);
  const advance = (pose: Pose, seconds: number): void => {
    const share = seconds / durationSeconds;
    shift(pose, share * (to[0] - from[0]), share * (to[2] - from[2]));
  };
  const onTheSpot: Take['poseAt'] = (out, time) => {
    blendAt(out, time);
    advance(out, -time);
  };

  const tracks = samplePoses({ rig, keyed, poseAt: onTheSpot }, exportTimes(durationSeconds, fps));
  closeLoop(rig, tracks, []);
  const clip: Clip = { name: cut.name, durationSeconds, fps, tracks };
  const rest = createPose(rig);
  return createEvaluator(compiled, (out, time) => {
    copyPose(out, rest);
    sampleClip(out, clip, time - cut.start);
    advance(out, time - cut.start);
  });
}
