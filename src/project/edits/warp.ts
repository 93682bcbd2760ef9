import { elapsedAfter, playedAfter, type WarpKey } from '../../blend/warp';
import { clamp } from '../../rig/math';
import type { Project } from '../schema';
import { type Span, spanAlone } from '../spans';
import { type ClipSeconds, clipSecondsOn, findStrips } from './find';
import { withLinked } from './links';
import { isSame, tidy } from './patch';
import { sourceRange } from './source-time';
import { type StripSettings, updateStrips } from './strips';
import { pinsOf } from './warp-keys';

/** Edits of a strip's time pins, which are the keys of its warp between the two ends. */

/** A drag makes no stretch between two pins faster than this, or slower than its inverse. */
const MOST_SPEED = 10;

/** Pins the frame that a span shows at a time on the timeline. The ends of a pass are pinned already. */
export function addTimePin(
  project: Project,
  span: Span,
  time: number,
  lengths: ClipSeconds,
): Project {
  const elapsed = (time - span.start) % span.cycleSeconds;
  const keys = keysOf(span);
  const played = playedAfter(span, elapsed);
  const next = keys.findIndex(([at]) => at > elapsed);
  const isNew = (key: WarpKey): boolean => !isSame(key[0], elapsed) && !isSame(key[1], played);
  if (next < 1 || !keys.every(isNew)) return project;
  return setWarp(project, span, keys.toSpliced(next, 0, [elapsed, played]), lengths);
}

/** Moves a pin by some seconds. The others stay, unless it `carries` those after it and the end. */
export function moveTimePin(
  project: Project,
  span: Span,
  { index, seconds, carries }: { index: number; seconds: number; carries: boolean },
  lengths: ClipSeconds,
): Project {
  const keys = keysOf(span);
  const [before, own, after] = keys.slice(index, index + 3);
  const [gone, left] = [own[1] - before[1], after[1] - own[1]];
  const [least, most] = [
    Math.max(before[0] + gone / MOST_SPEED, carries ? 0 : after[0] - left * MOST_SPEED),
    Math.min(before[0] + gone * MOST_SPEED, carries ? Infinity : after[0] - left / MOST_SPEED),
  ];
  const shift = clamp(seconds, Math.min(0, least - own[0]), Math.max(0, most - own[0]));
  if (isSame(shift, 0)) return project;
  const moved = keys.map(([time, ...rest], i): WarpKey => {
    const moves = carries ? i > index : i === index + 1;
    return [moves ? time + shift : time, ...rest];
  });
  return setWarp(project, span, moved, lengths);
}

export function removeTimePin(
  project: Project,
  span: Span,
  index: number,
  lengths: ClipSeconds,
): Project {
  return setWarp(project, span, keysOf(span).toSpliced(index + 1, 1), lengths);
}

/** Plays the same part of the clip in the same time, at one speed. */
export function removeWarp(project: Project, span: Span, lengths: ClipSeconds): Project {
  return span.warp ? setWarp(project, span, endsOf(span), lengths) : project;
}

/**
 * Gives a span's pass these keys, and any other `settings`. So it does for the linked strips that
 * play alongside it, unless a sound is linked too: lips keep to their song while a dance is retimed.
 */
export function setWarp(
  project: Project,
  span: Span,
  keys: readonly WarpKey[],
  lengths: ClipSeconds,
  settings: StripSettings = {},
): Project {
  const { id, loop } = span.strip;
  const { ids, media } = withLinked(project, { ids: [id] });
  const others = media.some(({ lane }) => lane === 'sounds')
    ? []
    : ids.filter((each) => each !== id);
  let next = updateStrips(project, [id], { ...timingOf(span, keys), ...settings });
  for (const { character, strip } of findStrips(project, others)) {
    const other = spanAlone(strip, clipSecondsOn(character, lengths)(strip));
    const isAlongside =
      isSame(other.start, span.start) && isSame(other.cycleSeconds, span.cycleSeconds);
    if (!isAlongside || strip.loop !== loop) continue;
    const alike = keys.map(
      ([time, played]): WarpKey => [time, playedAfter(other, elapsedAfter(span, played))],
    );
    next = updateStrips(next, [strip.id], { ...timingOf(other, alike), ...settings });
  }
  return next;
}

/** With no pin between its ends, a warp is only a trim and a speed. */
function timingOf(span: Span, keys: readonly WarpKey[]): StripSettings {
  if (keys.length > 2) return { warp: pinsOf(span, keys), in: undefined, out: undefined, speed: 1 };
  const speed = tidy((span.out - span.in) / (keys[1][0] - keys[0][0]));
  return {
    ...sourceRange({ ...span, warp: undefined }, span.in, span.out),
    speed,
    warp: undefined,
  };
}

function endsOf(span: Span): WarpKey[] {
  return [
    [0, 0],
    [span.cycleSeconds, span.out - span.in],
  ];
}

/** An end keeps a speed that it states, as a split gives it, to run on smoothly into the next piece. */
function keysOf(span: Span): WarpKey[] {
  const { warp, strip } = span;
  if (!warp || !strip.warp) return endsOf(span);
  const last = warp.times.length - 1;
  const isStated = (i: number): boolean =>
    (i === 0 || i === last) &&
    strip.warp?.at((i === 0) === strip.reverse ? -1 : 0)?.[2] !== undefined;
  return warp.times.map((time, i) =>
    isStated(i) ? [time, warp.played[i], warp.speeds[i]] : [time, warp.played[i]],
  );
}
