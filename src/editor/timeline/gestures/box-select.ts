import { layOut } from '../../../project/spans';
import { ROW_PIXELS } from '../../state/scale';
import { contextOf, select, selectStrips } from '../../state/selection';
import { layerInRow, type TrackArea } from './area';
import { dragOnTracks, type Press } from './drag';

/** A press on empty space: a click selects its layer, and a drag the strips that the box touches. */
export function pressEmptySpace(area: TrackArea, press: Press): void {
  const { editor } = area;
  const { character, clipSeconds, ids, selection } = contextOf(editor);
  const layer = layerInRow(character.layers, area.row(press));
  const click = (): void =>
    select(editor, layer ? { kind: 'layer', id: layer.id } : { kind: 'none' });
  if (press.button !== 0) {
    click();
    return;
  }
  const kept = press.shiftKey || press.ctrlKey || press.metaKey ? ids : [];
  const rows = character.layers.map(({ strips }) => layOut(strips, clipSeconds)).reverse();
  const [time, y] = [area.time(press), area.y(press)];
  let shown: string | undefined;
  dragOnTracks(area, press, {
    scrolls: 'both',
    cursor: 'default',
    click,
    cancel: () => select(editor, selection),
    move(pointer) {
      const [start, end] = [time, area.time(pointer)].sort((a, b) => a - b);
      const [top, bottom] = [y, Math.max(0, area.y(pointer))].sort((a, b) => a - b);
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
