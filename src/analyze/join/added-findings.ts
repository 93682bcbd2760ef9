import type { Interval } from '../../rig/contacts';
import type { Finding } from '../quality/finding';

/** Where a join's window was and is, and how far it has moved the things that follow it. */
export interface JoinMoves {
  before: Interval;
  after: Interval;
  shifts: number[];
}

/** Findings are measured on frames, so the same one may be this far off after a move. */
const SLACK_SECONDS = 0.1;
/** A window strains the steps on either side of it, up to this long away. */
const STEP_SECONDS = 0.6;
/** A finding that grows to more than this many times its size is a new one. */
const GROWTH = 1.5;

/** The findings after a join that none before it accounts for, in the same place or at the window. */
export function addedFindings(
  before: readonly Finding[],
  after: readonly Finding[],
  moves: JoinMoves,
): Finding[] {
  const unmatched = new Set(before);
  const isSame = (old: Finding, now: Finding): boolean => {
    if (old.kind !== now.kind || now.metres > GROWTH * old.metres) return false;
    // A jump of the whole body hides a limb's, but a limb's does not account for the whole body's.
    if (now.wholeBody && !old.wholeBody) return false;
    if (isAtWindow(old, moves.before) && isAtWindow(now, moves.after)) return true;
    return (
      (old.side === undefined || old.side === now.side) &&
      [0, ...moves.shifts].some((shift) =>
        touch({ start: old.start + shift, end: old.end + shift }, now, SLACK_SECONDS),
      )
    );
  };
  return after.filter((now) => {
    const old = before.find((each) => unmatched.has(each) && isSame(each, now));
    return !(old && unmatched.delete(old));
  });
}

export function isAtWindow(finding: Finding, window: Interval): boolean {
  return touch(finding, window, STEP_SECONDS);
}

function touch(a: Interval, b: Interval, slackSeconds: number): boolean {
  return a.start <= b.end + slackSeconds && b.start <= a.end + slackSeconds;
}
