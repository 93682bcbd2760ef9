import type { Vec3 } from './math';
import type { Side } from './roles';

/** A foot stands on two points: its heel, measured at the ankle, and its ball, at the toe joint. */
export const HEEL = 0;
export const BALL = 1;
export type FootPart = typeof HEEL | typeof BALL;
export const FOOT_PARTS: readonly FootPart[] = [HEEL, BALL];

export interface Leg {
  side: Side;
  hip: number;
  knee: number;
  ankle: number;
  /** The node that bends the toes, which on an MMD model may have no role. */
  toes?: number;
  /** Whether the foot hangs from the shin, and whether from the body. On some rigs it does not. */
  isJointed: boolean;
  isCarried: boolean;
  /** The axis that the knee bends about, along the thigh's own axes. */
  hinge: Vec3;
  /** From the ankle to the ball, in metres, along the ankle's own axes. */
  toBall: Vec3;
  /** The way that is up when the foot is flat on the floor, along the ankle's own axes. */
  up: Vec3;
  /** How high the heel and the ball are when the foot is flat on the floor. */
  floor: [heel: number, ball: number];
  /**
   * Where the roles alone would put the ball, if it is elsewhere: at the front of a sole that has no
   * toes, or at MMD's 足先EX. This one times the steps, so that a stride does not depend on a shoe.
   */
  bare?: Pick<Leg, 'toBall' | 'floor'>;
}

export interface Legs {
  /** Left, then right. */
  both: [Leg, Leg];
  /** The node that carries the hips, the trunk and both legs. */
  body: number;
  /** Thigh plus shin. Every tolerance is a share of it, so that a mouse is judged like a giant. */
  metres: number;
}
