import { EPSILON_SECONDS } from '../base/time';
import { type Clip, movesNode, type Track, WIDTH } from '../rig/clip';
import { snapTime } from './keys';

/**
 * Shifts a clip whose tracks have the file's own times, so that it starts on its first key. Blender
 * keys a cycle from frame 1, and a loop would stand still for that frame. A face-only clip keeps
 * its lead-in, since it is timed to a voice.
 */
export function startOnFirstKey(clip: Clip): Clip {
  const { tracks, fps } = clip;
  const first = tracks.reduce((least, { times }) => Math.min(least, times[0]), Infinity);
  const last = tracks.reduce((most, { times }) => Math.max(most, times[times.length - 1]), first);
  if (Math.abs(first) <= EPSILON_SECONDS || tracks.length === 0) return clip;
  if (first > 0 && last > first && isFaceOnly(tracks)) return clip;
  const moved = (time: number): number => snapTime(time - first, fps);
  const lists = new Map(
    [...new Set(tracks.map(({ times }) => times))].map((t) => [t, t.map(moved)]),
  );
  return {
    ...clip,
    startSeconds: last > first ? first : undefined,
    durationSeconds: moved(clip.durationSeconds > 0 ? clip.durationSeconds : last),
    tracks: tracks.map((track) => ({ ...track, times: lists.get(track.times) ?? track.times })),
  };
}

/** Exporters often key every bone even in a face-only clip, so constant tracks do not count. */
function isFaceOnly(tracks: Track[]): boolean {
  return !tracks.every(movesNode) && !tracks.some((track) => movesNode(track) && changes(track));
}

function changes({ channel, interpolation, values }: Track): boolean {
  const stride = WIDTH[channel] * (interpolation === 'cubic' ? 3 : 1);
  return values.some((value, i) => Math.abs(value - values[i % stride]) > 1e-5);
}
