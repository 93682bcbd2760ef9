import { blame } from '../../base/problem';
import { type Text, text } from '../../base/text';
import type { Project } from '../../project/schema';
import { describeStorageError } from '../../storage/failure';
import { newProjectId, type StoredProject } from '../../storage/projects';
import { tabStorage } from '../../storage/settings';
import { t } from '../locale/language';
import type { Editor } from '../state/editor';
import { stopRecording } from '../state/edits/recording';
import { notify, reportFailure } from '../state/notices';
import type { SessionState } from '../state/session';
import { INITIAL_VIEW } from '../state/view';
import { downloadArchive } from './download';
import { askForMissing } from './missing';
import { restoreStored } from './naming';
import { loadBlank, loadSample, type ProjectWithFiles } from './sample';

/** What this tab shows: the id of a stored project, `sample` or `blank`. */
const SHOWING = 'kasane-showing';

export function storeOpenProject(what: string): void {
  tabStorage.setItem(SHOWING, what);
}

/** The id of the stored project whose files this tab is reading. Only a crash leaves it set. */
const OPENING = 'kasane-opening';

export function markOpening(id: string | null): void {
  tabStorage.setItem(OPENING, id ?? '');
}

/** Shows another project. The one before it stays in storage under its own id. */
export function switchProject(
  editor: Editor,
  { project, files }: ProjectWithFiles,
  session: Pick<SessionState, 'save'> & Partial<SessionState>,
): void {
  stopRecording(editor);
  editor.session.setState({ switching: true });
  editor.preferences.setState({ previewPhysics: true });
  editor.transport.setState({ time: 0, playing: false });
  editor.view.setState(INITIAL_VIEW);
  // Drop the last project's notices, except errors that offer to download it.
  editor.notices.setState(({ notices }) => ({
    notices: notices.filter(({ tone, offer }) => tone === 'error' && offer),
  }));
  editor.document.getState().reset(project);
  const fresh = { id: newProjectId(), revision: 0, sample: null, sampleStem: null };
  editor.session.setState({ ...fresh, ...session, files, switching: false });
}

/** Opens a sample project, by default the one shown on a first visit. */
export async function openSample(editor: Editor, stem = 'sample'): Promise<void> {
  const sample = await loadSample(stem);
  switchProject(editor, sample, { save: 'untouched', sample: sample.project, sampleStem: stem });
  storeOpenProject('sample');
  editor.transport.setState({ playing: true });
}

export async function openBlank(editor: Editor): Promise<void> {
  switchProject(editor, await loadBlank(), { save: 'untouched' });
  storeOpenProject('blank');
}

/** Opens a stored project. Returns false, and leaves it stored as it is, if it cannot be opened. */
export async function openStored(editor: Editor, id: string): Promise<boolean> {
  const stored = await editor.storage.load(id);
  return stored !== undefined && showStored(editor, stored);
}

/** As `openStored`, for a project that has been read. */
export function showStored(editor: Editor, stored: StoredProject): boolean {
  const { id, files, revision } = stored;
  const name = stored.name || t`Untitled`;
  let project: Project;
  try {
    project = restoreStored(stored);
  } catch (error) {
    const cause = blame(error, name).problem.text;
    const what = text`This project could not be opened, and has been kept as it is. ${cause}`;
    offerDownload(editor, stored, what);
    return false;
  }
  markOpening(id);
  switchProject(editor, { project, files }, { id, revision, save: 'saved' });
  storeOpenProject(id);
  askForMissing(editor);
  return true;
}

/** Opens what this tab last showed, or else the latest project, or else the sample. */
export async function resume(editor: Editor): Promise<void> {
  const showing = tabStorage.getItem(SHOWING);
  const crashed = tabStorage.getItem(OPENING);
  editor.content.subscribe(({ settled }) => settled && markOpening(null));
  if (showing === 'blank') return openBlank(editor);
  let trouble: Text | undefined;
  try {
    const id = showing ?? (await editor.storage.latestId());
    if (id && id === crashed) await reportCrashed(editor, id);
    else if (id && (await openStored(editor, id))) return;
  } catch (error) {
    trouble = describeStorageError(error);
  }
  try {
    await openSample(editor);
  } catch (error) {
    await openBlank(editor);
    reportFailure(editor, error);
  }
  if (trouble)
    notify(editor, text`Work will not be saved here. ${trouble}`, {
      tone: 'error',
      outlivesUndo: true,
    });
}

/** Offers to download a project that crashed the tab, since opening it would crash it again. */
async function reportCrashed(editor: Editor, id: string): Promise<void> {
  const stored = await editor.storage.load(id);
  const what = text`The tab stopped while this project was opening. It is kept under Recent projects.`;
  if (stored) offerDownload(editor, stored, what);
}

function offerDownload(editor: Editor, stored: StoredProject, what: Text): void {
  const run = (): void => {
    downloadArchive(editor, stored).catch((failure) => reportFailure(editor, failure));
  };
  const offer = { label: text`Download`, run };
  const file = stored.name || t`Untitled`;
  notify(editor, what, { tone: 'error', file, offer, outlivesUndo: true });
}
