import { text } from '../../../base/text';
import { moveLayer } from '../../../project/edits/layers';
import type { Id } from '../../../project/schema';
import type { Sheet } from './area';
import { dragEdit, type Press } from './drag';

export function startReorder(sheet: Sheet, press: Press, id: Id): void {
  const pressedRow = sheet.row(press);
  dragEdit(sheet, press, {
    label: text`Reorder layers`,
    scrolls: 'layers',
    cursor: 'grabbing',
    edit: (project, pointer) => moveLayer(project, id, pressedRow - sheet.row(pointer)),
  });
}
