import { text } from '../../base/text';
import { LIMB_ENDS, type LimbEnd, limbsOf } from '../../rig/limbs';
import { roleName } from '../locale/bone-names';
import { pinLimb } from '../state/edits/pins';
import { contextOf, selectTimed } from '../state/selection';
import type { Action } from './action';

/** Holds a limb where it is at the playhead, or selects the pin that holds it already. */
export function pinAction(bone: LimbEnd): Action {
  return {
    id: `pin.${bone}`,
    label: text`Pin: ${roleName(bone)}`,
    whyDisabled(editor) {
      const rig = editor.content.getState().cast[contextOf(editor).characterIndex]?.model.rig;
      if (rig && limbsOf(rig).some(({ role }) => role === bone)) return null;
      return text`The character has no whole limb that ends in "${bone}". Map its bones first.`;
    },
    run(editor) {
      const { committed, commit } = editor.document.getState();
      const { project, ref } = pinLimb(editor, committed, bone);
      if (commit(text`Add pin`, project)) selectTimed(editor, ref);
    },
  };
}

export const pinActions = LIMB_ENDS.map(pinAction);
