import { layOut, type Span } from '../../project/spans';
import type { Editor } from '../state/editor';
import { subjectOf } from '../timeline/selection';

/** The strips of the lowest layer that plays any. Ranges snap to their cycles. */
export function baseSpans(editor: Editor): Span[] {
  const { character, clipSeconds } = subjectOf(editor);
  const base = character.layers.find(({ mute, strips }) => !mute && strips.length > 0);
  return layOut(base?.strips ?? [], clipSeconds);
}

/** The index of the selected range, if it still exists. */
export function selectedRange({ view, document }: Editor): number | undefined {
  const { selection } = view.getState();
  const { ranges } = document.getState().committed;
  return selection.kind === 'range' && selection.index < ranges.length
    ? selection.index
    : undefined;
}
