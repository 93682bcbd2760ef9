import type { TimedLane } from '../../project/edits/timed';
import type { Id } from '../../project/schema';
import type { Vec3 } from '../../rig/math';
import type { Pose } from '../../rig/pose';
import type { Rig } from '../../rig/rig';
import type { UndoStep } from './document';
import type { LiveCast } from './live-cast';

export type Selection =
  | { kind: 'none' }
  /** The character that `ViewState.character` names, or one of its props. */
  | { kind: 'character' }
  | { kind: 'prop'; index: number }
  /** The background and the light, or a piece of scenery. */
  | { kind: 'stage' }
  | { kind: 'scenery'; index: number }
  /** That character's face. `id` is the strip to edit, where several show at the playhead. */
  | { kind: 'face'; id?: Id }
  /** A timed item of that character, such as a pin. */
  | { kind: 'timed'; lane: TimedLane; index: number }
  /** One of the project's named ranges. */
  | { kind: 'range'; index: number }
  /** A sound, a camera or a marker, by its place in the project's list of them. */
  | { kind: 'media'; lane: 'sounds' | 'cameras' | 'markers'; index: number }
  | { kind: 'layer'; id: Id }
  | { kind: 'strips'; ids: Id[] }
  | { kind: 'cue'; id: Id }
  | { kind: 'event'; id: Id }
  /** A blend window, named by the strip that it blends into. */
  | { kind: 'window'; id: Id }
  /** A file of the library or one of its clips. `clips` is a set that includes that one. */
  | { kind: 'file'; path: string; clip?: string; clips?: readonly ClipName[] };

/** One frame of a library clip, shown on a character in place of its own pose. */
export interface ClipPreview extends ClipName {
  character: number;
  /** The rig that `pose` belongs to. */
  rig: Rig;
  pose(out: Pose): void;
}

/** A move for the viewport's camera. Each new object is carried out once. */
export interface CameraRequest {
  /** A vector is a direction to look from, in the selected character's space. */
  view: 'frame' | 'face' | 'cast' | 'front' | 'side' | 'top' | Vec3;
}

/** What the viewport's handles do: nothing, move or turn the selection, fix a pose, pin a limb, or draw a path. */
export type Tool = 'select' | 'move' | 'turn' | 'pose' | 'pin' | 'path';

/** Transient state, which is neither saved nor undoable. Ids in it may be stale after an undo. */
export interface ViewState {
  /** The index of the character whose layers the timeline shows. */
  character: number;
  selection: Selection;
  /** The node that is picked in the bone tree or the viewport. */
  selectedNode: number | null;
  /** While a mask is being edited, how much of each node it lets through, for the viewport's tint. */
  tint: ArrayLike<number> | null;
  cameraRequest: CameraRequest | null;
  /** Set in live mode. */
  live: LiveCast | null;
  /** Set while events are being recorded. */
  recording: LiveRecording | null;
  tool: Tool;
  /** The clip that is being dragged out of the library. */
  draggedClip: ClipName | null;
  /** Replaced on every frame of a preview, so hooks select only its `file` and `clip`. */
  clipPreview: ClipPreview | null;
  /** The library clip whose name is being typed. */
  renamingClip: ClipName | null;
  /** The tab that the inspector shows of a layer and what is on it. */
  layerTab: 'settings' | 'mask';
  /** The page that the inspector shows of a selected file. */
  filePage: 'report' | 'bones' | 'face';
}

export const INITIAL_VIEW: ViewState = {
  character: 0,
  selection: { kind: 'none' },
  selectedNode: null,
  tint: null,
  cameraRequest: null,
  live: null,
  recording: null,
  tool: 'select',
  draggedClip: null,
  clipPreview: null,
  renamingClip: null,
  layerTab: 'settings',
  filePage: 'report',
};

export interface ClipName {
  file: string;
  clip: string;
}

/** A recording. Its events go into the document as they come, so that they are saved at once. */
export interface LiveRecording {
  /** The one undo step that they all share, once there is an event. */
  step?: UndoStep;
  /** Its first event that has not been undone. */
  firstEvent?: Id;
}
