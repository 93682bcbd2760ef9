import { useCallback, useEffect, useRef } from 'react';
import { useEditor } from '../state/editor';
import type { ClipName } from '../state/view';
import { startClipPreview } from './clip-preview';
import type { LibraryItem } from './rows';

/** Previews the clip that was last hovered or focused, until the pointer or focus leaves. */
export function useClipPreview(
  rows: readonly LibraryItem[],
): (name: ClipName, isHere: boolean) => void {
  const editor = useEditor();
  const current = useRef<ClipName & { stop(): void }>(undefined);
  // A row that is filtered away under the pointer raises no event.
  useEffect(() => (rows.length > 0 ? () => current.current?.stop() : undefined), [rows]);
  return useCallback(
    (name, isHere) => {
      const last = current.current;
      if (!isHere && (last?.file !== name.file || last.clip !== name.clip)) return;
      last?.stop();
      current.current = isHere ? { ...name, stop: startClipPreview(editor, name) } : undefined;
    },
    [editor],
  );
}
