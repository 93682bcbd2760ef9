import { text } from '../../core/text';
import { projectJson } from '../../project/save';
import type { StoredProject } from '../../storage/projects';
import type { Editor } from '../state/editor';
import { dismiss, notify, reportFailure } from '../state/notices';
import { downloadArchive } from './download';
import { neededFiles } from './files';
import { newProjectId, rememberShowing } from './open';

/** Counted from the first unsaved change, so that steady editing cannot put a save off. */
const DELAY_MILLISECONDS = 400;

/** The open project as it would be stored now. */
export function snapshot(editor: Editor): StoredProject {
  const { id, revision } = editor.session.getState();
  const project = editor.document.getState().committed;
  return {
    id,
    revision,
    name: project.name,
    json: projectJson(project),
    files: neededFiles(editor),
  };
}

/** Keeps the browser's storage following the open project. */
export function startAutosave(editor: Editor): void {
  const { session, storage } = editor;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let writing = Promise.resolve();
  let waiting = 0;
  /** Where each open project's saves have got to, by the id that its snapshots carry. */
  const heads = new Map<string, { id: string; revision: number }>();
  /** The notice that offers to rescue each project whose last save failed. */
  const rescues = new Map<string, number>();

  const isOpen = (id: string): boolean => session.getState().id === id;

  function changed(): void {
    if (session.getState().save !== 'failed') session.setState({ save: 'saving' });
    timer ??= setTimeout(flush, DELAY_MILLISECONDS);
  }

  function flush(): void {
    if (timer === undefined) return;
    clearTimeout(timer);
    timer = undefined;
    const project = snapshot(editor);
    waiting++;
    writing = writing.then(async () => {
      await write(project).catch((error) => failed(project, error));
      waiting--;
    });
  }

  async function write(project: StoredProject): Promise<void> {
    let head = heads.get(project.id) ?? { id: project.id, revision: project.revision };
    if (!(await storage.save({ ...project, ...head }))) {
      head = { id: newProjectId(), revision: 0 };
      await storage.save({ ...project, ...head });
      const forked = text`Another tab has changed this project, so this tab now saves a copy of its own.`;
      notify(editor, forked, { tone: 'warning' });
    }
    const next = { id: head.id, revision: head.revision + 1 };
    heads.set(project.id, next).set(next.id, next);
    dismiss(editor, rescues.get(project.id) ?? 0);
    if (!isOpen(project.id) && !isOpen(next.id)) return;
    rememberShowing(next.id);
    session.setState({ ...next, save: timer === undefined && waiting === 1 ? 'saved' : 'saving' });
  }

  function failed(project: StoredProject, error: unknown): void {
    if (isOpen(project.id)) session.setState({ save: 'failed' });
    const what =
      error instanceof DOMException && error.name === 'QuotaExceededError'
        ? text`The browser's storage is full, so the project was not saved.`
        : text`The browser's storage is not available, so the project was not saved.`;
    const run = (): void => {
      downloadArchive(editor, project).catch((failure) => reportFailure(editor, failure));
    };
    dismiss(editor, rescues.get(project.id) ?? 0);
    const offer = { label: text`Download`, run };
    rescues.set(project.id, notify(editor, what, { tone: 'error', file: project.name, offer }));
  }

  editor.document.subscribe((now, before) => {
    if (now.committed !== before.committed && !session.getState().switching) changed();
  });
  session.subscribe((now, before) => {
    if (now.switching) {
      flush();
    } else if (before.switching) {
      heads.delete(now.id);
      if (now.save === 'saving') changed();
    } else if (now.files !== before.files) {
      changed();
    }
  });
  document.addEventListener('visibilitychange', flush);
  window.addEventListener('pagehide', flush);
  window.addEventListener('beforeunload', (event) => {
    flush();
    // A page that goes away takes its unfinished transaction with it.
    if (waiting > 0 || session.getState().save === 'failed') event.preventDefault();
  });
}
