import { InputError } from '../../core/problem';
import { text } from '../../core/text';
import { updateProject } from '../../project/edits/settings';
import { readProject } from '../../project/restore';
import { projectJson } from '../../project/save';
import type { Project } from '../../project/schema';
import { newProjectId, type StoredProject } from '../../storage/projects';
import { t } from '../language';
import type { Editor } from '../state/editor';
import { snapshot } from './autosave';
import { downloadArchive } from './download';

/** What the list of recent projects does. Each throws `InputError` if it cannot. */

export async function renameStored(editor: Editor, id: string, name: string): Promise<void> {
  if (isOpenHere(editor, id)) {
    const { committed, commit } = editor.document.getState();
    commit(text`Rename project`, updateProject(committed, { name }));
    return;
  }
  // A save is refused if another tab has saved since the project was read.
  while (!(await editor.storage.save(named(await current(editor, id), name))));
}

/** The copy shares the original's files, so it takes next to no room. */
export async function duplicateStored(editor: Editor, id: string): Promise<void> {
  const original = await current(editor, id);
  const taken = new Set((await editor.storage.list()).map(({ name }) => name));
  const stem = original.name || t`Untitled`;
  let name = t`${stem} copy`;
  for (let number = 2; taken.has(name); number++) name = t`${stem} copy ${number}`;
  await editor.storage.save({ ...named(original, name), id: newProjectId(), revision: 0 });
}

export async function downloadStored(editor: Editor, id: string): Promise<void> {
  await downloadArchive(editor, await current(editor, id));
}

export async function deleteStored(editor: Editor, id: string): Promise<void> {
  if (await editor.storage.remove(id)) return;
  throw new InputError('project-open', text`Close the project in every tab before deleting it.`);
}

export function restoreStored({ json, name }: StoredProject): Project {
  return readProject(new TextEncoder().encode(json), name || t`Untitled`);
}

function isOpenHere({ session }: Editor, id: string): boolean {
  return session.getState().id === id;
}

async function current(editor: Editor, id: string): Promise<StoredProject> {
  const project = isOpenHere(editor, id) ? snapshot(editor) : await editor.storage.load(id);
  if (!project) throw new InputError('project-gone', text`Another tab has deleted this project.`);
  return project;
}

/** A project that does not restore throws here, and so is never written again. */
function named(stored: StoredProject, name: string): StoredProject {
  return { ...stored, name, json: projectJson({ ...restoreStored(stored), name }) };
}
