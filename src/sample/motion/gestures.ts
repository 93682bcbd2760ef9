import { lerp } from '../../rig/math';
import { SIDES } from '../../rig/roles';
import { cycle, ramp } from '../curve';
import { poseArm } from './arms';
import { planted, poseLeg } from './legs';
import {
  eulerTurn,
  type Posture,
  type ProceduralMotion,
  poseTrunk,
  restPosture,
  signOf,
} from './posture';

const STANDING_HEIGHT = 0.896;

/** Breathes, shifts its weight, glances about and blinks. It loops. */
export const idle = gesture('Idle', 6, (posture, time) => {
  const shift = cycle(time / 6, 0.25);
  const breath = cycle(time / 3, 0.45);
  const glance = (lead: number): number => hold(time + lead, 1.6, 3.9, 0.7);
  posture.hips.set(0.022 * shift, STANDING_HEIGHT - 0.003 * shift ** 2, 0.004);
  poseTrunk(
    posture,
    [0.5, 2 * shift, 2.5 * shift],
    [-0.5 - 1.2 * breath, 3 * glance(-0.1), -1.5 * cycle(time / 6, 0.29)],
    [1 - 0.6 * breath, 14 * glance(0), -2 * glance(0)],
  );
  for (const side of SIDES) {
    poseArm(posture, side, { raise: 11 + 0.8 * breath, elbow: 15 + 1.5 * cycle(time / 3, 0.55) });
  }
  stand(posture);
  posture.gaze = eulerTurn(0, 30 * glance(0.25) - 18 * glance(0), 0);
  posture.face.blink = blink(time, 1.5) + blink(time, 3.4) + blink(time, 5.3);
});

/** Waves the right hand with a smile. The arm stays up, so the clip loops and fades well. */
export const wave = gesture('Wave', 3, (posture, time) => {
  const beat = (lag: number): number => cycle(time / 0.6, lag);
  posture.hips.set(0.014, STANDING_HEIGHT - 0.002, 0.004);
  poseTrunk(posture, [0, 0, 2], [-1, -3, -3 + 0.5 * beat(0.1)], [-5, -8, 3 + 0.8 * beat(0.2)]);
  poseArm(posture, 'left', { raise: 14 });
  const arm = {
    raise: 76 + 3 * beat(-0.08),
    sweep: 24,
    twist: 72,
    elbow: 78 + 17 * beat(0),
    palm: 12,
    wrist: -10,
    wag: 14 * beat(0.13),
  };
  poseArm(posture, 'right', arm, [0.05, 0.02, 0.03, 0.05, 0.06]);
  stand(posture);
  posture.face.happy = 1;
  posture.face.blink = blink(time, 2.3);
});

/** Aims along a pointed finger with one eye shut. It loops. */
export const aim = gesture('Aim', 3, (posture, time) => {
  const breath = cycle(time / 3, 0.45);
  posture.hips.set(0, STANDING_HEIGHT - 0.012 + 0.001 * breath, -0.005);
  poseTrunk(posture, [1, 14, 0], [1 - 0.7 * breath, 30, 0], [3, 2, 6]);
  const sight = { raise: 96 + 0.5 * breath, sweep: 57, twist: 20, elbow: 7, palm: 66, wrist: 0 };
  poseArm(posture, 'right', sight, [0, 0, 0.95, 1, 1]);
  poseArm(
    posture,
    'left',
    { raise: 17, swing: -10, elbow: 38 + breath },
    [0.7, 0.7, 0.75, 0.8, 0.8],
  );
  poseLeg(posture, 'left', planted('left', 0.12, -0.1, 0, 32));
  poseLeg(posture, 'right', planted('right', -0.09, 0.1, 0, 0));
  posture.face.blinkLeft = 1;
});

/** Bows from the hips, pauses, and rises. The head follows a little late. */
export const bow = gesture('Bow', 3.2, (posture, time) => {
  const depth = hold(time, 0.2, 2.9, 0.95);
  const nod = hold(time, 0.32, 3.1, 0.95);
  posture.hips.set(0, STANDING_HEIGHT - 0.012 * depth, 0.004 - 0.045 * depth);
  poseTrunk(posture, [30 * depth, 0, 0], [43 * depth, 0, 0], [lerp(depth, nod, 0.5) * 52, 0, 0]);
  for (const side of SIDES) {
    poseArm(posture, side, {
      raise: lerp(11, 13, depth),
      swing: 14 * depth,
      twist: lerp(-8, -38, depth),
      elbow: lerp(14, 24, depth),
    });
  }
  stand(posture);
  posture.face.blink = hold(time, 0.6, 2.4, 0.25);
});

function gesture(
  name: string,
  seconds: number,
  setPose: (posture: Posture, time: number) => void,
): ProceduralMotion {
  const postureAt = (time: number): Posture => {
    const posture = restPosture();
    setPose(posture, time);
    return posture;
  };
  return { name, seconds, keysPerSecond: 30, postureAt };
}

function stand(posture: Posture): void {
  for (const side of SIDES)
    poseLeg(posture, side, planted(side, signOf(side) * 0.082, -0.01, 0, 8));
}

/** 1 between `from` and `to` and 0 outside, easing for `ease` seconds inside each end. */
function hold(time: number, from: number, to: number, ease: number): number {
  return ramp(time, from, from + ease) * ramp(time, to, to - ease);
}

/** Lids fall faster than they rise. They are shut at `at`. */
function blink(time: number, at: number): number {
  return ramp(time, at - 0.08, at) * ramp(time, at + 0.18, at + 0.02);
}
