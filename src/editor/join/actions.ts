import type { Remote } from 'comlink';
import { type Text, text } from '../../base/text';
import { legsOf } from '../../bind/feet/legs';
import { NO_FEET } from '../../bind/modifiers/travel';
import { findStrips } from '../../project/edits/find';
import type { Advice } from '../../project/edits/make-loop';
import { updateStrips } from '../../project/edits/strips';
import { listJoins } from '../../project/edits/window';
import type { Id, Project } from '../../project/schema';
import type { Engine } from '../../workers/engine';
import type { Action } from '../actions/action';
import type { Editor } from '../state/editor';
import { notify, reportFailure } from '../state/notices';
import { remember } from '../timeline/remember';
import { whyLinked } from '../timeline/retime';
import { needsStrips, type Subject, select, subjectOf } from '../timeline/selection';

type Advise = (engine: Remote<Engine>, project: Project, id: Id) => Promise<Advice>;

/** The strip that the selected join leads into. The first strip of a layer stands for the join after it. */
export function selectedJoin(editor: Editor): Id | undefined {
  return lastJoin(subjectOf(editor));
}

/** Its button asks on every frame, and the answer takes laying out a whole layer. */
const lastJoin = remember(joinOf);

function joinOf({ selection, ids, layer, clipSeconds }: Subject): Id | undefined {
  if (selection.kind === 'window') return selection.id;
  if (ids.length === 0 || ids.length > 2) return undefined;
  const joins = listJoins(layer?.strips ?? [], clipSeconds);
  const into = joins.filter(({ b }) => ids.includes(b.strip.id));
  const from = joins.filter(({ a }) => ids.includes(a.strip.id));
  const found = ids.length === 1 ? [...into, ...from] : into.filter((join) => from.includes(join));
  return found.at(0)?.b.strip.id;
}

export function openSmartJoin(editor: Editor, id: Id): void {
  select(editor, { kind: 'window', id });
  editor.session.setState({ dialog: 'join' });
}

export const smartJoin: Action = {
  id: 'strip.smartJoin',
  label: text`Smart join…`,
  menu: 'strip',
  keys: ['J'],
  whyDisabled: (editor) =>
    selectedJoin(editor) === undefined
      ? text`Select a blend window, or two neighbouring strips.`
      : null,
  run(editor) {
    const id = selectedJoin(editor);
    if (id !== undefined) openSmartJoin(editor, id);
  },
};

export const makeLoop: Action = {
  id: 'strip.makeLoop',
  label: text`Make loop`,
  menu: 'strip',
  keys: ['Shift+J'],
  whyDisabled: needsStrips,
  async run(editor) {
    const { project, ids } = subjectOf(editor);
    const refusal = whyLinked(project, ids);
    if (refusal) notify(editor, refusal);
    else await takeAdvice(editor, makeLoop.label, (engine, ...at) => engine.adviseLoop(...at));
  },
};

export const addTravel: Action = {
  id: 'strip.addTravel',
  label: text`Travel from feet`,
  menu: 'strip',
  whyDisabled: needsStrips,
  run: (editor) =>
    takeAdvice(editor, addTravel.label, (engine, ...at) => engine.adviseTravel(...at)),
};

function arePlanted(editor: Editor): boolean {
  const { project, ids } = subjectOf(editor);
  return ids.length > 0 && findStrips(project, ids).every(({ strip }) => strip.plantFeet);
}

export const plantFeet: Action = {
  id: 'strip.plantFeet',
  label: text`Plant feet`,
  menu: 'strip',
  isChecked: arePlanted,
  whyDisabled: needsStrips,
  run(editor) {
    const { project, ids, characterIndex } = subjectOf(editor);
    const rig = editor.content.getState().cast[characterIndex]?.model.rig;
    const on = !arePlanted(editor);
    if (on && rig && !legsOf(rig)) notify(editor, NO_FEET, { tone: 'warning' });
    else
      editor.document
        .getState()
        .commit(plantFeet.label, updateStrips(project, ids, { plantFeet: on }));
  },
};

export const joinActions: Action[] = [smartJoin, makeLoop, plantFeet, addTravel];

/** The projects that the worker is being asked about. A double click must not ask twice. */
const asking = new WeakSet<Project>();

/** Asks the worker about each selected strip, and makes one undo step of all that it advises. */
export async function takeAdvice(editor: Editor, label: Text, advise: Advise): Promise<void> {
  const { project, ids } = subjectOf(editor);
  if (asking.has(project)) return;
  asking.add(project);
  try {
    const advice = await editor.worker.run(text`Looking at the motion…`, async (engine) => {
      await engine.setFiles(editor.session.getState().files);
      return Promise.all(ids.map((id) => advise(engine, project, id)));
    });
    const { committed, commit } = editor.document.getState();
    if (committed !== project) {
      notify(editor, text`The project changed meanwhile, so "${label}" was not applied.`);
      return;
    }
    let next = project;
    for (const [i, each] of advice.entries()) {
      if ('refusal' in each) notify(editor, each.refusal, { tone: 'warning' });
      else next = updateStrips(next, [ids[i]], each.settings);
    }
    commit(label, next);
  } catch (error) {
    reportFailure(editor, error);
  } finally {
    asking.delete(project);
  }
}
