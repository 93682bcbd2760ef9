import { EPSILON_SECONDS } from '../../base/time';
import { type BoundChannel, type BoundClip, createChannels } from '../../rig/bound-clip';
import { type Clip, playSeconds, WIDTH } from '../../rig/clip';
import type { Rig } from '../../rig/rig';
import { type Column, isMoving, toColumns } from './columns';
import { extractGround } from './ground';

/** Packs a clip whose tracks address `rig` for playback. A `turnable` one can match a heading. */
export function packClip(rig: Rig, clip: Clip, turnable = false): BoundClip {
  const { times, columns } = toColumns(clip);
  const ground = extractGround(rig, columns, times.length, turnable);
  const channels = createChannels((channel) => {
    const own = columns.filter((column) => column.channel === channel);
    return packChannel(own, WIDTH[channel], times.length);
  });
  return {
    durationSeconds: playSeconds(clip),
    isPose: clip.durationSeconds === 0,
    calibrationSeconds: clip.calibrationSeconds,
    fps: clip.fps,
    times,
    rate: evenRate(times),
    channels,
    ground,
    physicsSwitches: clip.switches?.filter(({ kind, on }) => kind === 'physics' && on.includes(0)),
  };
}

function packChannel(columns: Column[], width: number, keyCount: number): BoundChannel {
  const interpolated = columns.filter((column) => isMoving(column) && !column.stepped);
  const moving = [
    ...interpolated,
    ...columns.filter((column) => isMoving(column) && column.stepped),
  ];
  const still = columns.filter((column) => !isMoving(column));
  const stride = moving.length * width;
  const keys = new Float32Array(keyCount * stride);
  for (const [slot, column] of moving.entries()) {
    interleave(keys, slot * width, stride, column.sample(), width);
  }
  return {
    targets: Int32Array.from([...moving, ...still], ({ target }) => target),
    interpolated: interpolated.length,
    moving: moving.length,
    keys,
    still: Float32Array.from(still.flatMap(({ values }) => [...values])),
  };
}

/** Copies `values`, which come `width` at a time, to every `stride` of `keys` from `first` on. */
function interleave(
  keys: Float32Array,
  first: number,
  stride: number,
  values: Float32Array,
  width: number,
): void {
  for (let from = 0, to = first; from < values.length; from += width, to += stride) {
    keys[to] = values[from];
    if (width > 1) keys[to + 1] = values[from + 1];
    if (width > 2) keys[to + 2] = values[from + 2];
    if (width > 3) keys[to + 3] = values[from + 3];
  }
}

/** The last key may come early, as the end of a clip often does. */
function evenRate(times: Float64Array): number {
  if (times.length < 3) return 0;
  const rate = (times.length - 2) / times[times.length - 2];
  const even = times.every(
    (time, key) => key === times.length - 1 || Math.abs(time - key / rate) < EPSILON_SECONDS,
  );
  return even ? rate : 0;
}
