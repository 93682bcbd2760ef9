import { Matrix4, Vector3 } from 'three';
import { text } from '../../../base/text';
import { toMillimetres } from '../../../project/edits/patch';
import { offStage, rounded, setPlace } from '../../../project/edits/place';
import { DEGREE } from '../../../rig/math';
import { composePlaces, invertPlace, type Place, UNPLACED } from '../../../rig/place';
import { focusOf } from '../../../stage/follow';
import type { ModelInstance } from '../../../stage/instance';
import type { Editor } from '../../state/editor';
import { type PlacedStrip, whyNotPlaced } from '../../state/placed-strip';
import { contextOf } from '../../state/selection';
import type { Handle } from './Gizmo';

/** Moves or turns a strip with what is linked to it. The gizmo is at the character's feet. */
export function stripHandle(
  editor: Editor,
  tool: 'move' | 'turn',
  instance: ModelInstance,
  placed: PlacedStrip,
): Handle | undefined {
  if (whyNotPlaced(placed, tool, editor.transport.getState().time)) return undefined;
  const { strip, goesOn } = placed;
  const { character } = contextOf(editor);
  const { id, place = UNPLACED } = strip;
  const pivot = focusOf(instance, new Vector3()).setY(character.position[1] + place.position[1]);
  const frame = new Matrix4().setPosition(pivot);
  const after = (onStage: Place): Place =>
    rounded(composePlaces(offStage(character, onStage), place));
  if (tool === 'move') {
    return {
      kind: 'move',
      frame,
      label: text`Place strip`,
      edit: (project, { offset }) =>
        setPlace(project, id, after({ position: toMillimetres(offset), heading: 0 })),
    };
  }
  const about: Place = { position: toMillimetres(pivot), heading: 0 };
  return {
    kind: 'spin',
    frame,
    label: text`Turn strip`,
    edit(project, { turn }) {
      const heading = Math.round((20 * Math.atan2(turn.y, turn.w)) / DEGREE) / 10;
      const turned = after(composePlaces({ ...about, heading }, invertPlace(about)));
      // One that goes on from another turns about its own start.
      return setPlace(project, id, goesOn ? { ...place, heading: turned.heading } : turned);
    },
  };
}
