import type { Pose } from '../rig/pose';
import type { World } from '../rig/world';
import type { MotionHistory } from './history';
import type { Snapshot } from './snapshot';

/** What a solver works on during one step. */
export interface SolverState {
  /** The pose without physics. */
  animated: Pose;
  /** The animation under the last step's result. The solver brings its own bones up to date. */
  pose: Pose;
  /** That of `pose`, and kept so. */
  world: World;
  history: MotionHistory;
  /** 1 for each node whose physics is switched off. What simulates it goes along with `pose`. */
  held: Uint8Array;
  /** The height of the floor, in metres. */
  floor: number;
  /** A multiple of the model's own. */
  gravity: number;
  /** The share of their speed that things lose in this step, over and above their own damping. */
  extraDamping: number;
}

/** One kind of physics. A new one starts with the model at rest. */
export interface Solver {
  /** The entries of the `World` that its bones hang from. */
  anchors: number[];
  /** Moves everything along with `history.jumps`. */
  carry(state: SolverState): void;
  /** Returns false if the simulation has blown up. */
  step(state: SolverState): boolean;
  /** All that it carries from one step to the next. */
  snapshot(): Snapshot;
}
