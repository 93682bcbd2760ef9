/** Below this, an array is left to the collector: emptying any slows a thread's others a little. */
const LARGE_BYTES = 2 ** 22;

/**
 * Frees the large ones among `spent`, which are empty afterwards, unless `kept` shares their memory.
 * They would otherwise wait for a full collection, while the steps that follow pile theirs on top.
 */
export function releaseArrays(
  spent: readonly ArrayBufferView[],
  kept: readonly ArrayBufferView[],
): void {
  for (const { buffer } of spent) {
    if (buffer.byteLength < LARGE_BYTES || !(buffer instanceof ArrayBuffer)) continue;
    if (kept.some((view) => view.buffer === buffer)) continue;
    // Node 20 has no `transfer`. There, a new owner at least goes with the next quick collection.
    if (buffer.transfer) buffer.transfer(0);
    else structuredClone(null, { transfer: [buffer] });
  }
}
