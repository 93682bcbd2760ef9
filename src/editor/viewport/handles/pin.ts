import { Matrix4, type Vector3 } from 'three';
import { text } from '../../../base/text';
import { findTimed, type TimedRef } from '../../../project/edits/timed';
import type { LimbEnd } from '../../../rig/limbs';
import type { Editor } from '../../state/editor';
import { pinLimb } from '../../state/edits/pins';
import { holdsRotation, placePin, stagePin } from '../../state/edits/place-pin';
import { selectTimed } from '../../state/selection';
import type { Handle } from './Gizmo';
import type { LimbDrag } from './limb-drag';

/** Moves a pin along the stage's axes, or turns it about its own. */
export function pinHandle(
  editor: Editor,
  kind: 'move' | 'turn',
  ref: TimedRef<'pins'>,
): Handle | undefined {
  const { project } = editor.document.getState();
  const pin = findTimed(project, ref);
  const staged = pin && stagePin(editor, project, ref.character, pin);
  if (!pin || !staged) return undefined;
  const { target, spot } = staged;
  if (kind === 'move') {
    return {
      kind,
      frame: new Matrix4().copyPosition(spot),
      label: text`Move pin`,
      edit: (before, { offset }) =>
        placePin(before, ref, { target, spot: moved(spot, offset) }, holdsRotation(pin)),
    };
  }
  return {
    kind,
    frame: spot,
    label: text`Turn pin`,
    edit(before, { turn }) {
      const turned = spot.clone().multiply(new Matrix4().makeRotationFromQuaternion(turn));
      return placePin(before, ref, { target, spot: turned }, true);
    },
  };
}

/** Drags the pin that holds a limb at the playhead, or else a new one. */
export function pinDrag(editor: Editor, bone: LimbEnd, from: Vector3): LimbDrag | undefined {
  const { committed } = editor.document.getState();
  const { project, ref } = pinLimb(editor, committed, bone);
  const pin = findTimed(project, ref);
  const staged = pin && stagePin(editor, project, ref.character, pin);
  if (!pin || !staged) return undefined;
  const isNew = project !== committed;
  // The limb may have fallen short of its pin, and it is the limb that has been grabbed.
  const spot = staged.spot.clone().setPosition(from);
  return {
    label: isNew ? text`Add pin` : text`Move pin`,
    edit: (offset) =>
      placePin(
        project,
        ref,
        { ...staged, spot: moved(spot, offset) },
        !isNew && holdsRotation(pin),
      ),
    done: () => selectTimed(editor, ref),
  };
}

function moved(frame: Matrix4, offset: Vector3): Matrix4 {
  return new Matrix4().makeTranslation(offset).multiply(frame);
}
