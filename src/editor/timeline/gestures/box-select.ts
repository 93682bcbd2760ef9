import { layOut } from '../../../project/spans';
import { ROW_PIXELS } from '../../state/scale';
import { contextOf, select, selectStrips } from '../../state/selection';
import { layerInRow, type Sheet } from './area';
import { dragOnSheet, type Press } from './drag';

/** A press on empty space: a click selects its layer, and a drag the strips that the box touches. */
export function pressEmptySpace(sheet: Sheet, press: Press): void {
  const { editor } = sheet;
  const { character, clipSeconds, ids, selection } = contextOf(editor);
  const layer = layerInRow(character.layers, sheet.row(press));
  const click = (): void =>
    select(editor, layer ? { kind: 'layer', id: layer.id } : { kind: 'none' });
  if (press.button !== 0) {
    click();
    return;
  }
  const kept = press.shiftKey || press.ctrlKey || press.metaKey ? ids : [];
  const rows = character.layers.map(({ strips }) => layOut(strips, clipSeconds)).reverse();
  const [time, y] = [sheet.time(press), sheet.y(press)];
  let shown: string | undefined;
  dragOnSheet(sheet, press, {
    scrolls: 'both',
    click,
    cancel: () => select(editor, selection),
    move(pointer) {
      const [start, end] = [time, sheet.time(pointer)].sort((a, b) => a - b);
      const [top, bottom] = [y, Math.max(0, sheet.y(pointer))].sort((a, b) => a - b);
      const touched = rows
        .slice(Math.floor(top / ROW_PIXELS), Math.ceil(bottom / ROW_PIXELS))
        .flat()
        .filter((span) => span.start < end && span.playEnd > start);
      editor.timeline.setState({ box: { start, end, top, bottom } });
      const now = [...new Set([...kept, ...touched.map(({ strip }) => strip.id)])];
      if (String(now) !== shown) selectStrips(editor, now);
      shown = String(now);
    },
  });
}
