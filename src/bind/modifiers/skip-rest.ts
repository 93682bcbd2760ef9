import { z } from 'zod';
import { type Clip, channelValues, type Track, WIDTH } from '../../rig/clip';
import { createPose, type Pose } from '../../rig/pose';
import type { Rig } from '../../rig/rig';
import type { ClipModifier } from './modifier';

/** Drops the tracks that never leave rest, so that lower layers show through. */
export const skipRest = {
  stage: 'source',
  schema: z.boolean().default(false),
  apply: (clip, _, { rig }) => withoutRestTracks(clip, rig),
} satisfies ClipModifier<'source', boolean>;

/** Differences up to this size, relative to the value, are rounding noise. */
const TOLERANCE = 1e-5;

/** Whether any key of `track` differs from the value that it has in `rest`. */
export function leavesRest({ channel, target, values, interpolation }: Track, rest: Pose): boolean {
  const width = WIDTH[channel];
  const resting = channelValues(rest, channel).subarray(width * target, width * (target + 1));
  const limit = TOLERANCE * Math.max(1, ...resting.map(Math.abs));
  const stride = interpolation === 'cubic' ? 3 * width : width;
  const differs = (o: number, sign: number): boolean =>
    resting.some((value, k) => Math.abs(values[o + k] - sign * value) > limit);
  for (let o = interpolation === 'cubic' ? width : 0; o < values.length; o += stride) {
    if (differs(o, 1) && (channel !== 'rotation' || differs(o, -1))) return true;
  }
  return false;
}

/** `clip` without the tracks that never leave the rest pose of `rig`. */
export function withoutRestTracks(clip: Clip, rig: Rig): Clip {
  const rest = createPose(rig);
  return { ...clip, tracks: clip.tracks.filter((track) => leavesRest(track, rest)) };
}
