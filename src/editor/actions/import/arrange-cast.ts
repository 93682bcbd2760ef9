import { stem } from '../../../base/paths';
import { type Text, text } from '../../../base/text';
import { addCharacter } from '../../../project/edits/cast';
import { addScenery } from '../../../project/edits/stage';
import type { Project } from '../../../project/schema';
import type { AdmittedFile } from '../../../workers/engine';
import { t } from '../../locale/language';
import type { Editor } from '../../state/editor';
import { selectLastProp, withHeldProp } from '../../state/edits/cast';
import { addFiles } from '../../state/edits/files';
import { offerPresets } from '../../state/edits/presets';
import { notify } from '../../state/notices';
import { select, selectCharacter } from '../../state/selection';
import { bestModel } from './arrange';
import { chooseScenery } from './arrange-stage';
import { arrangeTimeline } from './arrange-timeline';
import { findCandidates } from './choose';
import { loadedFiles, pathsIn, type ReadDrop, sizesIn } from './read-drop';

/** Whether files that were picked for a purpose are to be characters, props or scenery. */
export type CastRole = 'character' | 'prop' | 'scenery';

const NOTHING_USABLE: Record<CastRole, Text> = {
  character: text`No character was added, as none of the files has a body with a skeleton.`,
  prop: text`No prop was added, as none of the files has a mesh.`,
  scenery: text`No scenery was added, as none of the files has a mesh.`,
};

/** Adds picked models as characters, as scenery, or as props of the selected one. No model is replaced. */
export function addToCastAs(editor: Editor, role: CastRole, drop: ReadDrop): void {
  const { committed, commit } = editor.document.getState();
  const listed = addFiles(committed, pathsIn(drop));
  const models = packsOf(drop.arrivals).flatMap((pack) => {
    if (role === 'scenery')
      return chooseScenery(
        pack.map(({ summary }) => summary),
        [],
        sizesIn(drop),
      );
    const model = role === 'prop' ? pack[0] : bestModel(pack);
    return model && (role === 'prop' || model.hasBody) ? model.summary.path : [];
  });
  if (models.length === 0) {
    commit(text`Add files`, listed);
    notify(editor, NOTHING_USABLE[role], { tone: 'warning' });
    return;
  }
  const named = { ...listed, name: listed.name || stem(models[0]) };
  if (role === 'scenery') {
    const index = committed.stage.scenery.length;
    if (commit(text`Add scenery`, models.reduce(addScenery, named)))
      select(editor, { kind: 'scenery', index });
  } else if (role === 'prop') {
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
  const files = drop.arrivals.map(({ summary }) => summary);
  const rigs = new Map(files.map(({ path, rig }) => [path, rig]));
  const project = models.reduce(
    (next, model) => addCharacter(next, model, t`Base`, rigs.get(model)),
    before,
  );
  const read = loadedFiles(editor, drop);
  const motions = { ...findCandidates(files, [], read), cameras: [] };
  return arrangeTimeline(project, before.characters.length, motions, read);
}
