import { checkLimit } from '../../core/limits';
import { InputError, type Warning, warning } from '../../core/problem';
import { type Text, text } from '../../core/text';
import { EPSILON_SECONDS } from '../../core/time';
import type { Layer } from '../schema';

/** Refuses cues that have no one meaning. `place` is the layer's path in the project. */
export function checkCues({ cues, events }: Layer, place: string): void {
  checkLimit('strips', cues.length + events.length);
  for (const { time } of events) checkLimit('seconds', time);
  const taken = new Set<number>();
  for (const [index, cue] of cues.entries()) {
    const own = `${place}.cues[${index}]`;
    if (taken.has(cue.event)) {
      throw new InputError('bad-value', text`${own}: another cue already has event ${cue.event}.`);
    }
    taken.add(cue.event);
    if (cue.out !== undefined && cue.out <= cue.in + EPSILON_SECONDS) {
      throw new InputError(
        'bad-value',
        text`${own}: "out" (${cue.out}) must be after "in" (${cue.in}).`,
      );
    }
  }
}

/** Says which event numbers of a layer lead nowhere, each once. */
export function strayEvents({ cues, events }: Layer): Warning[] {
  const known = new Set([0, ...cues.map(({ event }) => event)]);
  const strays: Text[] = [];
  for (const { event, next = 0 } of cues) {
    if (known.has(next)) continue;
    strays.push(text`Cue ${event} names event ${next} as its next, but no cue has that event.`);
  }
  for (const { event, time } of events) {
    if (known.has(event)) continue;
    known.add(event);
    const at = Number(time.toFixed(3));
    strays.push(text`Event ${event} at ${at} s has no cue, so it does nothing.`);
  }
  return strays.map((what) => warning('no-such-cue', what));
}
