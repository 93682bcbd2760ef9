import { Vector3 } from 'three';
import { clamp } from '../../rig/math';
import { type Body, FORWARD, LEFT, UP } from './body';
import { type Frame, positionOf, rotate, toWorld } from './frame';
import { nearness, type Original } from './original';
import { type Demand, FIRM, type Stretch } from './spacetime';

/** Brings the hands together as the performer's are: for a clap, or on one grip. */

/** Palms are together at the first distance, and at the second they have no bearing on each other. */
const TOGETHER = [0.2, 0.36] as const;
/** Where a clap cannot be followed throughout, its open frames count for this share of its closed. */
const MEETING = [0.05, 0.11] as const;
const OPEN_SHARE = 0.03;
/** Hands that are this much further on in one direction, across twice this time, are only passing. */
const PASSING = [0.12, 0.25] as const;
const PASSING_SECONDS = 0.13;
/** Larger hands meet further apart, but by no more than this. */
const HAND_ALLOWANCE = 0.008;
/** Wrists that are this far apart sideways in the original stay so at least. */
const UNCROSSED = 0.03;
/**
 * On a body that is partly a guess, facing palms that come this near are taken to meet. How much
 * they miss by is taken out of the frames within `MEETING_SECONDS`.
 */
const NEAR_MISS = { skeleton: [0.03, 0.06], nothing: [0.11, 0.16] } as const;
const MEETING_SECONDS = 0.4;
/** How far from facing each other two palms are, from 0 to 1, when they do and when they do not. */
const FACING = [0.15, 0.4] as const;

/** The hands on one frame of the original. */
export interface Hands {
  /** How much they are together, from 0 to 1. */
  together: number;
  /** The same, held a while on both sides and smoothed: how much they keep their tilt. */
  level: number;
  /** From the right palm to the left. */
  apart: Vector3;
}

const [left, right, apart, direction, wanted] = Array.from({ length: 5 }, () => new Vector3());

export function handsOf(original: Original): Hands[] {
  const { body, frames, known, rate } = original;
  const aparts = frames.map((frame) => palmsApart(body, frame).clone());
  if (known !== 'mesh') closeNearMisses(aparts, original, NEAR_MISS[known]);
  const reach = Math.round(PASSING_SECONDS * rate);
  const together = aparts.map((between, index) => {
    const [before, after] = [aparts[index - reach] ?? between, aparts[index + reach] ?? between];
    const stays = nearness(before.distanceTo(after) / body.size, PASSING);
    return stays * nearness(between.length() / body.size, TOGETHER);
  });
  const held = together.map((_, index) => Math.max(...around(together, index, 2 * reach)));
  return aparts.map((between, index) => {
    const near = around(held, index, 2 * reach);
    const level = near.reduce((sum, each) => sum + each, 0) / near.length;
    return { apart: between, together: together[index], level };
  });
}

function around<T>(values: readonly T[], index: number, reach: number): T[] {
  return values.slice(Math.max(0, index - reach), index + reach + 1);
}

function closeNearMisses(
  aparts: Vector3[],
  { body, frames, rate }: Original,
  near: readonly [number, number],
): void {
  const [a, b] = body.arms;
  const meetings = aparts.map((between, index) => {
    if (between.length() > (TOGETHER[1] + near[0]) * body.size) return undefined;
    const normal = rotate(b.palmNormal.clone(), frames[index], b.end);
    normal.sub(rotate(direction.copy(a.palmNormal), frames[index], a.end));
    const facing = nearness(1 - normal.length() / 2, FACING);
    const gap = between.dot(normal.normalize());
    const beside = Math.sqrt(between.lengthSq() - gap ** 2) / body.size;
    return { normal, gap, share: facing * nearness(beside, [0.08, 0.14]) };
  });
  const reach = Math.round(MEETING_SECONDS * rate);
  for (const [index, meeting] of meetings.entries()) {
    if (!meeting) continue;
    const gaps = around(meetings, index, reach).flatMap((each) => (each?.share ? each.gap : []));
    const miss = Math.min(meeting.gap, ...gaps);
    const share = meeting.share * nearness(Math.abs(miss) / body.size, near);
    aparts[index].addScaledVector(meeting.normal, -miss * share);
  }
}

export function keepHandsTogether(
  { body, frames }: Stretch,
  original: Original,
  hands: readonly Hands[],
): Demand {
  const [a, b] = body.arms;
  const larger = a.handMetres / original.body.arms[0].handMetres || original.scale;
  // A gap is kept in metres, unless the character is no size that a person is.
  const units = original.scale / clamp(original.scale, 0.5, 2);
  const sideways = original.body.axisOf(original.body.chest, LEFT);
  return (goals, posed, index) => {
    const { together, apart: there } = hands[index];
    if (together === 0) return;
    const gap = there.length();
    const [least, most] = [units * (gap - HAND_ALLOWANCE), units * (gap + HAND_ALLOWANCE)];
    wanted.copy(there).setLength(clamp(larger * gap, least, most));
    wanted.sub(palmsApart(body, frames[index]));
    wanted.setLength(together * Math.max(0, wanted.length() - original.slack));
    wanted.add(apart).sub(palmsApart(body, posed));
    const meets = Math.max(OPEN_SHARE, nearness(gap / original.body.size, MEETING));
    for (const axis of [LEFT, UP, FORWARD]) {
      goals.move(a.end, left, axis).move(b.end, right, axis, -1);
      goals.by(wanted.dot(axis), 2 * FIRM * meets * together ** 2);
    }

    const frame = original.frames[index];
    rotate(direction.copy(sideways), frame, original.body.chest);
    const beside = wristsApart(original.body, frame).dot(direction);
    if (beside <= 0) return;
    const kept = Math.min(beside, UNCROSSED * original.body.size) * Math.min(1, original.scale);
    const short = kept - wristsApart(body, posed).dot(direction);
    goals.move(a.end, left, direction).move(b.end, right, direction, -1);
    goals.atLeast(short, FIRM * together ** 2);
  };
}

/** From the right palm to the left. Sets `left` and `right` to them. */
function palmsApart({ arms: [a, b] }: Body, frame: Frame): Vector3 {
  toWorld(left.copy(a.palm), frame, a.end);
  return apart.subVectors(left, toWorld(right.copy(b.palm), frame, b.end));
}

function wristsApart({ arms: [a, b] }: Body, frame: Frame): Vector3 {
  return apart.subVectors(positionOf(left, frame, a.end), positionOf(right, frame, b.end));
}
