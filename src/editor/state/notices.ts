import type { StoreApi } from 'zustand';
import { InputError, messageOf, type Warning, warning } from '../../base/problem';
import { type Text, text } from '../../base/text';
import type { Project } from '../../project/schema';
import { Cancelled } from '../../workers/client';
import type { DocumentStore } from './document';

/** A message over the viewport. Errors and offers stay until they are dismissed. */
export interface Notice {
  id: number;
  tone: 'info' | 'warning' | 'error';
  text: Text;
  /** The file that it concerns. */
  file?: string;
  /** Something to do about it. */
  offer?: { label: Text; run(): void };
  /** Keeps it after an undo. For notices that are not about the project, such as on storage. */
  outlivesUndo?: boolean;
  /** The project at the time when the notice was posted. */
  project: Project;
}

export interface NoticeState {
  notices: readonly Notice[];
  lastId: number;
}

/** The stores that notices need. `Editor` has them. */
export interface NoticeStores {
  notices: StoreApi<NoticeState>;
  document: DocumentStore;
}

export const INITIAL_NOTICES: NoticeState = { notices: [], lastId: 0 };

/** Posts a notice, in place of any that says the same, and returns its id. */
export function notify(
  editor: NoticeStores,
  what: Text,
  details: Partial<Omit<Notice, 'id' | 'text' | 'project'>> = {},
): number {
  const { notices, lastId } = editor.notices.getState();
  const project = editor.document.getState().committed;
  const notice: Notice = { tone: 'info', ...details, id: lastId + 1, text: what, project };
  const others = notices.filter((other) => keyOf(other) !== keyOf(notice));
  editor.notices.setState({ notices: [...others, notice], lastId: notice.id });
  return notice.id;
}

/** Posts the file and the cause of something that failed. */
export function notifyProblem(editor: NoticeStores, problem: Warning): number {
  return notify(editor, problem.text, { tone: 'error', file: problem.file });
}

/** Posts whatever a piece of work threw, unless the user cancelled it. */
export function reportFailure(editor: NoticeStores, error: unknown): void {
  if (!(error instanceof Cancelled)) notifyProblem(editor, problemOf(error));
}

/** Anything that was thrown, as a message for the user. */
export function problemOf(error: unknown): Warning {
  if (error instanceof InputError) return error.problem;
  return warning('fault', text`Something went wrong: ${messageOf(error)}`);
}

export function dismiss(editor: NoticeStores, id: number): void {
  editor.notices.setState(({ notices }) => ({ notices: notices.filter((n) => n.id !== id) }));
}

/** Dismisses the notices about the project state that Undo or Redo has just left. */
export function dismissAbout(editor: NoticeStores, left: Project): void {
  editor.notices.setState(({ notices }) => ({
    notices: notices.filter(({ project, outlivesUndo }) => outlivesUndo || project !== left),
  }));
}

function keyOf({ file, text }: Notice): string {
  return JSON.stringify([file, text]);
}

/** For an edit that returns the project unchanged at a limit, which `commit` would not report. */
export function notifyNoRoom(editor: NoticeStores, label: Text): void {
  const what = text`"${label}" was not done, because the project would pass a limit.`;
  notify(editor, what, { tone: 'error' });
}
