import { text } from '../../../base/text';
import { slip } from '../../../project/edits/trim';
import type { Span } from '../../../project/spans';
import { inStep } from '../../state/edits/retime';
import { contextOf } from '../../state/selection';
import type { Sheet } from './area';
import { dragEdit, type Press } from './drag';
import { createSnap } from './snap';

/** Slides the clip under a strip that stays where it is. */
export function startSlip(sheet: Sheet, press: Press, { strip }: Span): void {
  const { clipSeconds } = contextOf(sheet.editor);
  const snap = createSnap(sheet.editor, []);
  const edit = inStep(sheet.editor, slip);
  const pressedAt = sheet.time(press);
  dragEdit(sheet, press, {
    label: text`Slip strip`,
    scrolls: 'time',
    cursor: 'ew-resize',
    edit(project, pointer) {
      const moved = sheet.time(pointer) - pressedAt;
      return edit(project, strip.id, moved + snap([moved], pointer).shift, clipSeconds);
    },
  });
}
