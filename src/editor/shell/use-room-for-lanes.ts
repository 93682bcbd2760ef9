import { type RefObject, useEffect, useRef } from 'react';
import type { PanelImperativeHandle } from 'react-resizable-panels';
import type { Character } from '../../project/schema';
import { useDocument } from '../state/editor';

/** The transport, the ruler, the quality lane and three layers. */
const PLAIN_PIXELS = 236;
const LANE_PIXELS = 25;
const MOST_MORPH_LANES = 3;

/**
 * For the timeline's panel. It grows as the lanes beneath the layers appear, so that on a small
 * screen they do not crowd the layers out. The user can still make it any size.
 */
export function useRoomForLanes(): RefObject<PanelImperativeHandle | null> {
  const panel = useRef<PanelImperativeHandle>(null);
  const lanes = useDocument(
    ({ committed: { cameras, sounds, ranges, characters } }) =>
      [cameras, sounds, ranges].filter(({ length }) => length > 0).length +
      Math.max(...characters.map(lanesOf)),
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

/** The one row for looks fits in the room that is there already. */
function lanesOf({ pins, layers }: Character): number {
  const keyed = layers
    .flatMap(({ strips }) => strips)
    .map(({ morphs = {} }) => Object.values(morphs).filter(Array.isArray).length)
    .reduce((most, count) => Math.max(most, count), 0);
  const limbs = new Set(pins.map(({ bone }) => bone)).size;
  return limbs + Math.min(keyed, MOST_MORPH_LANES);
}
