import { EPSILON_SECONDS } from '../../../base/time';
import { endOf, type MediaFiles } from '../../../project/media';
import type { Project } from '../../../project/schema';

/** Cameras are in world coordinates, so a strip under one must keep its authored position. */
export const UNDER_CAMERA = { root: 'authored', matchHeading: false } as const;

export function isUnderCamera(
  { cameras }: Project,
  files: MediaFiles['files'],
  start: number,
  end: number,
): boolean {
  return cameras.some((camera) => {
    const until = endOf({ files, sounds: {} }, 'cameras', camera);
    return Math.min(end, until) - Math.max(start, camera.start) > EPSILON_SECONDS;
  });
}
