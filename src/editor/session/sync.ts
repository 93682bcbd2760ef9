import type { Remote } from 'comlink';
import { LIMITS } from '../../base/limits';
import { warning } from '../../base/problem';
import { text } from '../../base/text';
import type { FileTable } from '../../project/file-table';
import { yieldToPage } from '../../stage/yield';
import { Cancelled, type JobProgress } from '../../workers/client';
import type { Engine } from '../../workers/engine';
import { isStale } from '../../workers/stale';
import { allLayers } from '../state/clips';
import type { ContentState } from '../state/content';
import type { Editor } from '../state/editor';
import { dismiss, notify, notifyProblem, problemOf, reportFailure } from '../state/notices';
import { deriveContent } from './derive';
import { type Lookup, ResultCache, type WorkerRequest } from './results';

/** While many small results arrive, the editor shows them this often. */
const REFRESH_MILLISECONDS = 150;

/** Compiling more strips than this would make a drag stutter, so it waits for the pointer to rest. */
const MANY_STRIPS = 200;
const REST_MILLISECONDS = 200;

/** Problem codes that may not be the file's fault, so a retry is offered. */
const TRANSIENT = new Set(['worker-stopped', 'fault']);

/**
 * Keeps `content` in step with the document. An edit recompiles at once from cached results, unless
 * it is part of a drag among many strips. Missing results are requested from the worker.
 */
export function startSync(editor: Editor): void {
  const { content, document, session, worker } = editor;
  const results = new ResultCache();
  let table: FileTable = new Map();
  let pending: WorkerRequest[] = [];
  /** The error notices, by request key. */
  const errors = new Map<string, number>();
  let draining = false;
  let deferred: ReturnType<typeof setTimeout> | undefined;

  /** Shows what was derived last. Undefined once it has. */
  let show: (() => void) | undefined;

  function refresh(): void {
    derive();
    flush();
  }

  function flush(): void {
    const due = show;
    show = undefined;
    due?.();
  }

  function derive(): void {
    clearTimeout(deferred);
    deferred = show = undefined;
    if (session.getState().switching) return;
    followFiles(session.getState().files);
    const requested = new Map<string, WorkerRequest>();
    const lookup: Lookup = (request) => {
      requested.set(request.key, request);
      return results.get(request);
    };
    try {
      const next = deriveContent(document.getState().project, table, lookup, content.getState());
      pending = [...requested.values()].filter((request) => !results.has(request));
      show = () => publish(next, requested);
    } catch (error) {
      // The last result stays visible, and the edit that broke it can be undone.
      pending = [];
      publish({}, requested);
      reportFailure(editor, error);
    }
  }

  function publish(next: Partial<ContentState>, requested: Map<string, WorkerRequest>): void {
    content.setState({ ...next, settled: pending.length === 0 });
    if (pending.length === 0) keepOnly(new Set(requested.keys()));
    else if (!draining) void drain();
  }

  /** Frees unused results, and dismisses errors whose strip or file has been removed. */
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
      await worker.run(text`Loading…`, fetchPending);
    } catch (error) {
      if (error instanceof Cancelled) giveUp();
      else if (pending.length > 0) fail(pending[0], error);
    }
    draining = false;
    if (pending.length > 0) refresh();
  }

  async function fetchPending(
    engine: Remote<Engine>,
    report: (progress: JobProgress) => void,
  ): Promise<void> {
    const given = table;
    await engine.setFiles(given);
    let shownAt = performance.now();
    for (let done = 0; pending.length > 0 && table === given; done++) {
      const [request] = pending;
      report({
        label: request.label,
        share: done > 0 ? done / (done + pending.length) : undefined,
      });
      try {
        const value = await request.fetch(engine);
        if (table === given) results.set(request, { value });
      } catch (error) {
        if (table === given) fail(request, error);
      }
      pending = pending.filter((other) => !results.has(other));
      if (pending.length > 0 && performance.now() - shownAt < REFRESH_MILLISECONDS) continue;
      // Compiling a new cast and rendering it would be too long for one task.
      derive();
      await yieldToPage();
      flush();
      shownAt = performance.now();
    }
  }

  function fail(request: WorkerRequest, error: unknown): void {
    const problem = { file: request.paths.at(-1), ...problemOf(error) };
    results.set(request, { problem });
    if (!TRANSIENT.has(problem.code))
      return void errors.set(request.key, notifyProblem(editor, problem));
    // With no file name, the notices of one worker crash merge into one.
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
    for (const request of pending) results.set(request, { problem });
    const offer = { label: text`Resume`, run: retry };
    notify(editor, problem.text, { tone: 'warning', offer, outlivesUndo: true });
  }

  document.subscribe(({ project, committed }, before) => {
    if (project === before.project && deferred === undefined) return;
    const count = allLayers(project).reduce((sum, { strips }) => sum + strips.length, 0);
    if (project === committed || count <= MANY_STRIPS) refresh();
    else {
      clearTimeout(deferred);
      deferred = setTimeout(refresh, REST_MILLISECONDS);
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
