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
  /** Whether it is about something other than the project, such as storage, and so holds whatever is undone. */
  outlivesUndo?: boolean;
  /** The project as it was when this was said. */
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
  const others = notices.filter((other) => gistOf(other) !== gistOf(notice));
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

/** Takes back what was said of a project that Undo or Redo has just left. */
export function dismissAbout(editor: NoticeStores, left: Project): void {
  editor.notices.setState(({ notices }) => ({
    notices: notices.filter(({ project, outlivesUndo }) => outlivesUndo || project !== left),
  }));
}

function gistOf({ file, text }: Notice): string {
  return JSON.stringify([file, text]);
}

/** For an edit that stops itself at a limit. Its project is unchanged, so `commit` would say nothing. */
export function notifyNoRoom(editor: NoticeStores, label: Text): void {
  const what = text`"${label}" was not done, because the project would pass a limit.`;
  notify(editor, what, { tone: 'error' });
}
