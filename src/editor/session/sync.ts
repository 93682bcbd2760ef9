import type { Remote } from 'comlink';
import { LIMITS } from '../../base/limits';
import { warning } from '../../base/problem';
import { text } from '../../base/text';
import type { FileTable } from '../../project/file-table';
import { Cancelled, type JobProgress } from '../../workers/client';
import type { Engine } from '../../workers/engine';
import { isStale } from '../../workers/stale';
import { allLayers } from '../state/clips';
import type { Editor } from '../state/editor';
import { dismiss, notify, notifyProblem, problemOf, reportFailure } from '../state/notices';
import { deriveContent } from './derive';
import { type Ask, type Need, Results } from './results';

/** While many small results arrive, the editor shows them this often. */
const REFRESH_MILLISECONDS = 150;

/** Compiling more strips than this would make a drag stutter, so it waits for the pointer to rest. */
const MANY_STRIPS = 200;
const REST_MILLISECONDS = 200;

/** Problems that may not be the file's, so that a second try is worth offering. */
const PASSING = new Set(['worker-stopped', 'fault']);

/**
 * Keeps `content` following the document. An edit recompiles at once from the results at hand,
 * unless it is part of a drag among many strips. Whatever is lacking is asked of the worker.
 */
export function startSync(editor: Editor): void {
  const { content, document, session, worker } = editor;
  const results = new Results();
  let table: FileTable = new Map();
  let lacking: Need[] = [];
  /** The notices of what failed, by the key of the need. */
  const errors = new Map<string, number>();
  let draining = false;
  let putOff: ReturnType<typeof setTimeout> | undefined;

  function refresh(): void {
    clearTimeout(putOff);
    putOff = undefined;
    if (session.getState().switching) return;
    followFiles(session.getState().files);
    const asked = new Map<string, Need>();
    const ask: Ask = (need) => {
      asked.set(need.key, need);
      return results.get(need);
    };
    try {
      const next = deriveContent(document.getState().project, table, ask, content.getState());
      lacking = [...asked.values()].filter((need) => !results.has(need));
      content.setState({ ...next, settled: lacking.length === 0 });
    } catch (error) {
      // The last result stays on show, and the edit that broke it can be undone.
      lacking = [];
      content.setState({ settled: true });
      reportFailure(editor, error);
    }
    if (lacking.length === 0) keepOnly(new Set(asked.keys()));
    else if (!draining) void drain();
  }

  /** An error goes with the strip or the file that caused it. */
  function keepOnly(needed: Set<string>): void {
    results.trim(needed);
    for (const [key, notice] of errors) {
      if (needed.has(key)) continue;
      dismiss(editor, notice);
      errors.delete(key);
    }
  }

  function followFiles(next: FileTable): void {
    if (next === table) return;
    const { files } = content.getState();
    results.forget((path) => table.get(path)?.hash !== next.get(path)?.hash);
    results.outdate((path) => !files[path] || isStale(files[path], table, next));
    results.forgetProblems();
    table = next;
  }

  async function drain(): Promise<void> {
    draining = true;
    try {
      await worker.run(text`Loading…`, fetchLacking);
    } catch (error) {
      if (error instanceof Cancelled) giveUp();
      else if (lacking.length > 0) fail(lacking[0], error);
    }
    draining = false;
    refresh();
  }

  async function fetchLacking(
    engine: Remote<Engine>,
    report: (progress: JobProgress) => void,
  ): Promise<void> {
    const given = table;
    await engine.setFiles(given);
    let shownAt = performance.now();
    for (let done = 0; lacking.length > 0 && table === given; done++) {
      const [need] = lacking;
      report({ label: need.label, share: done > 0 ? done / (done + lacking.length) : undefined });
      try {
        const value = await need.fetch(engine);
        if (table === given) results.set(need, { value });
      } catch (error) {
        if (table === given) fail(need, error);
      }
      lacking = lacking.filter((other) => !results.has(other));
      if (lacking.length > 0 && performance.now() - shownAt < REFRESH_MILLISECONDS) continue;
      refresh();
      shownAt = performance.now();
    }
  }

  function fail(need: Need, error: unknown): void {
    const problem = { file: need.paths.at(-1), ...problemOf(error) };
    results.set(need, { problem });
    if (!PASSING.has(problem.code))
      return void errors.set(need.key, notifyProblem(editor, problem));
    // A worker's death is told once, however many files it fails.
    const file = problem.code === 'worker-stopped' ? undefined : problem.file;
    const offer = { label: text`Try again`, run: retry };
    notify(editor, problem.text, { tone: 'error', file, offer, outlivesUndo: true });
  }

  function retry(): void {
    results.forgetProblems();
    refresh();
  }

  /** Without this, what the user cancelled would be asked for again at once. */
  function giveUp(): void {
    const problem = warning('cancelled', text`Loading was cancelled.`);
    for (const need of lacking) results.set(need, { problem });
    const offer = { label: text`Resume`, run: retry };
    notify(editor, problem.text, { tone: 'warning', offer, outlivesUndo: true });
  }

  document.subscribe(({ project, committed }, before) => {
    if (project === before.project && putOff === undefined) return;
    const count = allLayers(project).reduce((sum, { strips }) => sum + strips.length, 0);
    if (project === committed || count <= MANY_STRIPS) refresh();
    else {
      clearTimeout(putOff);
      putOff = setTimeout(refresh, REST_MILLISECONDS);
    }
  });
  session.subscribe((now, before) => {
    if (now.files !== before.files || now.switching !== before.switching) refresh();
  });
  content.subscribe((now, before) => {
    if (!now.isOverlong || before.isOverlong) return;
    const what = text`The timeline stops at the limit of ${LIMITS.seconds / 3600} hours. Shorten what goes on past it, or set the project's length.`;
    notify(editor, what, { tone: 'warning' });
  });
  refresh();
}
