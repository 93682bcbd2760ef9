import { InputError, type Warning, warning } from '../../base/problem';
import { type Text, text } from '../../base/text';
import type { Cue, Layer } from '../schema';

/** Refuses two cues of one layer that share an event. `list` is their path in the project. */
export function checkCueNumbers(cues: readonly Cue[], list: string): void {
  const taken = new Set<number>();
  for (const [index, { event }] of cues.entries()) {
    const place = `${list}[${index}]`;
    if (taken.has(event)) {
      throw new InputError('bad-value', text`${place}: another cue already has event ${event}.`);
    }
    taken.add(event);
  }
}

/** Warns, once each, of a layer's event numbers that have no cue. */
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
