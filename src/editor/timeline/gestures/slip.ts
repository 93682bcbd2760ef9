import { text } from '../../../base/text';
import { slip } from '../../../project/edits/trim';
import type { Span } from '../../../project/spans';
import { withLinks } from '../../state/edits/retime';
import { contextOf } from '../../state/selection';
import type { TrackArea } from './area';
import { dragEdit, type Press } from './drag';
import { createSnap } from './snap';

/** Slides the clip under a strip that stays where it is. */
export function startSlip(area: TrackArea, press: Press, { strip }: Span): void {
  const { clipSeconds } = contextOf(area.editor);
  const snap = createSnap(area.editor, []);
  const edit = withLinks(area.editor, slip);
  const pressedAt = area.time(press);
  dragEdit(area, press, {
    label: text`Slip strip`,
    edit(project, pointer) {
      const moved = area.time(pointer) - pressedAt;
      return edit(project, strip.id, moved + snap([moved], pointer).shift, clipSeconds);
    },
  });
}
