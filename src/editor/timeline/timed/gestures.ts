import { LIMITS } from '../../../base/limits';
import { text } from '../../../base/text';
import { tidy } from '../../../project/edits/patch';
import {
  moveTimed,
  TIMED_LANES,
  type TimedItem,
  type TimedRef,
  trimTimed,
  updateTimed,
} from '../../../project/edits/timed';
import type { Edge } from '../../../project/edits/trim';
import { clamp } from '../../../rig/math';
import type { Pointer } from '../../fields/drag';
import { EMPTY_GROUP } from '../../state/edges';
import type { TrackArea } from '../gestures/area';
import { dragEdit, type Press, trackShift } from '../gestures/drag';
import { createGroupSnap } from '../gestures/snap';

/** An item that has been pressed, and where it is drawn to end. */
export interface TimedPress {
  area: TrackArea;
  press: Press;
  ref: TimedRef;
  item: TimedItem;
  end: number;
}

/** How far `times` have moved. They snap to the character's other timed items too. */
function follow({ area, press, ref, item }: TimedPress, times: number[]): (at: Pointer) => number {
  const character = area.editor.document.getState().committed.characters[ref.character];
  const edges = TIMED_LANES.flatMap((lane): TimedItem[] => character[lane])
    .filter((other) => other !== item)
    .flatMap(({ start, end = start }) => [start, end]);
  return trackShift(area, press, times, createGroupSnap(area.editor, EMPTY_GROUP, edges));
}

export function startTimedMove(held: TimedPress): void {
  const { start, end = start } = held.item;
  const shiftAt = follow(held, [start, end]);
  dragEdit(held.area, held.press, {
    label: text`Move strip`,
    cursor: 'grabbing',
    edit: (project, pointer) => moveTimed(project, held.ref, shiftAt(pointer)),
  });
}

export function startTimedTrim(held: TimedPress, edge: Edge): void {
  const from = edge === 'start' ? held.item.start : held.end;
  const shiftAt = follow(held, [from]);
  dragEdit(held.area, held.press, {
    label: text`Trim strip`,
    edit: (project, pointer) => trimTimed(project, held.ref, edge, from + shiftAt(pointer)),
  });
}

/** A fade lies outside its item, so it grows as its grip is dragged away. */
export function startTimedFade(held: TimedPress, edge: Edge): void {
  const { start, fadeIn, fadeOut } = held.item;
  const [key, from, outward] = edge === 'start' ? ['fadeIn', start, -1] : ['fadeOut', held.end, 1];
  const seconds = edge === 'start' ? Math.min(fadeIn, start) : fadeOut;
  const shiftAt = follow(held, [from + outward * seconds]);
  dragEdit(held.area, held.press, {
    label: text`Change fade`,
    edit: (project, pointer) =>
      updateTimed(project, held.ref, {
        [key]: tidy(clamp(seconds + outward * shiftAt(pointer), 0, LIMITS.seconds)),
      }),
  });
}
