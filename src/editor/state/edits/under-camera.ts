import { EPSILON_SECONDS } from '../../../base/time';
import { offStage } from '../../../project/edits/place';
import type { StripSettings } from '../../../project/edits/strips';
import { endOf, type MediaFiles } from '../../../project/media';
import type { CameraStrip, Character, Project } from '../../../project/schema';

/** Cameras are in world coordinates, so a strip under one must keep its authored position. */
export const UNDER_CAMERA = { root: 'authored', matchHeading: false } as const;

/** The settings that stand a strip where the camera that films most of it looks. Undefined if there is none. */
export function underCamera(
  { cameras }: Project,
  character: Character,
  files: MediaFiles['files'],
  { start, end }: { start: number; end: number },
): StripSettings | undefined {
  const shared = (camera: CameraStrip): number =>
    Math.min(end, endOf({ files, sounds: {} }, 'cameras', camera)) - Math.max(start, camera.start);
  const camera = cameras.toSorted((a, b) => shared(b) - shared(a)).at(0);
  if (!camera || shared(camera) <= EPSILON_SECONDS) return undefined;
  return { ...UNDER_CAMERA, place: camera.place && offStage(character, camera.place) };
}
