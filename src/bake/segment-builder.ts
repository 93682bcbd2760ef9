import type { Warning } from '../base/problem';
import type { Recording } from '../physics/recording';
import { type Evaluator, withinLoop, withStep } from '../runtime/evaluator';
import type { SimulatedEvaluator } from '../runtime/physics';
import { withRestoring } from '../steps/close-loop';
import { type OnProgress, stepOf } from './progress';
import { closingStep } from './root/loop';
import { findRootMotion } from './root/motion';
import { createSegment, type ExportPlan, motionOf } from './segment';
import type { ExportSegment } from './writer';

/** An export samples its poses several times, so the cache must hold the whole simulation. */
const CACHE_BYTES = 2 ** 30;

/** Builds the segments of one export, and keeps their simulations until it is disposed. */
export class SegmentBuilder {
  readonly segments: ExportSegment[] = [];
  private readonly simulations: SimulatedEvaluator[] = [];

  constructor(
    private readonly physics: boolean,
    private readonly recording?: Recording,
  ) {}

  /** A plain `PoseSource` has no blend to close and no physics, and is used as it is. */
  async add(plan: ExportPlan, onProgress: OnProgress): Promise<void> {
    const { evaluator: source, ranges, timing } = plan;
    if (!('compiled' in source)) {
      this.segments.push(...ranges.map((range) => createSegment(plan, range)));
      return;
    }
    // Ranges that do not loop share the preview's simulation. Each loop has its own.
    const ends = ranges.filter(({ loop }) => !loop).map(({ end }) => end);
    const runs = ranges.length - ends.length + Math.min(ends.length, 1);
    let run = 0;
    const next = (): OnProgress => stepOf(onProgress, run++, runs);
    const shared =
      ends.length > 0 ? await this.simulate(source, 0, Math.max(...ends), false, next()) : source;
    const physics = this.physics && source.compiled.settings.physics;
    for (const range of ranges) {
      if (!range.loop) {
        this.segments.push(createSegment(plan, range, { source: shared, physics }));
        continue;
      }
      const motion = motionOf(withinLoop(source, range.start, range.end), range);
      const root = findRootMotion(motion, range);
      const closing = closingStep(motion, root, range, timing.fps);
      const loop = { ...range, keepsTravel: range.root === 'hips' };
      const closed = withRestoring(closing, source.steps, loop).reduce(withStep, source);
      const played = await this.simulate(closed, range.start, range.end, true, next());
      this.segments.push(createSegment(plan, range, { source: played, physics, root }));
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
    const simulation = await withPhysics(evaluator, { ...options, recording: this.recording });
    this.simulations.push(simulation);
    return simulation;
  }
}
