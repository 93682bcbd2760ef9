import { EPSILON_SECONDS } from '../base/time';
import { type AnimatedCharacter, STEPS_PER_SECOND } from './character';
import { mixFrames, type PhysicsFrame } from './frame';
import type { StepInput } from './input';
import type { Simulation, WarmUp } from './simulation';

/** Which times a run steps through. */
export interface RunOptions {
  /** The time of step 0. */
  fromSeconds: number;
  /** A stretch to go round and round. Times outside it, on either side, wrap into it. */
  loop?: { start: number; end: number };
  warmUp: WarmUp;
}

/** A simulation stepping through the timeline. The same options always give the same frames. */
export class SimulationRun {
  /** How many frames it has given. */
  count = 0;

  constructor(
    private readonly simulation: Simulation,
    public character: AnimatedCharacter,
    private readonly options: RunOptions,
  ) {}

  /** The next frame, which is overwritten by the one after. */
  next(): PhysicsFrame {
    const { simulation, character, options } = this;
    const step = this.count++;
    const input = readStep(simulation.input, character, options, step);
    if (step === 0) simulation.start(options.warmUp);
    else simulation.step(input.time < timeOf(options, step - 1));
    return simulation.frame;
  }
}

/** Reads one step of a run into `input`. */
export function readStep(
  input: StepInput,
  character: AnimatedCharacter,
  options: RunOptions,
  step: number,
): StepInput {
  return input.read(character, timeOf(options, Math.max(0, step - 1)), timeOf(options, step));
}

function timeOf({ fromSeconds, loop }: RunOptions, step: number): number {
  const time = fromSeconds + step / STEPS_PER_SECOND;
  if (!loop) return time;
  const length = loop.end - loop.start;
  const laps = Math.floor((time - loop.start + EPSILON_SECONDS) / length);
  return Math.max(loop.start, time - laps * length);
}

/** The last step that is needed to show the moment `seconds` into a run. */
export function stepAfter(seconds: number): number {
  return Math.max(0, Math.ceil((seconds - EPSILON_SECONDS) * STEPS_PER_SECOND));
}

/** Writes the frame `seconds` into a run, from the one or two steps around it, in order. */
export function sampleRun(
  out: PhysicsFrame,
  frameAt: (step: number) => PhysicsFrame,
  seconds: number,
): void {
  const step = stepAfter(seconds);
  const early = step / STEPS_PER_SECOND - seconds;
  if (step === 0 || early <= EPSILON_SECONDS) out.set(frameAt(step));
  else mixFrames(out, frameAt(step - 1), frameAt(step), 1 - early * STEPS_PER_SECOND);
}
