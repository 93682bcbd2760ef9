import type { Blender } from '../blend/blender';
import { Footing } from '../feet/footing';
import { legsOf, PARTS } from '../feet/legs';
import type { Rig } from '../rig';
import type { Side } from '../roles';
import { groundDistance, type Recording, runsOf } from './recording';

/** One footprint of a recording, and how far the foot strayed from it. */
export interface Slide {
  side: Side;
  /** Indices into the recording's times. */
  first: number;
  last: number;
  /** The furthest that the heel or the ball got from where it landed, while it was down. */
  metres: number;
}

/** Measures every contact that the strips of `blender` make in a recording of it. */
export function measureSlides(rig: Rig, { layers }: Blender, { times, feet }: Recording): Slide[] {
  return (legsOf(rig)?.both ?? []).flatMap((leg, foot) => {
    const footing = new Footing(rig, layers, leg, () => true);
    const down = Array.from(times, (time) => [...footing.at(time).down]);
    return runsOf(times.length, (i) => down[i].includes(true)).map(([first, last]): Slide => {
      let metres = 0;
      for (const part of PARTS) {
        for (let i = first, landed = first; i <= last; i++) {
          if (down[i][part]) metres = Math.max(metres, groundDistance(feet[foot][part], landed, i));
          else landed = i + 1;
        }
      }
      return { side: leg.side, first, last, metres };
    });
  });
}
