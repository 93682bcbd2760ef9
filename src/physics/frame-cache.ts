import type { PhysicsFrame } from './frame';
import type { SimulationRun } from './run';

/**
 * The frames of a run, simulated as they are asked for. It keeps the first `mostFrames` and the
 * latest two, so going back to any other runs it again, with the same result.
 */
export class FrameCache {
  private readonly latest: PhysicsFrame[] = [];
  private run: SimulationRun;

  constructor(
    private readonly createRun: () => SimulationRun,
    private readonly mostFrames: number,
    private readonly kept: PhysicsFrame[] = [],
  ) {
    this.run = createRun();
  }

  readonly frameAt = (step: number): PhysicsFrame => {
    const { kept, latest } = this;
    if (step < kept.length) return kept[step];
    if (step < this.run.count - 2) this.run = this.createRun();
    for (let next = this.run.count; next <= step; next++) {
      const frame = this.run.next();
      if (next === kept.length && next < this.mostFrames) kept.push(frame.slice());
      latest[next % 2] ??= frame.slice();
      latest[next % 2].set(frame);
    }
    return kept[step] ?? latest[step % 2];
  };
}
