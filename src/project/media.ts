import type { CameraMotion } from '../media/camera/keys';
import { cameraSeconds } from '../media/camera/keys';
import type { PlacedCamera } from '../media/camera/sequence';
import type { LightMotion } from '../media/light/keys';
import type { PlacedSound } from '../media/sound/mix';
import { isSoundName } from '../media/sound/names';
import { type Sound, soundSeconds } from '../media/sound/sound';
import type { CameraStrip, Project } from './schema';

/** Media are the timeline's non-motion items. They belong to the project, not a character. */
export const MEDIA_LANES = ['cameras', 'sounds', 'markers'] as const;
export type MediaLane = (typeof MEDIA_LANES)[number];

/** The lanes that hold strips of a file. */
export const STRIP_LANES = ['cameras', 'sounds'] as const;
export type StripLane = (typeof STRIP_LANES)[number];
export type MediaStrip = CameraStrip;

/** Media are addressed by their index, and keep their order when they move. */
export interface MediaRef<Lane extends MediaLane = MediaLane> {
  lane: Lane;
  index: number;
}

/** What has been read of the project's files, by path. */
export interface MediaFiles {
  files: Readonly<Record<string, { camera?: CameraMotion; light?: LightMotion } | undefined>>;
  sounds: Readonly<Record<string, Sound | undefined>>;
}

export function isStripRef(ref: MediaRef): ref is MediaRef<StripLane> {
  return ref.lane !== 'markers';
}

export function mediaRefs<Lane extends MediaLane>(
  project: Project,
  lanes: readonly Lane[],
): MediaRef<Lane>[] {
  return lanes.flatMap((lane) => project[lane].map((_, index) => ({ lane, index })));
}

export function startOf(project: Project, { lane, index }: MediaRef): number {
  return lane === 'markers' ? project.markers[index].time : project[lane][index].start;
}

/** The sound files that the project plays or lists. They load separately from other files. */
export function soundPaths({ sounds, files }: Project): string[] {
  const listed = Object.keys(files).filter(isSoundName);
  return [...new Set([...sounds.map(({ file }) => file), ...listed])];
}

/** The length of a file's sound or camera, if it has been read. */
export function sourceSeconds(read: MediaFiles, lane: StripLane, file: string): number | undefined {
  const [sound, camera] = [read.sounds[file], read.files[file]?.camera];
  return lane === 'sounds' ? sound && soundSeconds(sound) : camera && cameraSeconds(camera);
}

/** When a strip ends. If its file is missing and it has no `out`, it is shown as a second long. */
export function endOf(read: MediaFiles, lane: StripLane, strip: MediaStrip): number {
  const length = sourceSeconds(read, lane, strip.file);
  const out = Math.min(strip.out ?? length ?? strip.in + 1, length ?? Infinity);
  return strip.start + Math.max(0, out - strip.in) / (strip.speed ?? 1);
}

/** When the last strip of the given lanes ends. */
export function mediaEnd(
  project: Project,
  read: MediaFiles,
  lanes: readonly StripLane[] = STRIP_LANES,
): number {
  return Math.max(0, ...lanes.flatMap((lane) => project[lane].map((s) => endOf(read, lane, s))));
}

/** The sounds that can be heard: those that have been read and are not muted. */
export function placeSounds({ sounds }: Project, read: MediaFiles): PlacedSound[] {
  return sounds.flatMap((strip) => {
    const sound = read.sounds[strip.file];
    return sound && !strip.mute ? { ...strip, sound, end: endOf(read, 'sounds', strip) } : [];
  });
}

/** The cameras that have been read. */
export function placeCameras(
  { cameras }: Project,
  read: MediaFiles,
): (PlacedCamera & CameraStrip)[] {
  return cameras.flatMap((strip) => {
    const keys = read.files[strip.file]?.camera;
    return keys ? { ...strip, keys, end: endOf(read, 'cameras', strip) } : [];
  });
}
