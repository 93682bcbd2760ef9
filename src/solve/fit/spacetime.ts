import { BandedSystem } from '../banded';
import type { Body } from './body';
import { Easing } from './easing';
import type { Frame } from './frame';
import { Goals } from './goals';
import type { JoltTest } from './jolts';
import { type Link, Linkage } from './linkage';

/**
 * Solves the frames of a stretch together, as Gleicher's spacetime retargeting does (1998):
 * Gauss-Newton on the size of the change, its speed and its acceleration, and the goals missed.
 */

/** A body's frames at an even rate. A rate of 0 makes each a pose of its own. */
export interface Stretch {
  body: Body;
  frames: Frame[];
  rate: number;
}

export interface FitProblem {
  links: Link[];
  demands: Demand[];
  isJolted: JoltTest;
  /** From 0 to 1, how much each frame's goals count. By default in full. */
  strengths?: readonly number[];
}

/**
 * States goals for the `index`th frame as it is posed. A weight of 1 costs what the change does.
 * `isOpening` is set in the first rounds, while a part may yet be far from where it will end up.
 */
export type Demand = (goals: Goals, posed: Frame, index: number, isOpening: boolean) => void;

/** The weight of a limit that must hold. */
export const FIRM = 600;

const OPENING_ROUNDS = 2;
/** The most rounds at first, and after each time that jolts have been made to cost more. */
const ROUNDS = [12, 3, 3, 3, 2, 2, 2, 2];
/** Metres of change that count as none, and that call for fresh goals. */
const SETTLED = 0.003;
const STALE = 0.012;
/** The most that each round may move. It shrinks, since a step sees only the goals that are near. */
const STEPS = [0.25, 0.2, 0.15, 0.1, 0.07, 0.05];

/**
 * The most that a goal weighs in the first rounds. A step takes every limit that is missed to be met
 * exactly, so at full weight it would lay a sunken leg flat on the floor instead of lifting the body.
 */
const HEAVIEST = [10, 60, 400];

/** The frames, changed to meet a problem's goals. A frame that needs no change is the same array. */
export function solveStretch(stretch: Stretch, problem: FitProblem): Frame[] {
  if (problem.links.every(({ kind }) => kind === 'level')) return stretch.frames;
  const solver = new Spacetime(stretch, problem);
  let unsettled = solver.missedFrames();
  for (const [pass, rounds] of ROUNDS.entries()) {
    for (let round = 0; round < rounds && unsettled.length > 0; round++) {
      unsettled = solver.improve(unsettled, pass === 0 ? round : Infinity);
    }
    const fitted = solver.fitted();
    unsettled = [...fitted.keys()].filter((index) => problem.isJolted(fitted, index));
    if (unsettled.length === 0) break;
    solver.easing.stiffen(unsettled);
  }
  return solver.fitted();
}

class Spacetime {
  readonly easing: Easing;
  private readonly linkage: Linkage;
  private readonly levers: Float64Array;
  /** Each frame's value for each free link. */
  private readonly values: Float64Array;
  private readonly goals: Goals[];
  private readonly system: BandedSystem;
  /** Each frame as its values pose it, if that is known. */
  private readonly posed: (Frame | undefined)[];

  constructor(
    private readonly stretch: Stretch,
    private readonly problem: FitProblem,
  ) {
    const { body, frames, rate } = stretch;
    this.linkage = new Linkage(body, problem.links);
    this.levers = Float64Array.from(this.linkage.free, ({ lever }) => lever);
    this.values = new Float64Array(this.levers.length * frames.length);
    this.goals = frames.map(() => new Goals(this.linkage, body.size));
    this.system = new BandedSystem(this.values.length, 2 * this.levers.length);
    this.easing = new Easing(frames.length, rate, this.linkage.free);
    this.posed = [...frames];
  }

  /** States every frame's goals, and returns the frames that miss one. */
  missedFrames(): number[] {
    return [...this.goals.keys()].filter((index) => {
      this.restate(index, true);
      return this.goals[index].missedBy > SETTLED * this.stretch.body.size;
    });
  }

  /** Takes one step around some frames, which are in order. Returns those that are still moving. */
  improve(unsettled: readonly number[], round: number): number[] {
    const { reach } = this.easing;
    const moving: number[] = [];
    for (let i = 0; i < unsettled.length; i++) {
      const first = Math.max(0, unsettled[i] - reach);
      while (unsettled[i + 1] - unsettled[i] <= 2 * reach + 2) i++;
      this.step(first, Math.min(unsettled[i] + reach, this.goals.length - 1), round, moving);
    }
    return round < HEAVIEST.length
      ? [...new Set([...unsettled, ...moving])].sort((a, b) => a - b)
      : moving;
  }

  fitted(): Frame[] {
    return this.stretch.frames.map((frame, index) => {
      this.posed[index] ??= this.linkage.pose(frame, index, this.values).slice();
      return this.posed[index];
    });
  }

  private step(first: number, last: number, round: number, moving: number[]): void {
    const { system, values, levers, goals } = this;
    const { size } = this.stretch.body;
    const count = levers.length;
    const longest = size * STEPS[Math.min(round, STEPS.length - 1)];
    system.reset(count * (last - first + 1));
    for (let index = first; index <= last; index++) {
      if (this.drift(index) > STALE * size) this.restate(index, round < OPENING_ROUNDS);
      const strength = this.problem.strengths?.[index] ?? 1;
      goals[index].addTo(
        system,
        count * (index - first),
        values,
        count * index,
        strength,
        HEAVIEST[round] ?? Infinity,
      );
    }
    this.easing.addTo(system, values, first, last);
    const step = system.solve();
    for (let index = first; index <= last; index++) {
      let most = 0;
      for (let k = 0; k < count; k++) {
        const wanted = step[count * (index - first) + k] * levers[k];
        // A hard limit would leave a kink where it begins to bite.
        const metres = wanted / Math.sqrt(1 + (wanted / longest) ** 2);
        values[count * index + k] += metres / levers[k];
        most = Math.max(most, Math.abs(metres));
      }
      this.posed[index] = undefined;
      if (most > SETTLED * size) moving.push(index);
    }
  }

  /** How far a frame's values are from those that its goals were stated at, in metres. */
  private drift(index: number): number {
    const { values, levers } = this;
    const stated = this.goals[index].values;
    let most = 0;
    for (let k = 0; k < levers.length; k++) {
      most = Math.max(most, Math.abs(values[index * levers.length + k] - stated[k]) * levers[k]);
    }
    return most;
  }

  private restate(index: number, isOpening: boolean): void {
    const { linkage, problem, values } = this;
    const goals = this.goals[index];
    const frame = this.stretch.frames[index];
    goals.restart(values, index * linkage.free.length);
    if (problem.strengths?.[index] === 0) return;
    const posed = linkage.pose(frame, index, values);
    for (const demand of problem.demands) demand(goals, posed, index, isOpening);
    goals.keepInRange(frame);
  }
}
