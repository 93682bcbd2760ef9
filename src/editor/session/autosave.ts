import { text } from '../../base/text';
import { projectJson } from '../../project/save';
import { describeStorageError } from '../../storage/failure';
import { newProjectId, type StoredProject } from '../../storage/projects';
import type { Editor } from '../state/editor';
import { dismiss, notify, reportFailure } from '../state/notices';
import { downloadArchive } from './download';
import { neededFiles } from './files';
import { copyName, named, storedNames } from './naming';
import { storeOpenProject } from './open';

/** Counted from the first unsaved change, so that continuous editing cannot delay a save. */
const DELAY_MILLISECONDS = 250;
/** A write of the project alone takes a tenth of this. */
const LATE_MILLISECONDS = 100;

export interface Autosave {
  /** Saves now, and tries again what has failed. Resolves when nothing is left to try. */
  flush(): Promise<void>;
  /** Whether some change is neither stored nor downloaded. */
  isAtRisk(): boolean;
}

/** One project, from when it is opened until its last change is stored. */
interface Draft {
  id: string;
  revision: number;
  /** The newest snapshot. Older ones that have not been written never are. */
  latest?: StoredProject;
  /** Its text, when it was last downloaded. */
  downloaded?: string;
  /** The notice that offers to download it, while its saves fail. */
  downloadNotice?: number;
}

function isDownloaded({ latest, downloaded }: Draft): boolean {
  return latest?.json === downloaded;
}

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

/** Keeps the browser's storage following the open project. Start it before one is opened. */
export function startAutosave(editor: Editor): Autosave {
  const { session, storage } = editor;
  let open: Draft = { id: session.getState().id, revision: 0 };
  const unsaved = new Set<Draft>();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let dueAt = 0;
  let lateAt = Infinity;
  let writing = Promise.resolve();

  function changed(): void {
    if (session.getState().save !== 'failed') session.setState({ save: 'saving' });
    if (performance.now() > lateAt) session.setState({ isWriteLate: true });
    if (timer === undefined) {
      timer = setTimeout(flush, DELAY_MILLISECONDS);
      dueAt = performance.now() + DELAY_MILLISECONDS;
    } else if (performance.now() > dueAt) {
      // A busy browser runs input before timers, for as long as input keeps coming.
      queueMicrotask(flush);
    }
  }

  function capture(): void {
    if (timer === undefined) return;
    clearTimeout(timer);
    timer = undefined;
    open.latest = snapshot(editor);
    unsaved.add(open);
  }

  function flush(): Promise<void> {
    capture();
    writing = writing.then(async () => {
      lateAt = performance.now() + LATE_MILLISECONDS;
      for (const draft of [...unsaved]) await write(draft).catch((error) => failed(draft, error));
      lateAt = Infinity;
      if (session.getState().isWriteLate) session.setState({ isWriteLate: false });
    });
    return writing;
  }

  async function write(draft: Draft): Promise<void> {
    const project = draft.latest;
    if (!project) return;
    if (!(await storage.save({ ...project, id: draft.id, revision: draft.revision }))) {
      await fork(draft, project.name);
      return write(draft);
    }
    draft.revision++;
    if (draft.latest === project) unsaved.delete(draft);
    if (draft.downloadNotice !== undefined) dismiss(editor, draft.downloadNotice);
    draft.downloadNotice = undefined;
    if (draft !== open) return;
    storeOpenProject(draft.id);
    const isBehind = timer !== undefined || unsaved.has(draft);
    session.setState({
      id: draft.id,
      revision: draft.revision,
      save: isBehind ? 'saving' : 'saved',
    });
  }

  /** Both tabs changed the project before either saw the other's change. */
  async function fork(draft: Draft, wanted: string): Promise<void> {
    const taken = await storedNames(storage);
    const name = taken.has(wanted) ? copyName(wanted, taken) : wanted;
    draft.id = newProjectId();
    draft.revision = 0;
    if (name !== wanted && draft === open) {
      editor.document.getState().renameThroughout(name);
      capture();
    } else if (name !== wanted && draft.latest) draft.latest = named(draft.latest, name);
    const what = text`Another tab has changed this project, so this tab now saves a copy of its own.`;
    const offer = { label: text`Show both`, run: () => session.setState({ dialog: 'recent' }) };
    notify(editor, what, { tone: 'warning', file: name, offer, outlivesUndo: true });
  }

  /** Posts the failure once. The save indicator keeps showing it after the notice is dismissed. */
  function failed(draft: Draft, error: unknown): void {
    if (draft === open) session.setState({ save: 'failed' });
    if (draft.downloadNotice !== undefined) return;
    const what = text`The project was not saved. ${describeStorageError(error)}`;
    const run = (): void => {
      const project = draft === open ? snapshot(editor) : draft.latest;
      if (project) downloadArchive(editor, project).catch((error) => reportFailure(editor, error));
    };
    const offer = { label: text`Download`, run };
    const file = draft.latest?.name;
    draft.downloadNotice = notify(editor, what, { tone: 'error', file, offer, outlivesUndo: true });
  }

  /**
   * Before a project switch. If saving has failed, the notice is posted again, as the only way to
   * download the project.
   */
  function leave(): void {
    capture();
    if (open.downloadNotice !== undefined && !isDownloaded(open)) {
      dismiss(editor, open.downloadNotice);
      open.downloadNotice = undefined;
    }
    void flush();
  }

  function noteDownload(json: string): void {
    if (timer !== undefined) void flush();
    for (const draft of unsaved) if (draft.latest?.json === json) draft.downloaded = json;
  }

  function claim(): Promise<void> {
    const { id, files } = session.getState();
    return storage.claim(id, files);
  }

  editor.document.subscribe((now, before) => {
    if (now.committed !== before.committed && !session.getState().switching) changed();
  });
  // A save made while files were being read kept them all. Now the spare ones can go.
  editor.content.subscribe((now, before) => {
    if (!now.settled || before.settled || !open.latest) return;
    if (neededFiles(editor).size !== open.latest.files.size) changed();
  });
  session.subscribe((now, before) => {
    if (now.switching) {
      if (!before.switching) leave();
    } else if (before.switching) {
      open = { id: now.id, revision: now.revision };
      if (now.save === 'saving') changed();
      // If storage does not work, the first save reports it.
      Promise.all([claim(), writing])
        .then(storage.sweep)
        .catch(() => undefined);
    } else {
      if (now.files !== before.files) changed();
      if (now.files !== before.files || now.id !== before.id) void claim();
      if (now.downloaded !== before.downloaded) noteDownload(now.downloaded);
      // Deleting projects in that dialog may have freed space.
      if (before.dialog === 'recent' && now.dialog !== 'recent') void flush();
    }
  });

  return {
    flush,
    isAtRisk: () => timer !== undefined || [...unsaved].some((draft) => !isDownloaded(draft)),
  };
}
