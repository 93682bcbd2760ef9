import { createContext, useCallback, useContext, useSyncExternalStore } from 'react';
import { createStore, type StoreApi, useStore } from 'zustand';
import { shortPath } from '../../base/paths';
import { type Text, text } from '../../base/text';
import type { Project } from '../../project/schema';
import { createProjectStorage, type ProjectStorage } from '../../storage/projects';
import { createWorkerClient, type WorkerClient } from '../../workers/client';
import { type ContentState, INITIAL_CONTENT } from './content';
import {
  createDocumentStore,
  type DocumentState,
  type DocumentStore,
  isUndoOrRedo,
} from './document';
import { dismissAbout, INITIAL_NOTICES, type NoticeState, notify } from './notices';
import { INITIAL_PHYSICS, type PhysicsState } from './physics';
import { DEFAULT_PREFERENCES, type Preferences } from './preferences';
import { INITIAL_SESSION, type SessionState } from './session';
import { INITIAL_TIMELINE, type TimelineState } from './timeline';
import { INITIAL_TRANSPORT, type TransportState } from './transport';
import { INITIAL_VIEW, type ViewState } from './view';

/** The editor's stores and services. Panels get it from context; actions as an argument. */
export interface Editor {
  document: DocumentStore;
  preferences: StoreApi<Preferences>;
  view: StoreApi<ViewState>;
  transport: StoreApi<TransportState>;
  timeline: StoreApi<TimelineState>;
  content: StoreApi<ContentState>;
  physics: StoreApi<PhysicsState>;
  notices: StoreApi<NoticeState>;
  session: StoreApi<SessionState>;
  /** These two start on first use. */
  worker: WorkerClient;
  storage: ProjectStorage;
}

export function createEditor(project: Project): Editor {
  const session = createStore(() => INITIAL_SESSION);
  const editor: Editor = {
    document: createDocumentStore(project, (label, problem) => {
      const what =
        problem.code === 'limit'
          ? text`"${label}" was not done, because the project would pass a limit. ${problem.text}`
          : text`"${label}" was not done, because the project could not be opened again. ${problem.text}`;
      notify(editor, what, { tone: 'error' });
    }),
    preferences: createStore(() => DEFAULT_PREFERENCES),
    view: createStore(() => INITIAL_VIEW),
    transport: createStore(() => INITIAL_TRANSPORT),
    timeline: createStore(() => INITIAL_TIMELINE),
    content: createStore(() => INITIAL_CONTENT),
    physics: createStore(() => INITIAL_PHYSICS),
    notices: createStore(() => INITIAL_NOTICES),
    session,
    worker: createWorkerClient((job) => session.setState({ job })),
    storage: createProjectStorage(),
  };
  editor.document.subscribe((now, before) => {
    if (isUndoOrRedo(now, before)) dismissAbout(editor, before.committed);
  });
  return editor;
}

export const EditorContext = createContext<Editor | null>(null);

export function useEditor(): Editor {
  const editor = useContext(EditorContext);
  if (!editor) throw new Error('Editor panels must be inside an EditorContext.');
  return editor;
}

export function useDocument<T>(select: (state: DocumentState) => T): T {
  return useStore(useEditor().document, select);
}

export function usePreferences<T>(select: (state: Preferences) => T): T {
  return useStore(useEditor().preferences, select);
}

export function useView<T>(select: (state: ViewState) => T): T {
  return useStore(useEditor().view, select);
}

export function useTransport<T>(select: (state: Omit<TransportState, 'time'>) => T): T {
  return useStore(useEditor().transport, select);
}

export function useTimeline<T>(select: (state: TimelineState) => T): T {
  return useStore(useEditor().timeline, select);
}

export function useContent<T>(select: (state: ContentState) => T): T {
  return useStore(useEditor().content, select);
}

export function useSession<T>(select: (state: SessionState) => T): T {
  return useStore(useEditor().session, select);
}

/** Makes one undo step of an edit of the committed project. False if a limit refused it. */
export function commitEdit(
  editor: Editor,
  label: Text,
  edit: (project: Project) => Project,
): boolean {
  const { committed, commit } = editor.document.getState();
  return commit(label, edit(committed));
}

/** Gives what to call a file on screen: its name, with its folder if another file has that name. */
export function useFileLabel(): (path: string) => string {
  const files = useContent((content) => content.files);
  const sounds = useContent((content) => content.sounds);
  const problems = useContent((content) => content.problems);
  const paths = [files, sounds, problems].flatMap(Object.keys);
  return (path) => shortPath(path, paths);
}

/** A value worked out from several stores. The component renders only when the value changes. */
export function useDerived<T>(read: (editor: Editor) => T): T {
  const editor = useEditor();
  const subscribe = useCallback(
    (changed: () => void) => {
      const { document, preferences, view, transport, timeline, content } = editor;
      const stores = [document, preferences, view, transport, timeline, content];
      const stops = stores.map((store) => store.subscribe(changed));
      return () => {
        for (const stop of stops) stop();
      };
    },
    [editor],
  );
  return useSyncExternalStore(subscribe, () => read(editor));
}
