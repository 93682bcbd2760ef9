import { distinctTimes, frameTimes } from '../base/time';
import { type Clip, channelValues, sampleTrack, type Track, WIDTH } from '../rig/clip';
import { createCursor } from '../rig/cursor';
import { createPose } from '../rig/pose';
import type { Rig } from '../rig/rig';
import { createWorld, updateWorld, type World } from '../rig/world';
import { createMmdFinisher } from './mmd/finish';

/** Going through a clip frame by frame, to make other tracks from it. */

/** Past this many frames, a clip is sampled only where it has keys. */
const MOST_FRAMES = 100_000;

/** When to sample `tracks`: every frame, since joints that turn together do not turn evenly. */
export function sampleTimes(clip: Clip, tracks: readonly Track[]): Float64Array {
  const { durationSeconds } = clip;
  const fps = clip.fps < 20 ? clip.fps * Math.ceil(30 / clip.fps) : clip.fps;
  if (!isStepped(tracks) && durationSeconds * fps < MOST_FRAMES)
    return frameTimes(durationSeconds, fps);
  const times = [...new Set(tracks.map((track) => track.times))].flatMap((list) => [...list]);
  return distinctTimes([0, durationSeconds, ...times.filter((t) => t > 0 && t < durationSeconds)]);
}

export function isStepped(tracks: readonly Track[]): boolean {
  return tracks.every(({ interpolation, times }) => interpolation === 'step' || times.length === 1);
}

/** Calls `visit` with the world of `nodes`, which come parents first, at each of `times`. */
export function forEachWorld(
  rig: Rig,
  tracks: readonly Track[],
  nodes: readonly number[],
  times: Float64Array,
  visit: (world: World, key: number) => void,
): void {
  const pose = createPose(rig);
  const world = createWorld(rig, pose);
  const showMoving = createCursor(
    pose,
    tracks.filter((track) => track.times.length > 1),
  );
  for (const track of tracks) {
    sampleTrack(channelValues(pose, track.channel), WIDTH[track.channel] * track.target, track, 0);
  }
  // Append bones such as 肩C and 腰キャンセル lie on the way to an MMD model's limbs.
  const finisher = rig.mmd && createMmdFinisher(rig);
  const unfinished = pose.values.slice();
  for (let key = 0; key < times.length; key++) {
    if (finisher) pose.values.set(unfinished);
    showMoving(times[key]);
    finisher?.beforePhysics(pose);
    updateWorld(world, rig, pose, nodes);
    visit(world, key);
  }
}
