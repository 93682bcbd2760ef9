import { InputError } from '../base/problem';
import { text } from '../base/text';
import type { Asset } from './asset';

/** Far past any real scene, and small enough that a product of two stays finite in float32. */
const MOST = 1e18;

/**
 * Refuses positions and scales that are finite, but would overflow when combined in a pose. It
 * bounds all poses at once, from the largest value that each node has at rest or in any key.
 */
export function checkExtent({ rig, clips }: Asset): void {
  const largest = {
    position: rig.nodes.map(({ position }) => Math.max(...position.map(Math.abs))),
    scale: rig.nodes.map(({ scale }) => Math.max(...scale.map(Math.abs))),
  };
  for (const { channel, target, values } of clips.flatMap(({ tracks }) => tracks)) {
    if (channel !== 'position' && channel !== 'scale') continue;
    largest[channel][target] = Math.max(largest[channel][target], largestOf(values));
  }
  const sizes = new Float64Array(rig.nodes.length);
  for (const node of rig.order) {
    const { name, parent } = rig.nodes[node];
    const above = sizes[parent] ?? rig.space.metresPerUnit;
    const [position, scale] = [largest.position[node], largest.scale[node]];
    sizes[node] = above * scale;
    if (Math.max(position, scale) * Math.max(1, above) < MOST) continue;
    throw new InputError(
      'bad-number',
      text`The position or scale of "${name}" is impossibly large.`,
    );
  }
}

function largestOf(values: Float32Array): number {
  let most = 0;
  for (let i = 0; i < values.length; i++) {
    const size = Math.abs(values[i]);
    if (size <= most) continue;
    if (Number.isNaN(size)) return size;
    most = size;
  }
  return most;
}
