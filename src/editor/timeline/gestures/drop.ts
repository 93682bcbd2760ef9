import { type DragEvent, useState } from 'react';
import { findSpan } from '../../../project/edits/find';
import { type Added, addLayer } from '../../../project/edits/layers';
import { newLayerName } from '../../actions/layers';
import { useView } from '../../state/editor';
import { commitStrip, placeClip } from '../../state/edits/add-clip';
import { contextOf } from '../../state/selection';
import { stripStatus } from '../../state/strip-status';
import type { ClipName } from '../../state/view';
import { layerInRow, type Sheet } from './area';
import { createEdgeSnap } from './snap';

/** Where a dragged clip would land. */
export interface Ghost {
  name: string;
  row: number;
  start: number;
  end: number;
  onNewLayer: boolean;
}

export interface ClipDrop {
  ghost: Ghost | null;
  handlers: Record<'onDragEnter' | 'onDragOver' | 'onDragLeave' | 'onDrop', (e: DragEvent) => void>;
}

/** Takes a clip from the library: on a track, at the end from a header, or on a new layer below. */
export function useClipDrop(sheet: Sheet): ClipDrop {
  const { editor } = sheet;
  const [ghost, setGhost] = useState<Ghost | null>(null);
  const isDragging = useView((view) => view.draggedClip !== null);

  function onDragOver(event: DragEvent): void {
    const clip = editor.view.getState().draggedClip;
    if (!clip) return;
    event.preventDefault();
    event.dataTransfer.dropEffect = 'copy';
    const { character, clipSeconds } = contextOf(editor);
    const { files } = editor.content.getState();
    const { project, id } = dropped(sheet, event, clip);
    const span = findSpan(project, id, clipSeconds)?.span;
    const row = Math.min(sheet.row(event), character.layers.length);
    const onNewLayer = row === character.layers.length;
    if (span) {
      const { name } = stripStatus(span.strip, character.model, files);
      setGhost({ name, row, start: span.start, end: span.playEnd, onNewLayer });
    } else setGhost(null);
  }

  function onDragLeave({ currentTarget, relatedTarget }: DragEvent): void {
    if (!(relatedTarget instanceof Node && currentTarget.contains(relatedTarget))) setGhost(null);
  }

  function onDrop(event: DragEvent): void {
    const clip = editor.view.getState().draggedClip;
    if (!clip) return;
    event.preventDefault();
    setGhost(null);
    commitStrip(editor, dropped(sheet, event, clip));
    editor.view.setState({ draggedClip: null });
  }

  return {
    ghost: isDragging ? ghost : null,
    handlers: { onDragEnter: onDragOver, onDragOver, onDragLeave, onDrop },
  };
}

function dropped(sheet: Sheet, event: DragEvent, clip: ClipName): Added {
  const { editor } = sheet;
  const { project, character, characterIndex } = contextOf(editor);
  const layer = layerInRow(character.layers, Math.max(0, sheet.row(event)));
  const target = layer
    ? { project, id: layer.id }
    : addLayer(project, characterIndex, { name: newLayerName(character) });
  // With no room for a new layer, the clip must not fall to the first one.
  if (!layer && target.project === project) return target;
  const time = Math.max(0, sheet.time(event));
  const start = sheet.x(event) < 0 ? undefined : time + createEdgeSnap(editor)([time], event).shift;
  const { files } = editor.content.getState();
  return placeClip(target.project, characterIndex, files, clip, { layer: target.id, start });
}
