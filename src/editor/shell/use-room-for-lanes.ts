import { type RefObject, useEffect, useRef } from 'react';
import type { PanelImperativeHandle } from 'react-resizable-panels';
import { useDocument } from '../state/editor';

/** The transport, the ruler, the quality lane and three layers. */
const PLAIN_PIXELS = 236;
const LANE_PIXELS = 25;

/**
 * For the timeline's panel. It grows as the pin, camera, sound and range lanes appear, so that on a
 * small screen they do not crowd out the layers. The user can still make it any size.
 */
export function useRoomForLanes(): RefObject<PanelImperativeHandle | null> {
  const panel = useRef<PanelImperativeHandle>(null);
  const lanes = useDocument(
    ({ committed: { cameras, sounds, ranges, characters } }) =>
      [cameras, sounds, ranges].filter(({ length }) => length > 0).length +
      Math.max(...characters.map(({ pins }) => new Set(pins.map(({ bone }) => bone)).size)),
  );
  useEffect(() => {
    if (lanes === 0) return undefined;
    // On the first render the panels have not been measured yet.
    const request = requestAnimationFrame(() => {
      const wanted = PLAIN_PIXELS + lanes * LANE_PIXELS;
      if (panel.current && panel.current.getSize().inPixels < wanted) panel.current.resize(wanted);
    });
    return () => cancelAnimationFrame(request);
  }, [lanes]);
  return panel;
}
