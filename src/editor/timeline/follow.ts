import { findSpan } from '../../project/edits/find';
import { fitToProject } from '../actions/timeline';
import { isDragging } from '../fields/drag';
import type { Editor } from '../state/editor';
import { isInView, revealing } from '../state/scale';
import { contextOf, layerOfSelection } from '../state/selection';

/**
 * Scrolls the timeline automatically: to fit the project until the user scrolls or zooms, to follow
 * the playhead, and to show a newly selected strip. Returns a function that stops it.
 */
export function autoScroll(editor: Editor, tracks: HTMLElement): () => void {
  const { timeline, transport, content, view } = editor;
  const refit = (): void => {
    if (timeline.getState().autoFit && !isDragging()) fitToProject(editor);
  };
  const reveal = (start: number, end = start): void => {
    const { scale } = timeline.getState();
    if (isDragging() || isInView(scale, start, end)) return;
    timeline.setState({ scale: revealing(scale, start) });
  };

  const resizing = new ResizeObserver(() => {
    timeline.setState(({ scale }) => ({ scale: { ...scale, widthPixels: tracks.clientWidth } }));
    refit();
  });
  resizing.observe(tracks);

  const stops = [
    content.subscribe((now, before) => {
      if (now.durationSeconds !== before.durationSeconds) refit();
    }),
    editor.document.subscribe(({ committed, past, future }, before) => {
      const isAnotherProject = committed !== before.committed && past.length + future.length === 0;
      if (!isAnotherProject) return;
      transport.setState({ range: undefined });
      // Copied strips name files that the other project does not have.
      timeline.setState({ clipboard: [], renaming: null });
      fitToProject(editor);
    }),
    transport.subscribe(({ time, playing }, before) => {
      const scrolledAway = playing && !isInView(timeline.getState().scale, before.time);
      if (time !== before.time && !scrolledAway) reveal(time);
    }),
    view.subscribe(({ selection }, before) => {
      // The first click of a double click on a clip takes the selection away from the timeline.
      if ((selection.kind === 'file') === (before.selection.kind === 'file')) return;
      const { project, character } = contextOf(editor);
      timeline.setState({
        targetLayer: layerOfSelection(project, character, before.selection)?.id,
      });
    }),
    view.subscribe(({ selection }, before) => {
      if (selection === before.selection || timeline.getState().autoFit) return;
      const { project, ids, clipSeconds } = contextOf(editor);
      const id = selection.kind === 'window' ? selection.id : ids.length === 1 && ids[0];
      const span = id === false ? undefined : findSpan(project, id, clipSeconds)?.span;
      if (span) reveal(span.start, span.playEnd);
    }),
  ];
  return () => {
    resizing.disconnect();
    for (const stop of stops) stop();
  };
}
