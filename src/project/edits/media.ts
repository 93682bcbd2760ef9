import { produce } from 'immer';
import { checkLimit, LIMITS } from '../../base/limits';
import { EPSILON_SECONDS } from '../../base/time';
import { clamp } from '../../rig/math';
import {
  endOf,
  type MediaFiles,
  type MediaLane,
  type MediaRef,
  type MediaStrip,
  STRIP_LANES,
  type StripLane,
  sourceSeconds,
} from '../media';
import { cameraSchema, type Marker, markerSchema, type Project, soundSchema } from '../schema';
import { type Group, withoutLoneLinks } from './links';
import { listFile } from './list-file';
import { patch, tidy } from './patch';
import { removeStrips } from './strips';
import type { Edge } from './trim';

export interface AddedMedia {
  project: Project;
  ref: MediaRef;
}

/** Adds a strip as the last of its lane, and lists its file in the project. */
export function addMediaStrip(
  project: Project,
  lane: StripLane,
  settings: Partial<MediaStrip> & { file: string },
): AddedMedia {
  checkLimit('seconds', settings.start ?? 0);
  const next = produce(project, (draft) => {
    if (lane === 'sounds') draft.sounds.push(soundSchema.parse(settings));
    else draft.cameras.push(cameraSchema.parse(settings));
    listFile(draft.files, settings.file);
  });
  return { project: next, ref: { lane, index: project[lane].length } };
}

export function addMarker(project: Project, settings: Partial<Marker>): AddedMedia {
  const markers = [...project.markers, markerSchema.parse(settings)];
  return { project: { ...project, markers }, ref: { lane: 'markers', index: markers.length - 1 } };
}

export function updateMedia<Lane extends MediaLane>(
  project: Project,
  { lane, index }: MediaRef<Lane>,
  changes: Partial<Project[Lane][number]>,
): Project {
  return produce(project, (draft: Project) => {
    patch<Project[Lane][number]>(draft[lane][index], changes);
  });
}

export function removeMedia(project: Project, refs: readonly MediaRef[]): Project {
  const next = produce(project, (draft) => {
    for (const { lane, index } of refs.toSorted((a, b) => b.index - a.index)) {
      draft[lane].splice(index, 1);
    }
  });
  return withoutLoneLinks(next);
}

export function removeGroup(project: Project, { ids, media }: Group): Project {
  return removeMedia(removeStrips(project, ids), media);
}

/** Makes the strips of one file play another or, without `next`, removes them. */
export function replaceMediaFile(project: Project, path: string, next?: string): Project {
  const refs = STRIP_LANES.flatMap((lane) =>
    project[lane].flatMap(({ file }, index) => (file === path ? { lane, index } : [])),
  );
  if (next === undefined) return removeMedia(project, refs);
  return refs.reduce((now, ref) => updateMedia(now, ref, { file: next }), project);
}

/** Moves one end to `time`, without shifting the rest. A strip keeps at least one frame. */
export function trimMedia(
  project: Project,
  ref: MediaRef<StripLane>,
  edge: Edge,
  time: number,
  read: MediaFiles,
): Project {
  const strip = project[ref.lane][ref.index];
  const frame = 1 / project.fps;
  const { speed = 1 } = strip;
  const origin = strip.start - strip.in / speed;
  if (edge === 'start') {
    const latest = Math.max(strip.start, endOf(read, ref.lane, strip) - frame);
    const start = Math.max(Math.min(time, latest), origin, 0);
    return updateMedia(project, ref, { start: tidy(start), in: tidy((start - origin) * speed) });
  }
  const length = sourceSeconds(read, ref.lane, strip.file) ?? Infinity;
  const out = clamp((time - origin) * speed, strip.in + frame * speed, length);
  return updateMedia(project, ref, { out: out < length - EPSILON_SECONDS ? tidy(out) : undefined });
}

/** Cuts a strip in two, and gives the later piece. Undefined if `time` is not inside it. */
export function splitMedia(
  project: Project,
  ref: MediaRef<StripLane>,
  time: number,
  read: MediaFiles,
): AddedMedia | undefined {
  const { lane } = ref;
  const strip = project[lane][ref.index];
  const end = endOf(read, lane, strip);
  if (time < strip.start + EPSILON_SECONDS || time > end - EPSILON_SECONDS) return undefined;
  const at = tidy(strip.in + (time - strip.start) * (strip.speed ?? 1));
  const unfaded = (key: string): object => (lane === 'sounds' ? { [key]: 0 } : {});
  const earlier = updateMedia(project, ref, { out: at, ...unfaded('fadeOut') });
  return addMediaStrip(earlier, lane, {
    ...strip,
    start: tidy(time),
    in: at,
    ...unfaded('fadeIn'),
  });
}

/** Moves a strip or a marker without what is linked to it, as when syncing a song to a dance. */
export function placeMedia(project: Project, ref: MediaRef, time: number): Project {
  const at = tidy(clamp(time, 0, LIMITS.seconds));
  return updateMedia(project, ref, ref.lane === 'markers' ? { time: at } : { start: at });
}
