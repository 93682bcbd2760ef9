import { type Body, FORWARD, LEFT, UP } from './body';
import { keepArmsApart, keepOutOfBody } from './clearance';
import { bareFloor, floorFrames, keepOnFloor, liesLow } from './floor';
import type { Frame } from './frame';
import { handsOf, keepHandsTogether } from './hands';
import { joltTest } from './jolts';
import type { Link } from './linkage';
import { ballJoint, hingeJoint } from './links';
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
  /** Where the frames repeat a cycle, those of one pass. */
  played?: readonly Frame[];
  /** Whether a node may be turned. By default any may. */
  turns?(node: number): boolean;
  /** From 0 to 1, how much of each frame's overlap is to be removed. By default all. */
  strengths?: Record<'body' | 'arms', readonly number[]>;
}

/** About how long a change takes to come and go. Arms that are slow to settle swing evenly. */
const BODY_SECONDS = 0.1;
const ARM_SECONDS = 0.16;

/** Fits frames to their body: first the floor, then the arms. Undefined if they fit already. */
export function fitStretch(stretch: Stretch, options: FitOptions): Frame[] | undefined {
  const { original, hasFloor, strengths, turns = () => true } = options;
  const { body } = stretch;
  const isJolted = joltTest(stretch.frames, options.played ?? stretch.frames, stretch.rate);
  const usable = (links: Link[]): Link[] =>
    links.filter(({ kind, pivot }) => kind === 'slide' || turns(body.bones[pivot].node));
  const floor = original ? floorFrames(stretch, original) : bareFloor(stretch);
  const grounded = { ...stretch };
  if (hasFloor) {
    grounded.frames = solveStretch(stretch, {
      links: usable(bodyLinks(body, liesLow(stretch))),
      easeSeconds: BODY_SECONDS,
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
    easeSeconds: ARM_SECONDS,
    demands,
    isJolted,
    strengths: strengths?.arms,
  });
  return fitted.some((frame, index) => frame !== stretch.frames[index]) ? fitted : undefined;
}

/** The body rises and falls freely. Bending it costs more, since that changes its posture. */
function bodyLinks(body: Body, bendsTrunk: boolean): Link[] {
  const { root, chest, size } = body;
  const [hips, spine] = [body.boneOf('hips') ?? root, body.boneOf('spine')];
  const neck = body.boneOf('neck') ?? body.head;
  const trunk = [
    ...(spine === undefined ? [] : ballJoint(body, spine, hips, [LEFT, FORWARD], 1.2 * size, 25)),
    ...ballJoint(body, neck, chest, [LEFT, FORWARD], 0.5 * size, 35),
  ];
  return [
    { kind: 'slide', role: 'hips', pivot: root, axis: (out) => out.copy(UP), lever: 1 },
    ...(bendsTrunk ? trunk : []),
    ...body.legs.flatMap((leg): Link[] => [
      ...ballJoint(body, leg.upper, hips, [FORWARD, LEFT], leg.metres, 45),
      hingeJoint(body, leg, 0.7 * leg.metres),
      { kind: 'level', role: body.bones[leg.end].role, pivot: leg.end, share: () => 1 },
      ...ballJoint(body, leg.end, leg.end, [LEFT], 0.3 * size, 35),
    ]),
  ];
}

/** A hand goes with its forearm, except by the share that it is held `level`. */
function armLinks(body: Body, level: (index: number) => number): Link[] {
  return body.arms.flatMap((arm): Link[] => {
    const { role } = body.bones[arm.end];
    const wrist: Link = { kind: 'level', role, pivot: arm.end, share: level };
    return [
      ...ballJoint(body, arm.upper, body.chest, [FORWARD, LEFT, UP], arm.metres, 75),
      hingeJoint(body, arm, 0.8 * arm.metres),
      ...(role.endsWith('Hand') ? [wrist] : []),
    ];
  });
}
