/** The state of some part of a simulation at one moment. It can be put back any number of times. */
export interface Snapshot {
  readonly bytes: number;
  restore(): void;
}

/** About what the objects that make up one snapshot take, besides its numbers. */
const OVERHEAD_BYTES = 400;

export function snapshotOfArray(array: Float64Array | Float32Array | Uint8Array): Snapshot {
  const copy = array.slice();
  return { bytes: copy.byteLength + OVERHEAD_BYTES, restore: () => array.set(copy) };
}

/** A snapshot of several parts. `restoreRest` puts back the variables that none of them holds. */
export function snapshotOf(parts: Snapshot[], restoreRest?: () => void): Snapshot {
  return {
    bytes: parts.reduce((sum, { bytes }) => sum + bytes, OVERHEAD_BYTES),
    restore() {
      for (const part of parts) part.restore();
      restoreRest?.();
    },
  };
}
