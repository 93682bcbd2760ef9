import type { AnimatedCharacter } from './character';
import { Checkpoints } from './checkpoints';
import type { PhysicsFrame } from './frame';
import { StepInput } from './input';
import { type RunOptions, readStep, SimulationRun } from './run';
import type { Simulation } from './simulation';

/**
 * A run that outlives edits. It remembers a digest of each step's input. After an edit it reads the
 * inputs again, which is far quicker than simulating. Its frames stand up to the first that differs,
 * and it goes on from the checkpoint before that. So it gives the bits that a fresh run would, and
 * needs to know nothing of how far back an edit can reach.
 */
export class ResumableRun {
  /** How many frames are known to be right for the present character. */
  count = 0;
  /** One for each frame that it has given and not withdrawn. */
  readonly digests: number[] = [];
  readonly checkpoints = new Checkpoints();
  private readonly run: SimulationRun;
  private readonly input: StepInput;

  constructor(
    private readonly simulation: Simulation,
    character: AnimatedCharacter,
    private readonly options: RunOptions,
  ) {
    this.run = new SimulationRun(simulation, character, options);
    this.input = new StepInput(simulation.inventory.rig);
  }

  /** Goes back to frame 0 for an edited character, which the same inventory must describe. */
  follow(character: AnimatedCharacter): void {
    this.run.character = character;
    this.count = 0;
  }

  /**
   * Does a step's work. If that makes frame `count - 1`, it returns it, and all later frames that it
   * gave before are withdrawn. Otherwise it has found that a frame stands, or is catching up.
   */
  next(): PhysicsFrame | undefined {
    const { run, simulation, digests, checkpoints, count } = this;
    if (count < digests.length) {
      const input = readStep(this.input, run.character, this.options, count);
      if (input.digest(count === 0) === digests[count]) {
        this.count++;
        return undefined;
      }
      digests.length = count;
      if (run.count > count) run.count = checkpoints.rewind(count);
    }
    const frame = run.next();
    const isSound = simulation.warnings.length === 0;
    if (isSound) checkpoints.offer(run.count, () => simulation.snapshot());
    if (run.count <= count) return undefined;
    // NaN equals nothing, so whatever follows a blow-up is simulated again, with its warnings.
    digests.push(isSound ? simulation.input.digest(count === 0) : Number.NaN);
    this.count++;
    return frame;
  }
}
