import { baseName } from '../../../base/paths';
import { text } from '../../../base/text';
import { addCharacter, replaceModel } from '../../../project/edits/cast';
import type { FileSummary } from '../../../runtime/summary';
import { t } from '../../locale/language';
import type { Editor } from '../../state/editor';
import { addHeldProp, rigsOf } from '../../state/edits/cast';
import { PLACEHOLDER_MODEL } from '../../state/edits/files';
import { notify } from '../../state/notices';
import { selectCharacter } from '../../state/selection';
import { sceneryToProp } from '../stage';
import { runAction } from '../status';

/** After a dropped model has replaced the character, offers to keep both instead. */
export function offerBoth(editor: Editor, index: number, before: string, after: string): void {
  if (before === PLACEHOLDER_MODEL) return;
  const run = (): void => {
    const { committed, commit } = editor.document.getState();
    if (committed.characters[index]?.model !== after) return;
    const restored = replaceModel(committed, index, before, rigsOf(editor));
    const added = addCharacter(restored, after, t`Base`, rigsOf(editor)(after));
    if (!commit(text`Add character`, added)) return;
    selectCharacter(editor, committed.characters.length);
  };
  notify(editor, text`It has taken the place of ${baseName(before)}.`, {
    file: baseName(after),
    offer: { label: text`Keep both`, run },
  });
}

/** Whether a file is probably a prop: a mesh with no motion and no humanoid hips. */
export function looksLikeProp({ hasMesh, clips, rig }: FileSummary): boolean {
  return hasMesh && rig.roles.hips === undefined && clips.every(({ isPose }) => isPose);
}

export function offerProp(editor: Editor, { path }: FileSummary): void {
  notify(editor, text`It has been added to the library.`, {
    file: baseName(path),
    offer: { label: text`Hold as a prop`, run: () => addHeldProp(editor, path) },
  });
}

export function offerSceneryAsProp(editor: Editor, model: string): void {
  notify(editor, text`It was taken for scenery, as it does not look like a character.`, {
    file: baseName(model),
    offer: { label: text`Hold as a prop`, run: () => runAction(editor, sceneryToProp(model)) },
  });
}
