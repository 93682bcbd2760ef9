/** Smaller arrays are left to the collector, as detaching one slows all typed arrays a little. */
const LARGE_BYTES = 2 ** 22;

/**
 * Frees the large ones among `spent`, which are empty afterwards, unless `kept` shares their memory.
 * They would otherwise wait for a full collection, while later steps allocate more.
 */
export function releaseArrays(
  spent: readonly ArrayBufferView[],
  kept: readonly ArrayBufferView[],
): void {
  for (const { buffer } of spent) {
    if (buffer.byteLength < LARGE_BYTES || !(buffer instanceof ArrayBuffer)) continue;
    if (kept.some((view) => view.buffer === buffer)) continue;
    // The new owner is garbage at once, and goes with the next minor collection.
    structuredClone(null, { transfer: [buffer] });
  }
}
