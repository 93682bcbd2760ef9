import { readFileSync } from 'node:fs';
import type { Remote } from 'comlink';
import { onTestFinished, vi } from 'vitest';
import { render } from '../base/text';
import { importFiles } from '../editor/actions/import/import-files';
import { openSample } from '../editor/session/open';
import { startSync } from '../editor/session/sync';
import { createEditor, type Editor } from '../editor/state/editor';
import { PLACEHOLDER_MODEL } from '../editor/state/edits/files';
import { createProject } from '../project/create';
import type { Project } from '../project/schema';
import { createEngine, type Engine } from '../workers/engine';
import type { DroppedFile } from '../workers/unpack';

export type FileContents = Record<string, string | Uint8Array>;

/** The editor without its UI. */
export interface HeadlessEditor extends Editor {
  /** Drops files by path, and waits until all the resulting work is done. */
  drop(files: FileContents): Promise<void>;
  settle(): Promise<void>;
  project(): Project;
  /** The notices being shown, each as `file: message`. */
  said(): string[];
}

export function sampleBytes(name: string): Uint8Array {
  return new Uint8Array(readFileSync(`public/sample/${name}`));
}

export function asDropped(files: FileContents): DroppedFile[] {
  return Object.entries(files).map(([path, part]) => ({
    path,
    blob: new Blob([part as BlobPart]),
  }));
}

/** Opens the sample for the running test, with the worker's engine on this thread. */
export async function openHeadless(): Promise<HeadlessEditor> {
  const stored = new Map<string, string>();
  vi.stubGlobal('localStorage', {
    getItem: (key: string) => stored.get(key) ?? null,
    setItem: (key: string, value: string) => stored.set(key, value),
  });
  vi.stubGlobal('fetch', async (url: string) => new Response(readFileSync(`public/${url}`)));
  onTestFinished(() => void vi.unstubAllGlobals());

  const engine = createEngine() as unknown as Remote<Engine>;
  let queue: Promise<unknown> = Promise.resolve();
  const base = createEditor(createProject(PLACEHOLDER_MODEL));
  const editor: HeadlessEditor = {
    ...base,
    worker: {
      ...base.worker,
      run(_, job) {
        const result = queue.then(() => job(engine, () => {}));
        queue = result.catch(() => undefined);
        return result;
      },
    },
    async drop(files) {
      await importFiles(editor, asDropped(files));
      await editor.settle();
    },
    settle: async () =>
      void (await vi.waitUntil(() => editor.content.getState().settled, {
        interval: 5,
        timeout: 60_000,
      })),
    project: () => editor.document.getState().committed,
    said: () =>
      editor.notices.getState().notices.map(({ file, text }) => `${file ?? ''}: ${render(text)}`),
  };
  await openSample(editor);
  startSync(editor);
  return editor;
}
