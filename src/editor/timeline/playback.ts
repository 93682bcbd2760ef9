import { text } from '../../base/text';
import { playedBy } from '../../project/cues/played';
import { updateStrips } from '../../project/edits/strips';
import type { Id } from '../../project/schema';
import type { Editor } from '../state/editor';
import { notify } from '../state/notices';
import { whyLinked, withGapsHeld } from './retime';

/** Makes strips or cues endless, or gives each back the Repeat that it last had. */
export function setEndless(editor: Editor, ids: readonly Id[], isEndless: boolean): void {
  const { committed, past, commit } = editor.document.getState();
  const lastRepeat = (id: Id): number => {
    for (const project of [committed, ...past.map((step) => step.project).reverse()]) {
      const all = playedBy(project.characters.flatMap(({ layers }) => layers));
      const loop = all.find((strip) => strip.id === id)?.loop ?? 1;
      if (loop > 0) return loop;
    }
    return 1;
  };
  const edited = updateStrips(committed, ids, ({ id }) => ({
    loop: isEndless ? -1 : lastRepeat(id),
  }));
  commit(text`Change ${text`Repeat`}`, withGapsHeld(editor, edited));
}

export function setReversed(editor: Editor, ids: readonly Id[], reverse: boolean): void {
  const { committed, commit } = editor.document.getState();
  const refusal = whyLinked(committed, ids);
  if (refusal) notify(editor, refusal);
  else commit(text`Change ${text`Reverse`}`, updateStrips(committed, ids, { reverse }));
}
