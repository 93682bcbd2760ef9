import type { Editor } from './editor';

/** Resolves once the worker has read and bound all that the project needs, or `signal` aborts. */
export function untilSettled({ content }: Editor, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const check = (): void => {
      if (!content.getState().settled && !signal?.aborted) return;
      unsubscribe();
      resolve();
    };
    const unsubscribe = content.subscribe(check);
    signal?.addEventListener('abort', check);
    check();
  });
}
