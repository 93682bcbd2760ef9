import type { Layer, Strip } from '../schema';

/** Everything on these layers that names a clip: their strips and their cues. */
export function playedBy(layers: readonly Layer[]): Strip[] {
  return layers.flatMap(({ strips, cues }) => [...strips, ...cues]);
}
