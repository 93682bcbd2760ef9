import type { PlannedLayer } from '../blend/plan';
import type { BoundClip } from '../rig/bound-clip';

/**
 * Threads share no memory on an ordinary site, so each that plays a clip needs a copy. Keys above
 * this size, forty minutes of a body at 120 fps, are not copied unless the user asks.
 */
const LARGE_BYTES = 100 * 2 ** 20;

const known = new WeakMap<readonly PlannedLayer[], boolean>();

/** The buffers that hold nearly all of a clip. */
export function buffersOf({ channels, ground }: BoundClip): ArrayBufferLike[] {
  return [...Object.values(channels), ...(ground ? [ground] : [])].map(({ keys }) => keys.buffer);
}

export function areLarge(clips: Iterable<BoundClip>): boolean {
  const buffers = new Set([...new Set(clips)].flatMap(buffersOf));
  return [...buffers].reduce((sum, { byteLength }) => sum + byteLength, 0) > LARGE_BYTES;
}

export function playsLargeClips(layers: readonly PlannedLayer[]): boolean {
  const answer =
    known.get(layers) ??
    areLarge(
      layers.flatMap(({ strips, standby = [] }) => [...strips, ...standby].map(({ clip }) => clip)),
    );
  known.set(layers, answer);
  return answer;
}
