import { text } from '../../../base/text';
import { moveLinked, withLinked } from '../../../project/edits/links';
import { placeMedia, trimMedia, updateMedia } from '../../../project/edits/media';
import { tidy } from '../../../project/edits/patch';
import type { Edge } from '../../../project/edits/trim';
import { endOf, isStripRef, type MediaRef, type StripLane, startOf } from '../../../project/media';
import { clamp } from '../../../rig/math';
import type { Editor } from '../../state/editor';
import { trimLinked } from '../../state/edits/retime';
import type { TrackArea } from '../gestures/area';
import { dragEdit, type Press, trackShift } from '../gestures/drag';
import { createGroupSnap } from '../gestures/snap';

function edgesOf({ document, content }: Editor, ref: MediaRef): number[] {
  const project = document.getState().committed;
  if (!isStripRef(ref)) return [startOf(project, ref)];
  const strip = project[ref.lane][ref.index];
  return [strip.start, endOf(content.getState(), ref.lane, strip)];
}

/** Drags a strip with all that is linked to it, or with Alt, alone. A marker always moves alone. */
export function startMediaMove(area: TrackArea, press: Press, ref: MediaRef): void {
  const { editor } = area;
  const alone = { ids: [], media: [ref] };
  const isAlone = press.altKey || !isStripRef(ref);
  const moving = isAlone ? alone : withLinked(editor.document.getState().committed, alone);
  const edges = edgesOf(editor, ref);
  const shiftAt = trackShift(area, press, edges, createGroupSnap(editor, moving));
  dragEdit(area, press, {
    label: isStripRef(ref) ? text`Move strip` : text`Move marker`,
    cursor: 'grabbing',
    edit: (project, pointer) =>
      isAlone
        ? placeMedia(project, ref, edges[0] + shiftAt(pointer))
        : moveLinked(project, alone, shiftAt(pointer)),
  });
}

/** Drags an end, with the linked ends that are level with it, or with Alt, alone. */
export function startMediaTrim(
  area: TrackArea,
  press: Press,
  ref: MediaRef<StripLane>,
  edge: Edge,
): void {
  const { editor } = area;
  const from = edgesOf(editor, ref)[edge === 'start' ? 0 : 1];
  const shiftAt = trackShift(
    area,
    press,
    [from],
    createGroupSnap(editor, { ids: [], media: [ref] }),
  );
  const isAlone = press.altKey;
  dragEdit(area, press, {
    label: text`Trim strip`,
    edit: (project, pointer) =>
      isAlone
        ? trimMedia(project, ref, edge, from + shiftAt(pointer), editor.content.getState())
        : trimLinked(editor, project, ref, edge, from + shiftAt(pointer)),
  });
}

export function startSoundFade(area: TrackArea, press: Press, index: number, edge: Edge): void {
  const { editor } = area;
  const ref = { lane: 'sounds', index } as const;
  const [start, end] = edgesOf(editor, ref);
  const { fadeIn, fadeOut } = editor.document.getState().committed.sounds[index];
  const from = edge === 'start' ? start + fadeIn : end - fadeOut;
  const shiftAt = trackShift(area, press, [from], createGroupSnap(editor, { ids: [], media: [] }));
  dragEdit(area, press, {
    label: text`Change fade`,
    edit(project, pointer) {
      const time = clamp(from + shiftAt(pointer), start, end);
      const fade =
        edge === 'start' ? { fadeIn: tidy(time - start) } : { fadeOut: tidy(end - time) };
      return updateMedia(project, ref, fade);
    },
  });
}
