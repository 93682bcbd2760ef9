import { type Backdrop, STUDIO_GREY } from '../media/backdrop';
import { cameraAt, sourceFrame } from '../media/camera/sequence';
import { keyedLight } from '../media/light/keys';
import { directionOf, type Light } from '../media/light/light';
import type { Vec3 } from '../rig/math';
import { MMD_FPS } from '../rig/mmd/types';
import { type Place, placePoint } from '../rig/place';
import { type MediaFiles, placeCameras } from './media';
import type { Project, StageSettings } from './schema';

/** What the project's `stage` means, with the defaults that depend on its other keys. */

const GREEN_SCREEN = '#00ff00';

export function imageOf({ background }: StageSettings): string | undefined {
  return typeof background === 'object' ? background.image : undefined;
}

/** The stage's models, its light's motion and its picture. */
export function stagePaths(stage: StageSettings): string[] {
  const paths = [...stage.scenery.map(({ model }) => model), stage.light.file, imageOf(stage)];
  return paths.filter((path) => path !== undefined);
}

/** A floor would spoil a picture, and a shadow would spoil a key, so each is off there unless asked for. */
export function backdropOf({ background = STUDIO_GREY, floor, shadow }: StageSettings): Backdrop {
  if (typeof background === 'object')
    return { color: STUDIO_GREY, ...background, floor: floor ?? false, shadow: shadow ?? true };
  const isPlain = background !== 'green' && background !== 'none';
  const color = isPlain ? background : background === 'green' ? GREEN_SCREEN : undefined;
  return { color, floor: floor ?? isPlain, shadow: shadow ?? isPlain };
}

/** The light at `time`. Light keys, where any play, give its direction and its colour. */
export function lightAt(project: Project, read: MediaFiles, time: number): Light {
  const { azimuth, elevation, strength, ambient, selfShadow, ...own } = project.stage.light;
  const { toLight, color } = playedLightKeys(project, read, time) ?? {
    toLight: directionOf(azimuth, elevation),
    color: channelsOf(own.color),
  };
  return {
    toLight,
    color: color.map((channel) => channel * strength) as Vec3,
    ambient: channelsOf(ambient),
    selfShadow,
  };
}

/** The light's own file comes first, and then the file of the camera strip that is showing. */
export function playedLightKeys(
  project: Project,
  read: MediaFiles,
  time: number,
): Pick<Light, 'toLight' | 'color'> | undefined {
  const { file, start, fromCameras } = project.stage.light;
  const own = file !== undefined && read.files[file]?.light;
  if (own) return keyedLight(own, (time - start) * MMD_FPS);
  const camera = fromCameras ? cameraAt(placeCameras(project, read), time) : undefined;
  const keys = camera && read.files[camera.file]?.light;
  if (!keys) return undefined;
  const { toLight, color } = keyedLight(keys, sourceFrame(camera, time));
  // It turns with the dance and the camera that it was made for.
  const turn: Place = { position: [0, 0, 0], heading: camera.place?.heading ?? 0 };
  return { toLight: placePoint(turn, toLight), color };
}

function channelsOf(color: string): Vec3 {
  return [1, 3, 5].map((at) => Number.parseInt(color.slice(at, at + 2), 16) / 255) as Vec3;
}
