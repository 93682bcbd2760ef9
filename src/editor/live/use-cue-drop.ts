import { type DragEvent, useState } from 'react';
import type { Id } from '../../project/schema';
import { useEditor, useView } from '../state/editor';
import { addClipAsCue } from './add-cue';

type DropProps = Record<
  'onDragEnter' | 'onDragOver' | 'onDragLeave' | 'onDrop',
  (event: DragEvent) => void
> & { 'data-drop'?: 'ready' | 'over' };

/** The props of an element that turns a library clip into a cue, on `layer` or else on a new one. */
export function useCueDrop(layer?: Id): DropProps {
  const editor = useEditor();
  const isDragging = useView((view) => view.draggedClip !== null);
  const [isOver, setOver] = useState(false);

  function onDragOver(event: DragEvent): void {
    if (!editor.view.getState().draggedClip) return;
    event.preventDefault();
    event.dataTransfer.dropEffect = 'copy';
    setOver(true);
  }
  function onDrop(event: DragEvent): void {
    const clip = editor.view.getState().draggedClip;
    if (!clip) return;
    event.preventDefault();
    setOver(false);
    editor.view.setState({ draggedClip: null });
    addClipAsCue(editor, clip, layer);
  }
  return {
    onDragEnter: onDragOver,
    onDragOver,
    onDragLeave: () => setOver(false),
    onDrop,
    'data-drop': isDragging ? (isOver ? 'over' : 'ready') : undefined,
  };
}
