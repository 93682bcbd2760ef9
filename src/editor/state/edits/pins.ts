import { LIMITS } from '../../../base/limits';
import { EPSILON_SECONDS } from '../../../base/time';
import { createPin } from '../../../project/create';
import { tidy } from '../../../project/edits/patch';
import { type AddedTimed, addTimed, type TimedRef } from '../../../project/edits/timed';
import type { Project } from '../../../project/schema';
import type { LimbEnd } from '../../../rig/limbs';
import { endOf } from '../../../steps/timed';
import type { Editor } from '../editor';
import { playheadFrame } from '../playhead';
import { contextOf } from '../selection';

const NEW_PIN_SECONDS = 1;

/** The pin that holds a limb of the selected character at the playhead. The later of two wins. */
export function pinAtPlayhead(editor: Editor, bone: LimbEnd): TimedRef<'pins'> | undefined {
  const { character, characterIndex } = contextOf(editor);
  const { time } = editor.transport.getState();
  const holding = character.pins
    .filter((pin) => pin.bone === bone && pin.start < time + EPSILON_SECONDS)
    .filter((pin) => endOf(pin) > time - EPSILON_SECONDS)
    .sort((a, b) => a.start - b.start)
    .at(-1);
  return (
    holding && { character: characterIndex, lane: 'pins', index: character.pins.indexOf(holding) }
  );
}

/** The pin that holds a limb at the playhead, or else a new one that holds it where it is. */
export function pinLimb(editor: Editor, project: Project, bone: LimbEnd): AddedTimed<'pins'> {
  const ref = pinAtPlayhead(editor, bone);
  if (ref) return { project, ref };
  const { character, characterIndex } = contextOf(editor);
  const start = tidy(Math.min(playheadFrame(editor), editor.transport.getState().time));
  const pin = createPin(bone, { start });
  // It leaves room to go over to the limb's next pin.
  const later = character.pins.filter((other) => other.bone === bone && other.start > start);
  const latest = Math.min(LIMITS.seconds, ...later.map((other) => other.start - pin.fadeOut));
  const end = tidy(Math.max(start, Math.min(start + NEW_PIN_SECONDS, latest)));
  return addTimed(project, { character: characterIndex, lane: 'pins' }, { ...pin, end });
}
