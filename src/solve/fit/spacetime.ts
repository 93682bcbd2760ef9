import { Vector3 } from 'three';
import { clamp } from '../../rig/math';
import { BandedSystem } from './banded';
import type { Body } from './body';
import { type Frame, positionOf } from './frame';
import { Goals } from './goals';
import { type Link, Linkage } from './linkage';

/**
 * Solves all the frames of a stretch together, as Gleicher's spacetime retargeting does (1998):
 * Gauss-Newton on the size of the change, its speed and its acceleration, and the goals missed.
 */

/** A body's frames at an even rate. A rate of 0 makes each a pose of its own. */
export interface Stretch {
  body: Body;
  frames: Frame[];
  rate: number;
}

export interface FitProblem {
  links: Link[];
  /** About how long a change takes to come and go. */
  easeSeconds: number;
  demands: Demand[];
  limit: JoltLimit;
  /** From 0 to 1, how much each frame's goals count. By default in full. */
  strengths?: readonly number[];
}

/** States goals for the `index`th frame as it is posed. A weight of 1 costs what the change does. */
export type Demand = (goals: Goals, posed: Frame, index: number, round: number) => void;

/** The weight of a limit that must hold. */
export const FIRM = 600;

const MOST_ROUNDS = 16;
/** Goals are stated afresh in these first rounds, and later only where the pose has moved. */
export const OPENING_ROUNDS = 3;
/** Metres of change that count as none, that call for fresh goals, and that one round may make. */
const SETTLED = 0.001;
const STALE = 0.004;
const LONGEST_STEP = 0.2;

/** Changes `stretch`'s frames to meet a problem's goals. Returns whether any missed one. */
export function solveStretch(stretch: Stretch, problem: FitProblem): boolean {
  const { body, frames } = stretch;
  const linkage = new Linkage(body, problem.links);
  const { free } = linkage;
  const count = free.length;
  if (count === 0) return false;
  const values = new Float64Array(count * frames.length);
  const goals = frames.map(() => new Goals(linkage, new Float64Array(count), body.size));
  const posed = frames.map((frame) => frame.slice());
  const stiffness = new Float64Array(frames.length).fill(1);
  const system = new BandedSystem(values.length, 2 * count);
  /** How far a frame's values are from those that its goals were stated at. */
  const drift = (index: number): number => {
    let most = 0;
    for (let k = 0; k < count; k++) {
      const change = values[index * count + k] - goals[index].values[k];
      most = Math.max(most, Math.abs(change) * free[k].lever);
    }
    return most / body.size;
  };

  for (let round = 0; round < MOST_ROUNDS; round++) {
    system.clear();
    let worst = 0;
    for (const [index, frame] of frames.entries()) {
      const own = goals[index];
      const strength = problem.strengths?.[index] ?? 1;
      if (strength === 0) continue;
      if (round === 0 || drift(index) > (round <= OPENING_ROUNDS ? SETTLED : STALE)) {
        own.values.set(values.subarray(index * count, (index + 1) * count));
        own.clear();
        linkage.pose(frame, index, values);
        for (const demand of problem.demands) demand(own, linkage.posed, index, round);
        demandRanges(own, linkage, frame);
      }
      worst = Math.max(worst, own.addTo(system, index * count, values, strength));
    }
    if (round === 0 && worst < SETTLED * body.size) return false;
    addEasing(system, values, linkage, problem.easeSeconds * stretch.rate, stiffness);
    const moved = takeStep(values, system.solve(), linkage, LONGEST_STEP * body.size);
    const isSettled = moved < 2 * SETTLED * body.size && round >= OPENING_ROUNDS;
    if (!isSettled && (round < MOST_ROUNDS / 2 || round % 2)) continue;
    for (const [index, frame] of frames.entries()) {
      posed[index].set(linkage.pose(frame, index, values));
    }
    const isJolted = stiffenJolts(stiffness, posed, problem.limit);
    if (isSettled && !isJolted) break;
  }
  for (const [index, frame] of frames.entries()) frame.set(linkage.pose(frame, index, values));
  return true;
}

