import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/** Less growth than this is left to the engine, so a short export never collects. */
const GROWTH_BYTES = 48 * 2 ** 20;

let collect: (() => void) | undefined;
/** The least in use since the last collection. */
let least = GROWTH_BYTES;

/**
 * Frees what the last stage of a long export left behind, if memory has grown. The engine would
 * get to it only in the background, by when the next stage has taken as much again.
 */
export function collectIfGrown(): void {
  const used = usedBytes();
  least = Math.min(least, Math.max(used, GROWTH_BYTES));
  if (used < least + GROWTH_BYTES) return;
  if (!collect) {
    setFlagsFromString('--expose-gc');
    collect = runInNewContext('gc');
  }
  // Typed arrays that one collection finds dead are freed by the start of the next.
  collect?.();
  collect?.();
  least = usedBytes();
}

function usedBytes(): number {
  const { used_heap_size, external_memory } = getHeapStatistics();
  return used_heap_size + external_memory;
}
