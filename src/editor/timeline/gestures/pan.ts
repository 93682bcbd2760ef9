import { changeScale } from '../../actions/timeline';
import { followDrag } from '../../fields/drag';
import { scrolled, zoomed } from '../../state/scale';
import type { TrackArea } from './area';
import type { Press } from './drag';

const LINE_PIXELS = 16;
/** A mouse's notch is about 100 pixels and a pinch a few, so the rate is for pinches, and capped. */
const ZOOM_PER_PIXEL = 0.01;
const MOST_ZOOM_PIXELS = 25;

/** The wheel scrolls the layers, and time if sideways or with Shift. Ctrl, ⌘ or a pinch zooms. */
export function handleWheel(area: TrackArea, event: WheelEvent): void {
  const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE_PIXELS;
  const [across, down] = [event.deltaX * unit, event.deltaY * unit];
  const scroller = area.scroller();
  const layersFit = !scroller || scroller.scrollHeight <= scroller.clientHeight;
  const sideways = Math.abs(across) > Math.abs(down);
  if (event.ctrlKey || event.metaKey) {
    const pixels = Math.sign(down) * Math.min(Math.abs(down), MOST_ZOOM_PIXELS);
    const factor = Math.exp(-pixels * ZOOM_PER_PIXEL);
    changeScale(area.editor, (scale) => zoomed(scale, factor, Math.max(0, area.x(event))));
  } else if (sideways || event.shiftKey || layersFit) {
    changeScale(area.editor, (scale) => scrolled(scale, sideways ? across : down));
  } else return;
  event.preventDefault();
}

/** Drags the view about, as the middle button does. */
export function startPan(area: TrackArea, press: Press): void {
  const { scale } = area.editor.timeline.getState();
  const top = area.scroller()?.scrollTop ?? 0;
  followDrag(press, {
    cursor: 'grabbing',
    move({ clientX, clientY }) {
      changeScale(area.editor, () => scrolled(scale, press.clientX - clientX));
      area.scroller()?.scrollTo({ top: top + press.clientY - clientY });
    },
  });
}
