import { type DragEvent, useState } from 'react';
import { findSpan } from '../../../project/edits/find';
import { type Added, addLayer } from '../../../project/edits/layers';
import { newLayerName } from '../../actions/layers';
import { useView } from '../../state/editor';
import { commitStrip, placeClip } from '../../state/edits/add-clip';
import { contextOf } from '../../state/selection';
import { stripStatus } from '../../state/strip-status';
import type { ClipName } from '../../state/view';
import { layerInRow, type TrackArea } from './area';
import { createEdgeSnap } from './snap';

/** Where a dragged clip would land. */
export interface DropPreview {
  name: string;
  row: number;
  start: number;
  end: number;
  onNewLayer: boolean;
}

export interface ClipDrop {
  preview: DropPreview | null;
  handlers: Record<'onDragEnter' | 'onDragOver' | 'onDragLeave' | 'onDrop', (e: DragEvent) => void>;
}

/** Takes a clip from the library: on a track, at the end from a header, or on a new layer below. */
export function useClipDrop(area: TrackArea): ClipDrop {
  const { editor } = area;
  const [preview, setPreview] = useState<DropPreview | null>(null);
  const isDragging = useView((view) => view.draggedClip !== null);

  function onDragOver(event: DragEvent): void {
    const clip = editor.view.getState().draggedClip;
    if (!clip) return;
    event.preventDefault();
    event.dataTransfer.dropEffect = 'copy';
    const { character, clipSeconds } = contextOf(editor);
    const { files } = editor.content.getState();
    const { project, id } = dropped(area, event, clip);
    const span = findSpan(project, id, clipSeconds)?.span;
    const row = Math.min(area.row(event), character.layers.length);
    const onNewLayer = row === character.layers.length;
    if (span) {
      const { name } = stripStatus(span.strip, character.model, files);
      setPreview({ name, row, start: span.start, end: span.playEnd, onNewLayer });
    } else setPreview(null);
  }

  function onDragLeave({ currentTarget, relatedTarget }: DragEvent): void {
    if (!(relatedTarget instanceof Node && currentTarget.contains(relatedTarget))) setPreview(null);
  }

  function onDrop(event: DragEvent): void {
    const clip = editor.view.getState().draggedClip;
    if (!clip) return;
    event.preventDefault();
    setPreview(null);
    commitStrip(editor, dropped(area, event, clip));
    editor.view.setState({ draggedClip: null });
  }

  return {
    preview: isDragging ? preview : null,
    handlers: { onDragEnter: onDragOver, onDragOver, onDragLeave, onDrop },
  };
}

function dropped(area: TrackArea, event: DragEvent, clip: ClipName): Added {
  const { editor } = area;
  const { project, character, characterIndex } = contextOf(editor);
  const layer = layerInRow(character.layers, Math.max(0, area.row(event)));
  const target = layer
    ? { project, id: layer.id }
    : addLayer(project, characterIndex, { name: newLayerName(character) });
  // With no room for a new layer, the clip must not fall to the first one.
  if (!layer && target.project === project) return target;
  const time = Math.max(0, area.time(event));
  const start = area.x(event) < 0 ? undefined : time + createEdgeSnap(editor)([time], event).shift;
  const { files } = editor.content.getState();
  return placeClip(target.project, characterIndex, files, clip, { layer: target.id, start });
}
