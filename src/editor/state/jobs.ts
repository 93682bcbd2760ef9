import { text } from '../../base/text';
import type { Binding } from '../../bind/options';
import { createStrip } from '../../project/create';
import type { Strip } from '../../project/schema';
import { bindRequest } from '../../runtime/request';
import type { Editor } from './editor';
import { contextOf } from './selection';
import type { ClipName } from './view';

/** Fits a library clip to the character that the timeline shows, leaving the project alone. */
export function bindToCharacter(
  editor: Editor,
  name: ClipName,
  settings: Pick<Strip, 'fitBody'>,
): Promise<Binding> {
  return editor.worker.run(text`Fitting ${name.clip} to the character…`, async (engine) => {
    const { project, character } = contextOf(editor);
    await engine.setFiles(editor.session.getState().files);
    return engine.binding(
      bindRequest(project, character, createStrip(0, { ...name, ...settings })),
    );
  });
}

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
