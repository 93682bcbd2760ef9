import { Vector3 } from 'three';
import { clamp } from '../../rig/math';
import { type Body, FORWARD, LEFT, UP } from './body';
import { type Frame, positionOf, rotate, toWorld } from './frame';
import { nearness, type Original } from './original';
import { type Demand, FIRM, type Stretch } from './spacetime';

/** Brings the hands together as the performer's are: for a clap, or on one grip. */

/** Palms are together at the first distance, and at the second they have no bearing on each other. */
const TOGETHER = [0.2, 0.36] as const;
/** Larger hands meet further apart, but by no more than this. */
const HAND_ALLOWANCE = 0.008;
/** Wrists that are this far apart sideways in the original stay so at least. */
const UNCROSSED = 0.03;

const [left, right, apart, direction] = Array.from({ length: 4 }, () => new Vector3());

/** How much the hands are together on each frame of the original, from 0 to 1. */
export function togetherness({ body, frames }: Original): number[] {
  return frames.map((frame) => nearness(palmsApart(body, frame).length() / body.size, TOGETHER));
}

export function keepHandsTogether(
  { body, frames }: Stretch,
  original: Original,
  together: readonly number[],
): Demand {
  const [a, b] = body.arms;
  const hands = a.handMetres / original.body.arms[0].handMetres || original.scale;
  // A gap is kept in metres, unless the character is no size that a person is.
  const units = original.scale / clamp(original.scale, 0.5, 2);
  const sideways = original.body.axisOf(original.body.chest, LEFT);
  const wanted = new Vector3();
  return (goals, posed, index) => {
    const share = together[index];
    if (share === 0) return;
    const frame = original.frames[index];
    const gap = wanted.copy(palmsApart(original.body, frame)).length();
    wanted.setLength(
      clamp(hands * gap, units * (gap - HAND_ALLOWANCE), units * (gap + HAND_ALLOWANCE)),
    );
    wanted.lerp(palmsApart(body, frames[index]), 1 - share).sub(palmsApart(body, posed));
    for (const axis of [LEFT, UP, FORWARD]) {
      goals.move(a.end, left, axis).move(b.end, right, direction.copy(axis).negate());
      goals.by(wanted.dot(axis), FIRM * share ** 2);
    }

    rotate(direction.copy(sideways), frame, original.body.chest);
    const there = wristsApart(original.body, frame).dot(direction);
    if (there <= 0) return;
    const least = Math.min(there, UNCROSSED * original.body.size) * Math.min(1, original.scale);
    const short = least - wristsApart(body, posed).dot(direction);
    goals.move(a.end, left, direction).move(b.end, right, direction.negate());
    goals.atLeast(short, FIRM * share ** 2);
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
