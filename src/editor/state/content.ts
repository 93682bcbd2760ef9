import type { Warning } from '../../base/problem';
import type { FitReport } from '../../bind/options';
import type { Surface } from '../../formats/surface';
import type { Sound } from '../../media/sound/sound';
import type { Rig } from '../../rig/rig';
import type { Evaluator } from '../../runtime/evaluator';
import type { BoundCharacter } from '../../runtime/live';
import type { FileSummary } from '../../runtime/summary';

/** The worker's results for the project's files. All of it is derived from the document. */
export interface ContentState {
  /** Models and motions that have been read, by their path in the project. */
  files: Readonly<Record<string, FileSummary>>;
  sounds: Readonly<Record<string, Sound>>;
  /** Why each of the others could not be read: it is missing, say, or damaged. */
  problems: Readonly<Record<string, Warning>>;
  /** Whether the worker has nothing left to read or bind. */
  settled: boolean;
  /** One for each of the project's characters, once its model has been read. */
  cast: readonly (CastMember | undefined)[];
  /** The model of each piece of scenery, once that has been read and if it has a mesh. */
  scenery: readonly (Model | undefined)[];
  /** The project's `duration`, or else the end of its last strip, sound or camera, up to the limit. */
  durationSeconds: number;
  /** Whether something plays on past that limit. */
  isOverlong: boolean;
  /** Where a motion's export ends. Sounds and cameras do not count, and it may pass the limit. */
  motionSeconds: number;
}

export interface Model {
  path: string;
  rig: Rig;
  surface?: Surface;
}

export interface CastMember {
  /** Replaced only when the model or its settings change. */
  model: Model;
  /** The model of each of its props, once that has been read and if it has a mesh. */
  props: readonly (Model | undefined)[];
  /** Replaced on every edit. Strips whose clips are still being bound are left out of it. */
  evaluator: Evaluator;
  /** What `evaluator` was compiled from, for live mode. */
  bound: BoundCharacter;
  /** How each strip's clip was put on this model, or why it could not be, by the strip's id. */
  fits: ReadonlyMap<number, Fit>;
}

export type Fit = { report: FitReport } | { problem: Warning };

/** A table that inherits nothing, since `constructor` and `__proto__` are legal names for files. */
export function byPath<T>(entries: Iterable<readonly [path: string, T]> = []): Record<string, T> {
  return Object.setPrototypeOf(Object.fromEntries(entries), null);
}

export const INITIAL_CONTENT: ContentState = {
  files: byPath(),
  problems: byPath(),
  settled: false,
  cast: [],
  scenery: [],
  sounds: byPath(),
  durationSeconds: 0,
  isOverlong: false,
  motionSeconds: 0,
};
