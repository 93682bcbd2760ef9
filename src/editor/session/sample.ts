import { InputError } from '../../base/problem';
import { text } from '../../base/text';
import { createProject } from '../../project/create';
import { updateCharacter } from '../../project/edits/settings';
import { type FileTable, toContent } from '../../project/file-table';
import { readProject } from '../../project/restore';
import type { Project } from '../../project/schema';
import { t } from '../locale/language';
import { pathsOf } from '../state/clips';
import { PLACEHOLDER_MODEL } from '../state/edits/files';
import { translateSample } from './sample-names';

export interface ProjectWithFiles {
  project: Project;
  files: FileTable;
}

const SAMPLE = 'sample.kasane.json';

/** Loads a sample project by its file's stem. */
export async function loadSample(stem: string): Promise<ProjectWithFiles> {
  const name = `${stem}.kasane.json`;
  const project = translateSample(readProject(await fetchSampleFile(name), name));
  const entries = pathsOf(project).map(
    async (path) => [path, await toContent(await fetchSampleFile(path))] as const,
  );
  return { project, files: new Map(await Promise.all(entries)) };
}

/** An empty project. Without the site's files its character is missing, but it still takes drops. */
export async function loadBlank(): Promise<ProjectWithFiles> {
  const project = updateCharacter(createProject(PLACEHOLDER_MODEL, t`Base`), 0, { blink: true });
  try {
    const [{ model }] = readProject(await fetchSampleFile(SAMPLE), SAMPLE).characters;
    return {
      project,
      files: new Map([[PLACEHOLDER_MODEL, await toContent(await fetchSampleFile(model))]]),
    };
  } catch {
    return { project, files: new Map() };
  }
}

async function fetchSampleFile(path: string): Promise<Uint8Array> {
  const response = await fetch(`sample/${encodeURI(path)}`).catch(() => undefined);
  if (!response?.ok) throw new InputError('no-sample', text`The sample could not be loaded.`, path);
  return new Uint8Array(await response.arrayBuffer());
}
