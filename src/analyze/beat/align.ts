import { indexAtOrBefore } from '../../base/time';

/** Chooses a beat for each accent of a motion. All times are seconds on the timeline. */

/** An accent, by the time at which it would play, and the beat that it is moved to. */
export interface Match {
  accent: number;
  beat: number;
}

/** Between two accents, a motion is made no more than this much slower or faster. */
const MOST_STRETCH = 1.5;
/** Leaving an accent off the beat costs more than stretching two by half an octave, so each step of a gait gets one. */
const SKIP_COST = 0.3;
/** A change of stretch from one step to the next shows as a limp. */
const CHANGE_COST = 0.5;
/** No more accents than this in a row are left off the beat, and this many choices are kept for each. */
const MOST_SKIPPED = 8;
const KEPT_CHOICES = 8;
/** An accent that has to stay with its song is moved by no more than this share of a beat. */
const NUDGE = 0.3;

interface Choice extends Match {
  index: number;
  /** The log of the stretch that leads to it. */
  stretch?: number;
  cost: number;
  before?: Choice;
}

/**
 * The matches that change the motion's speed least and most evenly, with the first accent on
 * `firstBeat`. In a cycle, the last accent is the first one again, so it must have a beat too.
 */
export function alignFreely(
  accents: readonly number[],
  beats: readonly number[],
  firstBeat: number,
  isCycle: boolean,
): Match[] {
  const choices: Choice[][] = [[{ index: 0, accent: accents[0], beat: firstBeat, cost: 0 }]];
  for (let index = 1; index < accents.length; index++) {
    const reached = choices
      .slice(-1 - MOST_SKIPPED)
      .flat()
      .flatMap((before) => stepsFrom(before, index, accents[index], beats))
      .sort((a, b) => a.cost - b.cost);
    const distinct = reached.filter(
      ({ beat }, i) => reached.findIndex((c) => c.beat === beat) === i,
    );
    choices.push(distinct.slice(0, KEPT_CHOICES));
  }
  const total = ({ cost, index }: Choice): number =>
    cost + SKIP_COST * (accents.length - 1 - index);
  const ends = choices.slice(isCycle ? -1 : 0).flat();
  const matches: Match[] = [];
  let choice = ends.sort((a, b) => total(a) - total(b)).at(0);
  for (; choice; choice = choice.before) matches.push({ accent: choice.accent, beat: choice.beat });
  return matches.reverse();
}

function stepsFrom(
  before: Choice,
  index: number,
  accent: number,
  beats: readonly number[],
): Choice[] {
  const seconds = accent - before.accent;
  const below = indexAtOrBefore(beats, before.beat + seconds);
  return beats.slice(Math.max(0, below - 1), below + 3).flatMap((beat) => {
    if (!isGentle(before, { accent, beat })) return [];
    const stretch = Math.log((beat - before.beat) / seconds);
    const spanned = index - before.index;
    const change = stretch - (before.stretch ?? stretch);
    const cost = spanned * stretch ** 2 + CHANGE_COST * change ** 2 + SKIP_COST * (spanned - 1);
    return { index, accent, beat, stretch, cost: before.cost + cost, before };
  });
}

/** Moves each accent that is near a beat on to it, for a motion whose `start` and `end` must stay. */
export function alignInPlace(
  accents: readonly number[],
  beats: readonly number[],
  { start, end }: { start: number; end: number },
): Match[] {
  const matches: Match[] = [];
  for (const accent of accents) {
    const below = indexAtOrBefore(beats, accent);
    const match = { accent, beat: nearestBeat(beats, accent) };
    const isNear = Math.abs(match.beat - accent) <= NUDGE * (beats[below + 1] - beats[below]);
    const before = matches.at(-1) ?? { accent: start, beat: start };
    if (isNear && isGentle(before, match) && isGentle(match, { accent: end, beat: end })) {
      matches.push(match);
    }
  }
  return matches;
}

export function nearestBeat(beats: readonly number[], time: number): number {
  const below = Math.max(0, indexAtOrBefore(beats, time));
  return beats[below + 1] - time < time - beats[below] ? beats[below + 1] : beats[below];
}

/** Whether the motion between two matches is stretched within bounds. */
export function isGentle(from: Match, to: Match): boolean {
  const stretch = (to.beat - from.beat) / (to.accent - from.accent);
  return to.accent > from.accent && stretch <= MOST_STRETCH && stretch >= 1 / MOST_STRETCH;
}
