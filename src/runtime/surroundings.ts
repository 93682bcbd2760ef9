import type { PlacedCamera } from '../media/camera/sequence';
import { directionOf } from '../media/light/light';
import { type MediaFiles, placeCameras } from '../project/media';
import type { Character, Project } from '../project/schema';
import type { Vec3 } from '../rig/math';
import type { FileSettings } from '../rig/settings';
import { fileRequest } from './request';

/** What a character's poses take from the rest of its project, besides the other characters. */
export interface Surroundings {
  /** Those of its model's file. */
  settings?: FileSettings;
  /** The project's `duration`. */
  duration?: number;
  /** Only if it looks at the camera. */
  camera?: StageCamera;
}

export interface StageCamera {
  strips: PlacedCamera[];
  /** The direction in which the camera is, if there are no strips. */
  audience: Vec3;
}

export function looksAtCamera({ looks }: Character): boolean {
  return looks.some(({ at }) => at === 'camera');
}

export function surroundingsOf(
  project: Project,
  character: Character,
  files: MediaFiles['files'],
): Surroundings {
  const { settings } = fileRequest(project, character.model);
  const { azimuth = 0, elevation = 0 } = project.stage.audience ?? {};
  const camera = looksAtCamera(character)
    ? {
        strips: placeCameras(project, { files, sounds: {} }),
        audience: directionOf(azimuth, elevation),
      }
    : undefined;
  return { settings, duration: project.duration, camera };
}
