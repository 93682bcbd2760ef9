import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { normalizePath } from '../base/paths';
import { InputError } from '../base/problem';
import { text } from '../base/text';
import { playedFiles } from '../project/played-files';
import { projectPaths } from '../project/project-paths';
import type { Project } from '../project/schema';
import { collectIfGrown } from './collect';
import { isSameFile, realPath } from './files';
import { isExportFile } from './own-export';
import { checkWritable } from './write-outputs';

/** Refuses outputs that would replace the project at `path`, one of its files, or another project. */
export async function protectSources(
  path: string,
  project: Project,
  outputs: string[],
): Promise<void> {
  const played = new Set([
    ...project.characters.flatMap((_, index) => playedFiles(project, index)),
    ...project.characters.flatMap(({ props }) => props.map(({ model }) => model)),
    ...[...project.sounds, ...project.cameras].map(({ file }) => file),
  ]);
  for (const output of outputs) {
    if (await isSameFile(path, output)) {
      const why = text`This is the project itself, so the export must not replace it.`;
      throw new InputError('output-is-source', why, output);
    }
    for (const file of projectPaths(project)) {
      if (!(await isSameFile(resolve(dirname(path), normalizePath(file)), output))) continue;
      const why = played.has(file)
        ? text`The project plays this file, so the export must not replace it.`
        : text`This file is in the project's library, so the export must not replace it.`;
      throw new InputError('output-is-source', why, output);
    }
    checkWritable(output);
    await protectProject(output);
  }
}

/** Refuses outputs that the user did not name, and that would replace anything but an earlier export. */
export async function protectOthers(outputs: string[]): Promise<void> {
  for (const output of outputs) {
    collectIfGrown();
    if (!existsSync(output) || (await isExportFile(output))) continue;
    const why = text`It already exists, and is not marked as an export of Kasane's. Choose another name, or add --force to replace it.`;
    throw new InputError('output-exists', why, output);
  }
}

/** Refuses an output that would replace any project. An AnimationClip is a `.json` file too. */
export async function protectProject(output: string): Promise<void> {
  const target = realPath(output);
  if (!/\.(json|kasane)$/i.test(target)) return;
  const bytes = await readFile(target).catch(() => undefined);
  if (bytes && (/\.kasane(\.json)?$/i.test(target) || holdsProject(bytes))) {
    const why = text`This is a Kasane project, so the export must not replace it.`;
    throw new InputError('output-is-project', why, output);
  }
}

/** It is not parsed, because a project with a syntax error must be protected too. */
function holdsProject(bytes: Buffer): boolean {
  return (
    bytes.includes('"kasane"') && bytes.includes('"characters"') && !bytes.includes('"tracks"')
  );
}
