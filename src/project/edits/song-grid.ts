import { EPSILON_SECONDS } from '../../base/time';
import type { Tempo } from '../../media/sound/tempo';
import { clamp } from '../../rig/math';
import type { Project } from '../schema';
import { link } from './links';
import { type AddedMedia, addMarker, updateMedia } from './media';
import { tidy } from './patch';

/**
 * Starts a beat grid on a song's first beat, and links the two. `tempo` is of the song's file. A grid
 * that the song already has is corrected instead.
 */
export function setSongGrid(project: Project, index: number, tempo: Tempo): AddedMedia {
  const { start, in: from, speed = 1, link: own } = project.sounds[index];
  const time = tidy(Math.max(0, start + (tempo.firstBeatSeconds - from) / speed));
  const grid = { time, bpm: tidy(clamp(tempo.bpm * speed, 10, 1000)) };
  const isInFirstBeats = (at: number): boolean =>
    at > start - EPSILON_SECONDS && at < time + 60 / grid.bpm;
  const old = project.markers.findIndex(
    (marker) => marker.bpm && isInFirstBeats(marker.time) && (marker.link ?? own) === own,
  );
  const ref = { lane: 'markers', index: old } as const;
  const set =
    old < 0 ? addMarker(project, grid) : { project: updateMedia(project, ref, grid), ref };
  return { ...set, project: link(set.project, { media: [{ lane: 'sounds', index }, set.ref] }) };
}
