import type { Remote } from 'comlink';
import { type Text, text } from '../../../base/text';
import type { Advice } from '../../../project/edits/make-loop';
import { updateStrips } from '../../../project/edits/strips';
import type { Id, Project } from '../../../project/schema';
import type { Engine } from '../../../workers/engine';
import type { Editor } from '../editor';
import { notify, reportFailure } from '../notices';
import { contextOf, select } from '../selection';

type Advise = (engine: Remote<Engine>, project: Project, id: Id) => Promise<Advice>;

export function openSmartJoin(editor: Editor, id: Id): void {
  select(editor, { kind: 'window', id });
  editor.session.setState({ dialog: 'join' });
}

/** The projects with a request in progress, so that a double click sends only one. */
const asking = new WeakSet<Project>();

/** Gets the worker's advice for each selected strip, and applies it all as one undo step. */
export function applyAdvice(editor: Editor, label: Text, advise: Advise): Promise<void> {
  const { project, ids } = contextOf(editor);
  return commitAdvised(
    editor,
    label,
    (engine) => Promise.all(ids.map((id) => advise(engine, project, id))),
    (advice) => {
      let next = project;
      for (const [i, each] of advice.entries()) {
        if ('refusal' in each) notify(editor, each.refusal, { tone: 'warning' });
        else next = updateStrips(next, [ids[i]], each.settings);
      }
      return next;
    },
  );
}

/** Asks the worker, and commits the edit that its answer makes, unless the project has changed. */
export async function commitAdvised<Answer>(
  editor: Editor,
  label: Text,
  ask: (engine: Remote<Engine>) => Promise<Answer>,
  edit: (answer: Answer) => Project,
  meanwhile: Text = text`Looking at the motion…`,
): Promise<void> {
  const { project } = contextOf(editor);
  if (asking.has(project)) return;
  asking.add(project);
  try {
    const answer = await editor.worker.run(meanwhile, async (engine) => {
      await engine.setFiles(editor.session.getState().files);
      return ask(engine);
    });
    const { committed, commit } = editor.document.getState();
    if (committed !== project) {
      notify(editor, text`The project changed meanwhile, so "${label}" was not applied.`);
      return;
    }
    commit(label, edit(answer));
  } catch (error) {
    reportFailure(editor, error);
  } finally {
    asking.delete(project);
  }
}
