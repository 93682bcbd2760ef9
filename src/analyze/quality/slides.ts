import { feetOf } from '../../bind/feet/contacts';
import type { Blender } from '../../blend/blender';
import type { Rig } from '../../rig/rig';
import type { Side } from '../../rig/roles';
import { Footing } from '../../steps/plant/footing';
import { groundDistance, type Recording, runsOf } from './recording';

/** One footprint of a recording, and how far the foot slid from it. */
export interface Slide {
  side: Side;
  /** Indices into the recording's times. */
  first: number;
  last: number;
  /** The furthest that it got from where it landed. */
  metres: number;
}

/** Measures every contact that the strips of `blender` make in a recording of it. */
export function measureSlides(rig: Rig, { layers }: Blender, { times, feet }: Recording): Slide[] {
  const pair = feetOf(rig);
  if (!pair) return [];
  return pair.legs.both.flatMap((leg, foot) => {
    const footing = new Footing(pair, layers, leg);
    const down = Array.from(times, (time) => footing.at(time).down.includes(true));
    return runsOf(times.length, (i) => down[i]).map(([first, last]): Slide => {
      let [x, z, metres] = [0, 0, 0];
      for (let i = first + 1; i <= last; i++) {
        // A foot that rolls or twists keeps one part still, so only the stiller part's move counts.
        const [heel, ball] = feet[foot];
        const path = groundDistance(heel, i - 1, i) < groundDistance(ball, i - 1, i) ? heel : ball;
        x += path[3 * i] - path[3 * i - 3];
        z += path[3 * i + 2] - path[3 * i - 1];
        metres = Math.max(metres, Math.hypot(x, z));
      }
      return { side: leg.side, first, last, metres };
    });
  });
}
