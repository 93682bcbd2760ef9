import type { Warning } from '../base/problem';
import type { Pose } from '../rig/pose';
import { type Evaluator, withStep } from '../runtime/evaluator';
import type { SimulatedEvaluator } from '../runtime/physics';
import { closeLoop } from '../steps/close-loop';
import { type OnProgress, stepOf } from './progress';
import { exportTimes, samplePoses } from './sample';
import {
  createSegment,
  type ExportRange,
  type ExportTiming,
  onTimeline,
  type PoseSource,
} from './segment';
import { createShifter, findRootTravel } from './travel';
import type { ExportSegment } from './writer';

/** An export samples its poses several times, so the cache must hold the whole simulation. */
const CACHE_BYTES = 2 ** 30;

/** Builds the segments of one export, and keeps their simulations until it is disposed. */
export class SegmentBuilder {
  readonly segments: ExportSegment[] = [];
  private readonly simulations: SimulatedEvaluator[] = [];

  constructor(private readonly physics: boolean) {}

  /** A plain `PoseSource` has no blend to close and no physics, and is used as it is. */
  async add(
    source: PoseSource | Evaluator,
    ranges: ExportRange[],
    timing: ExportTiming,
    onProgress: OnProgress,
  ): Promise<void> {
    if (!('compiled' in source)) {
      this.segments.push(...ranges.map((range) => createSegment(source, range, timing)));
      return;
    }
    // Ranges that do not loop share the preview's simulation. Each loop has its own.
    const ends = ranges.filter(({ loop }) => !loop).map(({ end }) => end);
    const runs = ranges.length - ends.length + Math.min(ends.length, 1);
    let run = 0;
    const next = (): OnProgress => stepOf(onProgress, run++, runs);
    const shared =
      ends.length > 0 ? await this.simulate(source, 0, Math.max(...ends), false, next()) : source;
    for (const range of ranges) {
      const played = range.loop
        ? await this.simulate(
            closed(source, range, timing.fps),
            range.start,
            range.end,
            true,
            next(),
          )
        : shared;
      this.segments.push(
        createSegment(played, range, timing, this.physics && source.compiled.settings.physics),
      );
    }
  }

  /** The warnings from the simulations so far. */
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
 * The evaluator with a range's loop seam closed. That is done to the blend, so that append bones,
 * constraints and hair follow the corrected body.
 */
function closed(evaluator: Evaluator, range: ExportRange, fps: number): Evaluator {
  const { rig, keyed } = evaluator;
  const durationSeconds = range.end - range.start;
  const blendAt: ExportSegment['blendAt'] = (out, time) =>
    evaluator.blendAt(out, onTimeline(range, time));

  // Travel must still accumulate. It is removed from the whole body and added back afterwards, so
  // that feet which are not descendants of the hips also return to where they started.
  const { carriers, travelAt } = findRootTravel({ rig, keyed, blendAt, durationSeconds });
  const [from, to] = [new Float64Array(3), new Float64Array(3)];
  travelAt(from, 0);
  travelAt(to, durationSeconds);
  const shift = createShifter(rig, carriers);
  const advance = (pose: Pose, seconds: number): void => {
    const share = seconds / durationSeconds;
    shift(pose, share * (to[0] - from[0]), share * (to[2] - from[2]));
  };
  const inPlace: ExportSegment['poseAt'] = (out, time) => {
    blendAt(out, time);
    advance(out, -time);
  };

  const tracks = samplePoses({ rig, keyed, poseAt: inPlace }, exportTimes(durationSeconds, fps));
  const recording = { name: range.name, durationSeconds, fps, tracks };
  return withStep(evaluator, closeLoop(rig, recording, range.start, advance));
}
