import { InputError, type Warning, warning } from '../base/problem';
import { listNames, text } from '../base/text';
import type { Surface } from '../formats/surface';
import type { Project, Scenery } from '../project/schema';
import type { Rig } from '../rig/rig';
import type { Library, LoadedFile } from './library';
import { fileRequest } from './request';
import type { FileSummary } from './summary';

export interface LoadedStage {
  scenery: (Scenery & { rig: Rig; surface: Surface })[];
  /** The files that have been read, among which are those that may have light keys. */
  files: Record<string, FileSummary>;
  warnings: Warning[];
}

/** Reads the scenery, and with `hasLight` the light keys. The motion needs none, so failures only warn. */
export async function loadStage(
  library: Library,
  project: Project,
  hasLight: boolean,
): Promise<LoadedStage> {
  const { scenery, light } = project.stage;
  const cameras = light.fromCameras ? project.cameras.map(({ file }) => file) : [];
  const lights = hasLight ? [...cameras, light.file ?? []].flat() : [];
  const loaded = new Map<string, LoadedFile>();
  const warnings: Warning[] = [];
  for (const path of new Set([...scenery.map(({ model }) => model), ...lights])) {
    try {
      loaded.set(path, await library.load(path, fileRequest(project, path).settings));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      warnings.push(error.problem);
    }
  }
  const files = Object.setPrototypeOf(
    Object.fromEntries([...loaded].map(([path, { summary }]) => [path, summary])),
    null,
  );
  return {
    scenery: scenery.flatMap((piece) => {
      const asset = loaded.get(piece.model)?.asset;
      return asset?.surface ? { ...piece, rig: asset.rig, surface: asset.surface } : [];
    }),
    files,
    warnings: [...warnings, ...checkStage(project, files)],
  };
}

/** What the stage asks of its files that they lack. Files that have not been read are passed over. */
export function checkStage(
  { stage }: Project,
  files: Readonly<Record<string, FileSummary | undefined>>,
): Warning[] {
  const { file } = stage.light;
  const isKeyless = file !== undefined && files[file] && !files[file].light;
  return [
    ...stage.scenery.flatMap((piece) => sceneryProblem(piece, files[piece.model]) ?? []),
    ...(isKeyless ? [warning('no-light', text`The file has no light keys.`, file)] : []),
  ];
}

export function sceneryProblem(
  { model, morphs }: Scenery,
  file: FileSummary | undefined,
): Warning | undefined {
  if (!file) return undefined;
  if (!file.hasMesh)
    return warning(
      'scenery-mesh',
      text`The file has no mesh, so there is nothing to show as scenery.`,
      model,
    );
  const known = new Set(file.rig.morphs.map(({ name }) => name));
  const unknown = Object.keys(morphs).filter((name) => !known.has(name));
  if (unknown.length === 0) return undefined;
  return warning(
    'scenery-morph',
    text`The scenery has no morph named ${listNames(unknown)}.`,
    model,
  );
}
