import { text } from '../../base/text';
import { createStrip } from '../../project/create';
import { type Binding, bindRequest } from '../../runtime/request';
import type { Editor } from '../state/editor';
import type { ClipName } from '../timeline/add-clip';
import { subjectOf } from '../timeline/selection';

/** Fits a library clip to the character that the timeline shows, leaving the project alone. */
export function bindToCharacter(editor: Editor, name: ClipName): Promise<Binding> {
  return editor.worker.run(text`Fitting ${name.clip} to the character…`, async (engine) => {
    const { project, character } = subjectOf(editor);
    await engine.setFiles(editor.session.getState().files);
    return engine.binding(bindRequest(project, character, createStrip(0, name)));
  });
}
