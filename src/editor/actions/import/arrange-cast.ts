import { stem } from '../../../base/paths';
import { type Text, text } from '../../../base/text';
import { addCharacter } from '../../../project/edits/cast';
import type { Project } from '../../../project/schema';
import type { AdmittedFile } from '../../../workers/engine';
import { t } from '../../locale/language';
import type { Editor } from '../../state/editor';
import { selectLastProp, withHeldProp } from '../../state/edits/cast';
import { addFiles } from '../../state/edits/files';
import { offerPresets } from '../../state/edits/presets';
import { notify } from '../../state/notices';
import { selectCharacter } from '../../state/selection';
import { bestModel } from './arrange';
import { arrangeTimeline } from './arrange-timeline';
import { findCandidates } from './choose';
import { loadedFiles, pathsIn, type ReadDrop } from './read-drop';

/** Whether files picked in the Cast list are to be characters or props. */
export type CastRole = 'character' | 'prop';

const NOTHING_USABLE: Record<CastRole, Text> = {
  character: text`No character was added, as none of the files has a body with a skeleton.`,
  prop: text`No prop was added, as none of the files has a mesh.`,
};

/** Adds picked models as characters, or as props of the selected one. No model is replaced. */
export function addToCastAs(editor: Editor, role: CastRole, drop: ReadDrop): void {
  const { committed, commit } = editor.document.getState();
  const listed = addFiles(committed, pathsIn(drop));
  const models = packsOf(drop.arrivals).flatMap((pack) => {
    const model = role === 'prop' ? pack[0] : bestModel(pack);
    return model && (role === 'prop' || model.hasBody) ? model.summary.path : [];
  });
  if (models.length === 0) {
    commit(text`Add files`, listed);
    notify(editor, NOTHING_USABLE[role], { tone: 'warning' });
    return;
  }
  const named = { ...listed, name: listed.name || stem(models[0]) };
  if (role === 'prop') {
    const held = models.reduce((project, model) => withHeldProp(editor, project, model), named);
    if (commit(text`Add prop`, held)) selectLastProp(editor);
  } else if (commit(text`Add character`, withCharacters(editor, named, models, drop))) {
    selectCharacter(editor, committed.characters.length);
  }
  offerPresets(
    editor,
    drop.arrivals.map(({ summary }) => summary),
  );
}

/** Groups the files with a mesh by zip or folder. A group is one model and its variants. */
function packsOf(arrivals: readonly AdmittedFile[]): AdmittedFile[][] {
  const packs = new Map<string, AdmittedFile[]>();
  for (const arrival of arrivals.filter(({ summary }) => summary.hasMesh)) {
    const [top] = arrival.summary.path.split('/');
    packs.set(top, [...(packs.get(top) ?? []), arrival]);
  }
  return [...packs.values()];
}

/** Adds the characters. The first plays a dropped motion; cameras and sounds are not placed. */
function withCharacters(
  editor: Editor,
  before: Project,
  models: readonly string[],
  drop: ReadDrop,
): Project {
  const project = models.reduce((next, model) => addCharacter(next, model, t`Base`), before);
  const read = loadedFiles(editor, drop);
  const files = drop.arrivals.map(({ summary }) => summary);
  const motions = { ...findCandidates(files, [], read), cameras: [] };
  return arrangeTimeline(project, before.characters.length, motions, read);
}
