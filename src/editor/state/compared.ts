import type { Id } from '../../project/schema';
import type { CompiledCharacter } from '../../runtime/evaluator';
import { type BlendWindow, listWindows, windowNear } from './blend-windows';
import { type Editor, useDerived } from './editor';
import { contextOf } from './selection';

const listed = new WeakMap<CompiledCharacter, BlendWindow[]>();

/** The blend window whose sides are shown as ghosts: the selected one, or the nearest to the playhead. */
export function comparedWindow(editor: Editor): BlendWindow | undefined {
  if (editor.preferences.getState().compare === 'off') return undefined;
  const { characterIndex, selection } = contextOf(editor);
  const compiled = editor.content.getState().cast[characterIndex]?.evaluator.compiled;
  if (!compiled) return undefined;
  const windows = listed.get(compiled) ?? listWindows(compiled);
  listed.set(compiled, windows);
  const selected =
    selection.kind === 'window'
      ? windows.find(({ into }) => into.source === String(selection.id))
      : undefined;
  return selected ?? windowNear(windows, editor.transport.getState().time);
}

/** Follows something about the compared window, rendering only when that changes. */
export function useCompared<T>(select: (window: BlendWindow | undefined) => T): T {
  return useDerived((editor) => select(comparedWindow(editor)));
}

/** The OKLCH hues of `PALETTE.before` and `PALETTE.after`. */
const GHOST_HUES = { outgoing: 255, incoming: 160 };

/** A compared strip takes its ghost's hue, since its own could match the other ghost's. */
export function useGhostHueOf(): (strip: Id) => number | undefined {
  const outgoing = useCompared((window) => window?.from?.source);
  const incoming = useCompared((window) => window?.into.source);
  return (id) => {
    if (String(id) === outgoing) return GHOST_HUES.outgoing;
    return String(id) === incoming ? GHOST_HUES.incoming : undefined;
  };
}
