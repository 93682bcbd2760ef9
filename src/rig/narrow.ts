import { type BoundChannel, type BoundClip, createChannels } from './bound-clip';
import { movesNode, WIDTH } from './clip';

/** A copy of a clip that keys only `nodes`, for measurements that sample it thousands of times. */
export function narrowClip(clip: BoundClip, nodes: Iterable<number>): BoundClip {
  const wanted = new Set(nodes);
  const channels = createChannels((channel) => {
    const keep = (target: number): boolean => movesNode({ channel }) && wanted.has(target);
    return narrowChannel(clip.channels[channel], WIDTH[channel], clip.times.length, keep);
  });
  return { ...clip, channels };
}

function narrowChannel(
  from: BoundChannel,
  width: number,
  keyCount: number,
  keep: (target: number) => boolean,
): BoundChannel {
  const slots = [...from.targets.keys()].filter((slot) => keep(from.targets[slot]));
  const moving = slots.filter((slot) => slot < from.moving);
  const keys = new Float32Array(keyCount * moving.length * width);
  for (let key = 0, o = 0; key < keyCount; key++) {
    for (const slot of moving) {
      for (let k = 0; k < width; k++) keys[o++] = from.keys[(key * from.moving + slot) * width + k];
    }
  }
  const still = slots
    .slice(moving.length)
    .map((slot) => (slot - from.moving) * width)
    .flatMap((o) => [...from.still.subarray(o, o + width)]);
  return {
    targets: Int32Array.from(slots, (slot) => from.targets[slot]),
    interpolated: slots.filter((slot) => slot < from.interpolated).length,
    moving: moving.length,
    keys,
    still: Float32Array.from(still),
  };
}
