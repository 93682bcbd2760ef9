import type { Project } from '../../project/schema';
import type { ExportSettings } from './settings';

/** What the dialog's settings and the project's stage come to, for a video or a still. */
export interface PictureSettings extends Pick<ExportSettings, 'grid' | 'throughCameras'> {
  width: number;
  height: number;
  container: ExportSettings['picture']['container'];
  castOnly: boolean;
  isTransparent: boolean;
}

export function pictureSettings(
  { stage }: Project,
  settings: ExportSettings,
  kind: 'video' | 'still',
): PictureSettings {
  const { picture, grid, throughCameras, castOnly = kind === 'still' } = settings;
  const [width, height] = stage.frame ?? [picture.width, picture.height];
  const isTransparent = castOnly || stage.background === 'none';
  // An MP4 has no transparency.
  const container = isTransparent && picture.container === 'mp4' ? 'webm' : picture.container;
  return { width, height, container, castOnly, isTransparent, grid, throughCameras };
}

export function extensionOf(container: PictureSettings['container']): string {
  return container === 'png' ? 'zip' : container;
}