function demandRanges(goals: Goals, { free }: Linkage, frame: Frame): void {
  for (let slot = 0; slot < free.length; slot++) {
    const { range, lever } = free[slot];
    if (!range) continue;
    const [least, most] = range(frame);
    const value = goals.values[slot];
    const sign = value - least < most - value ? 1 : -1;
    const room = sign > 0 ? value - least : most - value;
    goals.change(slot, sign * lever).atLeast(-room * lever, FIRM);
  }
}

const DIFFERENCES = [[1], [-1, 1], [1, -2, 1]];

/** Adds the cost of the change itself. Its weights are those of a critically damped spring. */
function addEasing(
  system: BandedSystem,
  values: Float64Array,
  { free }: Linkage,
  easeFrames: number,
  stiffness: Float64Array,
): void {
  const count = free.length;
  const weights = [1, 2 * easeFrames ** 2, easeFrames ** 4];
  for (const [order, taps] of DIFFERENCES.entries()) {
    for (let first = 0; first + order < stiffness.length; first++) {
      const weight = weights[order] * (order === 2 ? stiffness[first + 1] : 1);
      for (let k = 0; k < count; k++) {
        const row = first * count + k;
        const scale = weight * free[k].lever ** 2;
        let difference = 0;
        for (let i = 0; i <= order; i++) difference += taps[i] * values[row + i * count];
        for (let i = 0; i <= order; i++) {
          system.values[row + i * count] -= scale * taps[i] * difference;
          for (let j = 0; j <= i; j++) {
            system.add(row + i * count, row + j * count, scale * taps[i] * taps[j]);
          }
        }
      }
    }
  }
}

/** Returns the most metres that it moved anything. */
function takeStep(
  values: Float64Array,
  step: Float64Array,
  { free }: Linkage,
  longest: number,
): number {
  let most = 0;
  for (let i = 0; i < values.length; i++) {
    const { lever } = free[i % free.length];
    const metres = clamp(step[i] * lever, -longest, longest);
    values[i] += metres / lever;
    most = Math.max(most, Math.abs(metres));
  }
  return most;
}

/** For each bone, the sharpest change of speed that it may have, in metres a frame squared. */
export type JoltLimit = Float64Array;

const [before, here, after] = [new Vector3(), new Vector3(), new Vector3()];

/** A joint's peak acceleration may grow by this share, or by this many metres a second squared. */
const MOST_GROWTH = 0.2;
const MOST_ADDED = 1.4;

export function joltLimit({ body, frames, rate }: Stretch): JoltLimit {
  return Float64Array.from(body.bones, (_, bone) => {
    let peak = 0;
    for (let i = 1; i < frames.length - 1; i++) peak = Math.max(peak, joltAt(frames, i, bone));
    return peak + Math.max(MOST_GROWTH * peak, MOST_ADDED / rate ** 2);
  });
}

function joltAt(frames: readonly Frame[], index: number, bone: number): number {
  return positionOf(before, frames[index - 1], bone)
    .add(positionOf(after, frames[index + 1], bone))
    .addScaledVector(positionOf(here, frames[index], bone), -2)
    .length();
}

/** Makes the change smoother around each frame that passes the limit. Returns whether any did. */
function stiffenJolts(stiffness: Float64Array, posed: Frame[], limit: JoltLimit): boolean {
  const factors = new Float64Array(posed.length).fill(1);
  for (let index = 1; index < posed.length - 1; index++) {
    if (limit.every((most, bone) => joltAt(posed, index, bone) <= most)) continue;
    factors.fill(STIFFER, Math.max(0, index - 2), index + 3);
  }
  for (const [index, factor] of factors.entries()) stiffness[index] *= factor;
  return factors.includes(STIFFER);
}

const STIFFER = 6;
