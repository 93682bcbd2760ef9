import { folderOf } from '../../../base/paths';
import { addScenery, updateLight } from '../../../project/edits/stage';
import type { Project } from '../../../project/schema';
import type { FileSummary } from '../../../runtime/summary';
import { best } from './choose';

/** The size of a file in bytes. */
export type SizeOf = (path: string) => number;

/**
 * Picks the scenery among a drop's `models`. A folder holds one stage and its variants or parts,
 * so it gives its largest file. What comes in a character's folder is an accessory, and gives none.
 */
export function chooseScenery(
  models: readonly FileSummary[],
  characters: readonly FileSummary[],
  sizeOf: SizeOf,
): string[] {
  const homes = characters.map(({ path }) => folderOf(path)).filter((folder) => folder !== '');
  const paths = models
    .map(({ path }) => path)
    .filter((path) => !homes.some((home) => path.startsWith(home)));
  const packs = new Map<string, string[]>();
  for (const path of paths) {
    const pack = folderOf(path) || path;
    packs.set(pack, [...(packs.get(pack) ?? []), path]);
  }
  return [...packs.values()].flatMap((pack) => best(pack, sizeOf) ?? []);
}

/** Puts `scenery` on the stage. A VMD of light keys alone becomes the light's, if that has none. */
export function arrangeStage(
  before: Project,
  scenery: readonly string[],
  files: readonly FileSummary[],
): Project {
  const project = scenery.reduce(addScenery, before);
  const keys = files.find(({ light, camera, clips }) => light && !camera && clips.length === 0);
  if (!keys || project.stage.light.file !== undefined) return project;
  // It starts with the camera that it came with.
  const camera = project.cameras.find(({ file }) => files.some(({ path }) => path === file));
  return updateLight(project, { file: keys.path, start: camera?.start ?? 0 });
}
