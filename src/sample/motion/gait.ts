import { SIDES, type Side } from '../../rig/roles';
import { curve, cycle, hermite, ramp, type ScalarCurve } from '../curve';
import { type Arm, type FingerCurls, poseArm, RELAXED } from './arms';
import { type FootPose, planted, poseLeg } from './legs';
import { type Posture, type ProceduralMotion, poseTrunk, restPosture, signOf } from './posture';

/**
 * One cycle of two steps, in metres and degrees. Every gait starts with the left foot in the
 * middle of its stance, so two gaits at the same phase are in step.
 */
interface GaitCycle {
  name: string;
  seconds: number;
  stride: number;
  /** The share of the cycle that each foot is on the floor. Below 0.5, there is a flight phase. */
  stance: number;
  /** Where the ankle stands in the middle of its stance: out from the hips, and ahead of them. */
  footprint: { out: number; ahead: number };
  /** The foot's pitch through its stance, and on through its swing. Each runs from 0 to 1. */
  stancePitch: ScalarCurve;
  swingPitch: ScalarCurve;
  /** Extra height of the ankle through its swing. */
  lift: ScalarCurve;
  /** How much of the body's speed a foot has lost when it lands: at 1 it lands at rest. */
  braking: number;
  /** `bob` is the rise at mid-stance: a walk vaults over its leg, and a run sinks into it. */
  hips: { height: number; bob: number; sway: number; turn: number; drop: number };
  lean: number;
  chestTurn: number;
  /** The arm's angles. `forward(lag)` is a wave that is 1 when the arm is fully forward. */
  arm: (forward: (lag: number) => number) => Partial<Arm>;
  grip: FingerCurls;
}

const SPLAY = 5;

export const walk = travel({
  name: 'Walk',
  seconds: 1,
  stride: 1.11,
  stance: 0.6,
  footprint: { out: 0.058, ahead: -0.057 },
  stancePitch: curve([0, -18], [0.18, 0], [0.52, 0], [0.8, 10], [1, 50]),
  swingPitch: curve([0, 50], [0.15, 60], [0.55, 7], [0.9, -17], [1, -18]),
  lift: curve([0, 0], [0.28, 0.057], [0.6, 0.02], [0.87, 0.015], [1, 0]),
  braking: 0.78,
  hips: { height: 0.878, bob: 0.012, sway: 0.016, turn: 6, drop: 3 },
  lean: 2.5,
  chestTurn: 5,
  arm: (forward) => ({
    swing: -2 + 19 * forward(0),
    elbow: 22 + 12 * forward(0.07),
    wag: 5 * forward(0.16),
  }),
  grip: RELAXED,
});

export const run = travel({
  name: 'Run',
  seconds: 22 / 30,
  stride: 2.2,
  stance: 14 / 44, // The foot lands and leaves on a key.
  footprint: { out: 0.045, ahead: -0.12 },
  stancePitch: curve([0, -9], [0.18, 0], [0.42, 0], [0.75, 17], [1, 54]),
  swingPitch: curve([0, 54], [0.25, 92], [0.55, 48], [0.85, -4], [1, -9]),
  lift: curve([0, 0], [0.34, 0.22], [0.6, 0.165], [0.85, 0.048], [1, 0]),
  braking: 0.46,
  hips: { height: 0.853, bob: -0.021, sway: 0.008, turn: 7, drop: 3.5 },
  lean: 10,
  chestTurn: 11,
  arm: (forward) => ({
    raise: 17 - 3 * forward(0),
    swing: -12 + 36 * forward(0),
    twist: -9 - 7 * forward(0),
    elbow: 92 + 15 * forward(0.05),
    wag: 5 * forward(0.14),
  }),
  grip: [0.7, 0.6, 0.68, 0.74, 0.78],
});

function travel(gait: GaitCycle): ProceduralMotion {
  const { name, seconds } = gait;
  return { name, seconds, keysPerSecond: 60, postureAt: (time) => stepping(gait, time / seconds) };
}

function stepping(gait: GaitCycle, phase: number): Posture {
  const { hips, lean } = gait;
  const posture = restPosture();
  const onLeft = cycle(phase, 0.02);
  const rightLeads = cycle(phase, 0.25);
  const bounce = cycle(2 * phase);
  posture.hips.set(hips.sway * onLeft, hips.height + hips.bob * bounce, gait.stride * phase);
  poseTrunk(
    posture,
    [0.7 * lean, hips.turn * rightLeads, hips.drop * cycle(phase, -0.08)],
    [lean + 0.8 * cycle(2 * phase, 0.2), -gait.chestTurn * rightLeads, -1.2 * onLeft],
    [0.2 * lean + 0.7 * cycle(2 * phase, 0.35), -rightLeads, 0.5 * onLeft],
  );
  for (const side of SIDES) {
    const delay = side === 'left' ? 0 : 0.5;
    const footPose = footPoseAt(gait, side, phase - delay);
    footPose.ankle.z += gait.stride * delay;
    poseLeg(posture, side, footPose);
    const arm = gait.arm((lag) => cycle(phase - delay, 0.25 + lag));
    poseArm(posture, side, arm, gait.grip);
  }
  return posture;
}

/** The pose of a foot that is in mid-stance at every integer phase. */
function footPoseAt(gait: GaitCycle, side: Side, phase: number): FootPose {
  const { stance, stride, footprint } = gait;
  const step = Math.floor(phase + stance / 2);
  const sinceStrike = phase + stance / 2 - step;
  const standing = (print: number, progress: number): FootPose => {
    const z = print * stride + footprint.ahead;
    return planted(side, signOf(side) * footprint.out, z, gait.stancePitch(progress), SPLAY);
  };
  if (sinceStrike <= stance) return standing(step, sinceStrike / stance);

  const t = (sinceStrike - stance) / (1 - stance);
  const off = standing(step, 1);
  const strike = standing(step + 1, 0);
  // The ankle is already moving as the foot rolls off its toes, and the swing keeps that speed.
  const push = off.ankle.clone().sub(standing(step, 0.99).ankle);
  push.multiplyScalar((100 * (1 - stance)) / stance);
  const carry = (1 - gait.braking) * stride * (1 - stance);
  const ankle = off.ankle.clone().lerp(strike.ankle, t);
  ankle.y = hermite(off.ankle.y, push.y * 0.5, strike.ankle.y, 0, t) + gait.lift(t);
  ankle.z = hermite(off.ankle.z, push.z, strike.ankle.z, carry, t);
  return {
    ankle,
    pitch: gait.swingPitch(t),
    splay: SPLAY,
    toeBend: off.toeBend * ramp(t, 0.35, 0),
  };
}
