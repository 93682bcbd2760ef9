import { FINGERS, type Side } from '../../rig/roles';
import { eulerTurn, type Posture, turnSided } from './posture';

/** An arm's joint angles in degrees, which mean the same on either side. */
export interface Arm {
  /** Out from the side: 0 hangs straight down and 90 is the T-pose. */
  raise: number;
  /** Forwards, like a pendulum. */
  swing: number;
  /** Forwards and across the chest, about the vertical. */
  sweep: number;
  /** About the upper arm, turning the forearm outwards and up. */
  twist: number;
  elbow: number;
  /** About the forearm, turning the palm forwards. */
  palm: number;
  /** The hand bends towards its palm. */
  wrist: number;
  /** The hand bends towards its thumb. */
  wag: number;
}

/** How far each finger is curled, thumb first: 0 is flat and 1 a fist. */
export type FingerCurls = [
  thumb: number,
  index: number,
  middle: number,
  ring: number,
  little: number,
];

export const RELAXED: FingerCurls = [0.3, 0.16, 0.24, 0.3, 0.36];

const HANGING: Arm = {
  raise: 11,
  swing: 0,
  sweep: 0,
  twist: -8,
  elbow: 14,
  palm: 0,
  wrist: 4,
  wag: 0,
};

/** Poses an arm and its hand. Omitted angles default to a relaxed, hanging arm. */
export function poseArm(posture: Posture, side: Side, angles: Partial<Arm>, grip = RELAXED): void {
  const { raise, swing, sweep, twist, elbow, palm, wrist, wag } = { ...HANGING, ...angles };
  // The collarbone takes a share of the arm's movement, and the upper arm does the rest.
  const shoulder = eulerTurn(0, -0.12 * (swing + sweep), 0.14 * (raise - 65));
  // A twist is spread over two joints, since skin collapses if one takes it all.
  const upperArm = eulerTurn(-swing, -sweep, raise - 90).multiply(eulerTurn(-0.6 * twist, 0, 0));
  const lowerArm = eulerTurn(-0.4 * twist, 0, 0).multiply(eulerTurn(-palm / 2, -elbow, 0));
  turnSided(posture, side, 'Shoulder', shoulder);
  turnSided(posture, side, 'UpperArm', shoulder.clone().invert().multiply(upperArm));
  turnSided(posture, side, 'LowerArm', lowerArm);
  turnSided(posture, side, 'Hand', eulerTurn(-palm / 2, 0, 0).multiply(eulerTurn(0, -wag, -wrist)));
  poseFingers(posture, side, grip);
}

function poseFingers(posture: Posture, side: Side, [thumb, ...curls]: FingerCurls): void {
  const [[root, middle, tip], ...fingers] = FINGERS;
  turnSided(posture, side, root, eulerTurn(42 * thumb, 16 * thumb, 0));
  turnSided(posture, side, middle, eulerTurn(0, 32 * thumb, -12 * thumb));
  turnSided(posture, side, tip, eulerTurn(0, 42 * thumb, -16 * thumb));
  for (const [i, joints] of fingers.entries()) {
    const curl = curls[i];
    // Fingers lie fanned out, and draw together as they curl.
    const gather = [7, 0, -6, -15][i] * Math.min(1, 3 * curl);
    turnSided(
      posture,
      side,
      joints[0],
      eulerTurn(0, 0, -78 * curl).multiply(eulerTurn(0, gather, 0)),
    );
    turnSided(posture, side, joints[1], eulerTurn(0, 0, -98 * curl));
    turnSided(posture, side, joints[2], eulerTurn(0, 0, -62 * curl));
  }
}
