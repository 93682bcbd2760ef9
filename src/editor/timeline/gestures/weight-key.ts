import { text } from '../../../base/text';
import { moveWeightKey, type WeightKey } from '../../../project/edits/weight-keys';
import type { Id } from '../../../project/schema';
import { ROW_PIXELS } from '../../state/scale';
import type { TrackArea } from './area';
import { dragEdit, type Press, trackShift } from './drag';
import { createEdgeSnap } from './snap';

const INSET_PIXELS = 6;
const RANGE_PIXELS = ROW_PIXELS - 1 - 2 * INSET_PIXELS;

/** What each arrow key adds to a key's frame and weight. */
export const NUDGES: Partial<Record<string, [frames: number, weight: number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 0.05],
  ArrowDown: [0, -0.05],
};

/** How far below the top of its row a weight is drawn. */
export function yOfWeight(weight: number): number {
  return INSET_PIXELS + (1 - weight) * RANGE_PIXELS;
}

/** Drags a key in time and weight. With Shift, only in the direction that it has gone further. */
export function startKeyDrag(
  area: TrackArea,
  press: Press,
  layer: Id,
  index: number,
  [time, weight]: WeightKey,
): void {
  const shiftAt = trackShift(area, press, [time], createEdgeSnap(area.editor));
  dragEdit(area, press, {
    label: text`Move weight key`,
    cursor: 'move',
    edit(project, pointer) {
      const [across, up] = [pointer.clientX - press.clientX, press.clientY - pointer.clientY];
      const sideways = Math.abs(across) > Math.abs(up);
      const seconds = pointer.shiftKey && !sideways ? 0 : shiftAt(pointer);
      const rise = pointer.shiftKey && sideways ? 0 : Math.round((up / RANGE_PIXELS) * 100) / 100;
      return moveWeightKey(project, layer, index, [time + seconds, weight + rise]);
    },
  });
}
