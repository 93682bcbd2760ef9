import type { Copy } from '../../project/edits/copy';
import type { TimedCopy } from '../../project/edits/timed';
import type { Id, Strip } from '../../project/schema';

/** The timeline's transient state. It changes with every scroll, so it has its own store. */
export interface TimelineState {
  /** The stretch of time that is in view. */
  scale: { startSeconds: number; pixelsPerSecond: number; widthPixels: number };
  /** Whether the view fits the project's length. It does until the user scrolls or zooms. */
  autoFit: boolean;
  /** Whether moving, trimming or deleting a strip shifts the later ones on its layer. */
  ripple: boolean;
  clipboard: readonly Copy[] | TimedCopy;
  /** The first layer's strips after a clip was placed automatically from a file of several. */
  autoPlaced: readonly Strip[] | null;
  /** While a file is selected: the layer that was selected before, which its clips are added to. */
  targetLayer: Id | undefined;
  /** The layer whose name is being typed. */
  renaming: Id | null;
  /** While dragging: the time that is being set, and whether it has snapped to an edge. */
  guide: { time: number; snapped: boolean } | null;
  /** While dragging out a selection: its times, and its pixels from the top of the layers. */
  box: { start: number; end: number; top: number; bottom: number } | null;
}

export const INITIAL_TIMELINE: TimelineState = {
  scale: { startSeconds: 0, pixelsPerSecond: 100, widthPixels: 800 },
  autoFit: true,
  ripple: false,
  clipboard: [],
  autoPlaced: null,
  targetLayer: undefined,
  renaming: null,
  guide: null,
  box: null,
};
