import type { Id } from '../../project/schema';

export type Selection =
  | { kind: 'none' }
  | { kind: 'layer'; id: Id }
  | { kind: 'strips'; ids: Id[] }
  /** A blend window, named by the strip that it blends into. */
  | { kind: 'window'; id: Id }
  | { kind: 'file'; path: string };

/** A move for the viewport's camera. Each new object is carried out once. */
export interface CameraRequest {
  view: 'frame' | 'front' | 'side' | 'top';
}

/** Passing state, which is neither saved nor undoable. Ids in it may be stale after an undo. */
export interface ViewState {
  /** The index of the character whose layers the timeline shows. */
  character: number;
  selection: Selection;
  /** The node that is picked in the bone tree or the viewport. */
  selectedNode: number | null;
  /** While a mask is being edited, how much of each node it lets through, for the viewport's tint. */
  tint: ArrayLike<number> | null;
  cameraRequest: CameraRequest | null;
  /** The clip that is being dragged out of the library. */
  draggedClip: { file: string; clip: string } | null;
}

export const INITIAL_VIEW: ViewState = {
  character: 0,
  selection: { kind: 'none' },
  selectedNode: null,
  tint: null,
  cameraRequest: null,
  draggedClip: null,
};
