import { text } from '../../../base/text';
import { moveLayer } from '../../../project/edits/layers';
import type { Id } from '../../../project/schema';
import type { TrackArea } from './area';
import { dragEdit, type Press } from './drag';

export function startReorder(area: TrackArea, press: Press, id: Id): void {
  const pressedRow = area.row(press);
  dragEdit(area, press, {
    label: text`Reorder layers`,
    scrolls: 'layers',
    cursor: 'grabbing',
    edit: (project, pointer) => moveLayer(project, id, pressedRow - area.row(pointer)),
  });
}
