import { Vector3 } from 'three';
import {
  facingAlong,
  LEAST_TRAVEL,
  LEAST_TURN,
  MOST_SWING,
  meanOf,
  STRIDE_SECONDS,
  swingOf,
} from '../../blend/facing';
import { averaged, lineThroughEnds, SWAY_SIDEWAYS, TRAVEL_RATE } from '../../blend/sway';
import { clamp, DEGREE, wrapAngle } from '../../rig/math';
import type { BodyTrace } from './trace';
import { twistOf, yawOf } from './yaw';

const UP = new Vector3(0, 1, 0);
const STRIDE_STEPS = Math.round(STRIDE_SECONDS * TRAVEL_RATE);
/** The heading stays about this near to the hips' in a turn, however sharp. */
const MOST_LAG = 15 * DEGREE;
/** Ends further apart than this have turned, however much the hips swing. */
const MOST_SLACK = 25 * DEGREE;
/** Hips that go this far and are back this soon have struck a blow, and not turned. */
const FLOURISH = { radians: 120 * DEGREE, steps: 2 * STRIDE_STEPS };
/** Hips that are this near to the way they go, on average, face that way. */
const MOST_CRAB = 10 * DEGREE;
/** Headings this close are the same, but for the noise of a blend. */
const NOISE = 3 * DEGREE;

/**
 * The way that a body faces at each time of its trace, in radians that do not wrap: constant if it
 * does not turn, at an even rate if it is a gait on an arc, and otherwise the hips' heading with
 * their swing smoothed out. A turn is as far from the hips at its end as at its start, so that it
 * can be played again and again.
 */
export function findHeading(trace: BodyTrace, loops: boolean): Float64Array {
  const hips = yawOf(trace.turns[0]);
  const headings = hips.map((yaw, i) => yaw - trace.slants[i]);
  const steady = steadyFacing(trace, headings, meanOf(hips));
  if (steady !== undefined) return headings.fill(steady);
  const isGait = (loops || trace.isClosed) && travels(trace);
  const even = isGait && evenTurn(headings);
  return even ? alongTravel(trace, even) : smoothed(headings);
}

/** Whether a body ends a step or more from where it began. */
export function travels({ x, z, size }: BodyTrace): boolean {
  const last = x.length - 1;
  return Math.hypot(x[last] - x[0], z[last] - z[0]) > LEAST_TRAVEL * size;
}

/** The one way that a body faces, if it never turns. */
function steadyFacing(trace: BodyTrace, headings: Float64Array, hips: number): number | undefined {
  const { x, z, size, isClosed } = trace;
  const last = headings.length - 1;
  const mean = meanOf(headings);
  const isWithin = (radians: number): boolean =>
    headings.every((heading) => Math.abs(heading - mean) <= radians);
  // Where the limbs end as they began, the hips do too, so any difference is a turn.
  const slack = Math.max(LEAST_TURN, isClosed ? 0 : 1.5 * swingOf(headings));
  const turn = Math.abs(headings[last] - headings[0]);
  const atEnds = (headings[0] + headings[last]) / 2;
  if (turn > Math.min(slack, MOST_SLACK)) return undefined;
  if (!isWithin(MOST_SWING)) return isFlourish(headings, atEnds) ? atEnds : undefined;
  if (!travels(trace)) return atEnds;

  const direction = Math.atan2(x[last] - x[0], z[last] - z[0]);
  const sideways = (i: number): number =>
    (x[i] - x[0]) * Math.cos(direction) - (z[i] - z[0]) * Math.sin(direction);
  if (x.some((_, i) => Math.abs(sideways(i)) > SWAY_SIDEWAYS * size)) return undefined;
  const facing = facingAlong(direction, hips + trunkTwist(trace));
  if (!isWithin(NOISE)) return facing;
  // The clips know their facing, and a blend of two may go at any angle to it. Over part of a
  // stride the direction of travel has sway in it, so it only picks one of eight ways.
  const eighth = Math.PI / 4;
  const off = facing - mean;
  const eighths = eighth * Math.round(off / eighth);
  return Math.abs(off - eighths) <= NOISE ? mean + eighths : mean;
}

function isFlourish(headings: Float64Array, facing: number): boolean {
  const away = headings.map((heading) => Math.abs(heading - facing));
  return (
    away.every((radians) => radians <= FLOURISH.radians) &&
    away.filter((radians) => radians > MOST_SLACK).length <= FLOURISH.steps
  );
}

/** The mean twist from the hips to the whole trunk. A strafe turns the hips and not the head. */
function trunkTwist({ turns }: BodyTrace): number {
  const [hips] = turns;
  return meanOf(
    turns.map((part) => meanOf(part.map((turn, i) => wrapAngle(twistOf(turn) - twistOf(hips[i]))))),
  );
}

/** The even turn that the hips swing about, if every stride keeps to it. */
function evenTurn(headings: Float64Array): Float64Array | undefined {
  const line = lineThroughEnds(headings);
  const swing = headings.map((heading, i) => heading - line[i]).subarray(1);
  const mean = meanOf(swing);
  const strays = (value: number, i: number): boolean =>
    Math.abs(value - mean) > MOST_SWING ||
    (i + STRIDE_STEPS <= swing.length &&
      Math.abs(meanOf(swing.subarray(i, i + STRIDE_STEPS)) - mean) > NOISE);
  return swing.some(strays) ? undefined : line.map((heading) => heading + mean);
}

/**
 * An even turn that faces along its arc, or square to it, where the hips all but do. Otherwise an
 * engine's capsule would crab, and leave the circle that it set out on.
 */
function alongTravel({ x, z, spot }: BodyTrace, headings: Float64Array): Float64Array {
  const last = headings.length - 1;
  // The hips rest ahead of the root or behind it, so the root has an arc of its own.
  const rootAt = (i: number): Vector3 =>
    new Vector3(x[i], 0, z[i]).sub(spot.clone().applyAxisAngle(UP, headings[i]));
  // An arc's chord points the way that its middle goes.
  const chord = rootAt(last).sub(rootAt(0));
  const direction = Math.atan2(chord.x, chord.z);
  const middle = (headings[0] + headings[last]) / 2;
  const off = wrapAngle(facingAlong(direction, middle) - middle);
  return Math.abs(off) <= MOST_CRAB ? headings.map((heading) => heading + off) : headings;
}

/** Averages over a stride, and then over less and less wherever the hips are left behind. */
function smoothed(headings: Float64Array): Float64Array {
  let reach = Math.min(STRIDE_STEPS >> 1, headings.length - 1);
  const smooth = averaged(averaged(headings, reach), reach >> 2);
  for (reach >>= 1; reach > 0; reach >>= 1) {
    const lag = headings.map((heading, i) => heading - smooth[i]);
    const excess = averaged(
      lag.map((radians) => radians - clamp(radians, -MOST_LAG, MOST_LAG)),
      reach,
    );
    for (const i of smooth.keys()) smooth[i] += excess[i];
  }
  return smooth;
}
