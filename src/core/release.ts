/** Below this, an array is left to the collector: giving any away slows a thread's others a little. */
const LARGE_BYTES = 2 ** 22;

/**
 * Frees the large ones among `spent`, which are empty afterwards, unless `kept` shares their memory.
 * An array that lived through a long loop otherwise waits for a full collection, and the steps that
 * follow would pile theirs on top of it. Handed to a new object, it goes with the next quick one.
 */
export function releaseArrays(
  spent: readonly ArrayBufferView[],
  kept: readonly ArrayBufferView[] = [],
): void {
  const large = new Set(
    spent.map(({ buffer }) => buffer).filter((b) => b.byteLength >= LARGE_BYTES),
  );
  if (large.size === 0) return;
  for (const { buffer } of kept) large.delete(buffer);
  structuredClone(null, { transfer: [...large] });
}
