import { type Clip, channelValues, type Track, WIDTH } from '../rig/clip';
import { createPose } from '../rig/pose';
import type { Rig } from '../rig/rig';

/**
 * Gives each clip a track, held at rest, for whatever only the others key. An engine leaves a
 * channel as the last clip had it, so a clip in place would otherwise stand where a walk ended.
 */
export function withSameChannels(rig: Rig, clips: Clip[]): Clip[] {
  const keyOf = ({ channel, target }: Track): string => `${channel} ${target}`;
  const all = new Map(clips.flatMap(({ tracks }) => tracks).map((track) => [keyOf(track), track]));
  const rest = createPose(rig);
  return clips.map((clip) => {
    const own = new Set(clip.tracks.map(keyOf));
    const times = Float64Array.from(new Set([0, clip.durationSeconds]));
    const held = [...all.values()]
      .filter((track) => !own.has(keyOf(track)))
      .map(({ channel, target }): Track => {
        const [width, from] = [WIDTH[channel], channelValues(rest, channel)];
        const values = new Float32Array(width * times.length).map(
          (_, i) => from[width * target + (i % width)],
        );
        return { channel, target, times, values, interpolation: 'linear' };
      });
    return { ...clip, tracks: [...clip.tracks, ...held] };
  });
}
