/**
 * Lets the page stop a pose part of the way through the work that it caches, and ask for it again
 * in a later task. The caches keep what was done, so each attempt gets further.
 */

const INTERRUPTED = Symbol('interrupted');

/** Set only within `attempt`, which is synchronous. */
let mustStop: (() => boolean) | undefined;

/** Runs `work` until it ends or `isOverdue` at a `stoppingPoint`. Returns whether it ended. */
export function attempt(work: () => void, isOverdue: () => boolean): boolean {
  const outer = mustStop;
  mustStop = isOverdue;
  try {
    work();
    return true;
  } catch (thrown) {
    if (thrown !== INTERRUPTED) throw thrown;
    return false;
  } finally {
    mustStop = outer;
  }
}

/**
 * Call it right after caching a costly result. It may throw, so whatever asks for a pose must not
 * have changed its own state half way.
 */
export function stoppingPoint(): void {
  if (mustStop?.()) throw INTERRUPTED;
}
