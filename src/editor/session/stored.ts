import { InputError } from '../../base/problem';
import { text } from '../../base/text';
import { updateProject } from '../../project/edits/settings';
import { newProjectId, type StoredProject } from '../../storage/projects';
import { commitEdit, type Editor } from '../state/editor';
import { snapshot } from './autosave';
import { downloadArchive } from './download';
import { copyName, named, storedNames } from './naming';

/** The commands of the recent projects list. Each throws `InputError` on failure. */

export async function renameStored(editor: Editor, id: string, name: string): Promise<void> {
  if (isOpenHere(editor, id)) {
    commitEdit(editor, text`Rename project`, (project) => updateProject(project, { name }));
    return;
  }
  // A save is refused if another tab has saved since the project was read.
  while (!(await editor.storage.save(named(await current(editor, id), name))));
}

/** The copy shares the original's files, so it takes next to no room. */
export async function duplicateStored(editor: Editor, id: string): Promise<void> {
  const original = await current(editor, id);
  const name = copyName(original.name, await storedNames(editor.storage));
  await editor.storage.save({ ...named(original, name), id: newProjectId(), revision: 0 });
}

export async function downloadStored(editor: Editor, id: string): Promise<void> {
  await downloadArchive(editor, await current(editor, id));
}

/** It can be restored for a while. */
export async function deleteStored(editor: Editor, id: string): Promise<void> {
  if (!(await editor.storage.trash(id))) throw stillOpen();
}

export async function deleteStoredForGood(editor: Editor, id: string): Promise<void> {
  if (!(await editor.storage.remove(id))) throw stillOpen();
}

function stillOpen(): InputError {
  return new InputError('project-open', text`Close the project in every tab before deleting it.`);
}

function isOpenHere({ session }: Editor, id: string): boolean {
  return session.getState().id === id;
}

async function current(editor: Editor, id: string): Promise<StoredProject> {
  const project = isOpenHere(editor, id) ? snapshot(editor) : await editor.storage.load(id);
  if (!project) throw new InputError('project-gone', text`Another tab has deleted this project.`);
  return project;
}
