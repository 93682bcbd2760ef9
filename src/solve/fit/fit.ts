import { keepArmsApart, keepOutOfBody } from './clearance';
import { bareFloor, floorFrames, keepOnFloor, liesLow } from './floor';
import type { Frame } from './frame';
import { handsOf, keepHandsTogether } from './hands';
import { joltTest } from './jolts';
import type { Link } from './linkage';
import { armLinks, bodyLinks } from './links';
import type { Original } from './original';
import { type Stretch, solveStretch } from './spacetime';
import { keepTouches } from './touches';

export interface FitOptions {
  /** Without it, parts are only kept out of each other and the floor. */
  original?: Original;
  /** Whether the motion says where the body is, so that the floor bears on it. */
  hasFloor: boolean;
  /** Whether the user has set how far the arms hang from the body. */
  isSpaced?: boolean;
  /** The frames whose peak accelerations are to be kept. A blend has none: a slow one would forbid any change. */
  played?: readonly Frame[];
  /** Whether a node may be turned. By default any may. */
  turns?(node: number): boolean;
  /** From 0 to 1, how much of each frame's overlap is to be removed. By default all. */
  strengths?: Record<'body' | 'arms', readonly number[]>;
}

/** Fits frames to their body: first the floor, then the arms. Undefined if they fit already. */
export function fitStretch(stretch: Stretch, options: FitOptions): Frame[] | undefined {
  const { original, hasFloor, played, strengths, turns = () => true } = options;
  const { body } = stretch;
  const isJolted = played ? joltTest(stretch.frames, played, stretch.rate) : () => false;
  const usable = (links: Link[]): Link[] =>
    links.filter(({ kind, pivot }) => kind === 'slide' || turns(body.bones[pivot].node));
  const floor = original ? floorFrames(stretch, original) : bareFloor(stretch);
  const grounded = { ...stretch };
  if (hasFloor) {
    grounded.frames = solveStretch(stretch, {
      links: usable(bodyLinks(body, liesLow(stretch))),
      demands: [keepOnFloor(stretch, floor, 'body')],
      isJolted,
      strengths: strengths?.body,
    });
  }

  const hands = original ? handsOf(original) : [];
  const demands = [keepOutOfBody(grounded, original), keepArmsApart(grounded, original)];
  if (hasFloor) demands.push(keepOnFloor(grounded, floor, 'arms'));
  if (original) {
    demands.push(keepHandsTogether(grounded, original, hands));
    demands.push(keepTouches(grounded, original, options.isSpaced ?? false));
  }
  const fitted = solveStretch(grounded, {
    links: usable(armLinks(body, (index) => hands[index]?.level ?? 0)),
    demands,
    isJolted,
    strengths: strengths?.arms,
  });
  return fitted.some((frame, index) => frame !== stretch.frames[index]) ? fitted : undefined;
}
