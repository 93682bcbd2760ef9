import { blame } from '../../core/problem';
import { text } from '../../core/text';
import { readProject } from '../../project/restore';
import { tabStorage } from '../../storage/settings';
import { t } from '../language';
import type { Editor } from '../state/editor';
import { notify, reportFailure } from '../state/notices';
import type { SessionState } from '../state/session';
import { INITIAL_VIEW } from '../state/view';
import { downloadStored } from './download';
import { loadBlank, loadSample, type ProjectWithFiles } from './sample';

/** What this tab shows: the id of a stored project, `sample` or `blank`. */
const SHOWING = 'kasane-showing';

export function rememberShowing(what: string): void {
  tabStorage.setItem(SHOWING, what);
}

export function newProjectId(): string {
  return crypto.getRandomValues(new Uint32Array(3)).join('-');
}

/** Shows another project. The one before it stays in storage under its own id. */
export function switchProject(
  editor: Editor,
  { project, files }: ProjectWithFiles,
  session: Pick<SessionState, 'save'> & Partial<SessionState>,
): void {
  editor.session.setState({ switching: true });
  editor.transport.setState({ time: 0, playing: false });
  editor.view.setState(INITIAL_VIEW);
  // Offers and errors about the last project would mislead, but a rescue of it must stay.
  editor.notices.setState(({ notices }) => ({
    notices: notices.filter(({ tone, offer }) => tone === 'error' && offer),
  }));
  editor.document.getState().reset(project);
  const fresh = { id: newProjectId(), revision: 0, sample: null };
  editor.session.setState({ ...fresh, ...session, files, switching: false });
}

export async function openSample(editor: Editor, stem?: string): Promise<void> {
  const sample = await loadSample(stem);
  switchProject(editor, sample, { save: 'untouched', sample: sample.project });
  rememberShowing('sample');
  editor.transport.setState({ playing: true });
}

export async function openBlank(editor: Editor): Promise<void> {
  switchProject(editor, await loadBlank(), { save: 'untouched' });
  rememberShowing('blank');
}

/** Opens a stored project, and says whether it could. One that it cannot open is left as it is. */
export async function openStored(editor: Editor, id: string): Promise<boolean> {
  const stored = await editor.storage.load(id);
  if (!stored) return false;
  const { json, files, revision } = stored;
  const name = stored.name || t`Untitled`;
  try {
    const project = readProject(new TextEncoder().encode(json), name);
    switchProject(editor, { project, files }, { id, revision, save: 'saved' });
    rememberShowing(id);
    return true;
  } catch (error) {
    const cause = blame(error, name).problem.text;
    const run = (): void => {
      downloadStored(editor, id).catch((failure) => reportFailure(editor, failure));
    };
    notify(editor, text`This project could not be opened, and has been kept as it is. ${cause}`, {
      tone: 'error',
      file: name,
      offer: { label: text`Download`, run },
    });
    return false;
  }
}

/** Opens what this tab last showed, or else the latest project, or else the sample. */
export async function resume(editor: Editor): Promise<void> {
  const showing = tabStorage.getItem(SHOWING);
  if (showing === 'blank') return openBlank(editor);
  let blocked = false;
  try {
    const id = showing ?? (await editor.storage.list()).at(0)?.id;
    if (id && (await openStored(editor, id))) return;
  } catch {
    blocked = true;
  }
  try {
    await openSample(editor);
  } catch (error) {
    await openBlank(editor);
    reportFailure(editor, error);
  }
  if (blocked) {
    const what = text`This browser's storage is not available, so work will not be saved here.`;
    notify(editor, what, { tone: 'warning' });
  }
}
