import { type FootMarks, footMarks } from '../../../project/edits/contacts';
import type { Span } from '../../../project/spans';
import { SIDES } from '../../../rig/roles';
import { useContent } from '../../state/editor';
import { contactsOfStrip } from '../../state/edits/contacts';
import { usePlayedPasses } from '../../state/passes';
import type { TimeScale } from '../../state/scale';
import { useCharacterIndex } from '../../state/selection';
import { showsMarks } from './place-marks';

/** A strip's marks, left foot first. None if it has no feet to mark, or is too small to show them. */
export function useFootMarks(span: Span, scale: TimeScale): FootMarks[] {
  const index = useCharacterIndex();
  const passes = usePlayedPasses(span);
  const isShown = showsMarks(span, scale);
  const found = useContent(({ cast }) =>
    isShown ? contactsOfStrip(cast[index], span.strip) : undefined,
  );
  return found ? SIDES.map((side) => footMarks(span, passes, side, found)) : [];
}
