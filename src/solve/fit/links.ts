import { Vector3 } from 'three';
import { DEGREE } from '../../rig/math';
import type { Body, Limb } from './body';
import { type Frame, positionOf, rotate } from './frame';
import type { FreeLink } from './linkage';

/** Turns of `bone` about directions of the T-pose, which `carrier` takes along as it moves. */
export function ballJoint(
  body: Body,
  bone: number,
  carrier: number,
  directions: Vector3[],
  lever: number,
  mostDegrees: number,
): FreeLink[] {
  const range = [-mostDegrees * DEGREE, mostDegrees * DEGREE] as const;
  return directions.map((direction) => {
    const axis = body.axisOf(carrier, direction);
    return {
      kind: 'turn',
      role: body.bones[bone].role,
      pivot: bone,
      axis: (out, frame) => rotate(out.copy(axis), frame, carrier),
      lever,
      range: () => range,
    };
  });
}

/** An elbow or a knee is not straightened or folded past these, unless it was already. */
const STRAIGHTEST = 6 * DEGREE;
const TIGHTEST = 150 * DEGREE;
/** How much a limb's own hinge counts against the plane of its bones, which a straight one lacks. */
const HINGE_WEIGHT = 0.3;

const [upper, lower, across, hinge] = [new Vector3(), new Vector3(), new Vector3(), new Vector3()];

/** Writes the axis that a limb is bent about, and returns the angle, which is 0 when straight. */
export function bendOf(limb: Limb, frame: Frame, axis = hinge): number {
  positionOf(upper, frame, limb.lower);
  positionOf(lower, frame, limb.end).sub(upper).normalize();
  upper.sub(positionOf(across, frame, limb.upper)).normalize();
  rotate(axis.copy(limb.hinge.axis), frame, limb.hinge.bone);
  const forwards = across.crossVectors(upper, lower).dot(axis);
  axis
    .multiplyScalar(HINGE_WEIGHT - 2 * Math.min(0, forwards))
    .add(across)
    .normalize();
  return Math.atan2(across.dot(axis), upper.dot(lower));
}

export function hingeJoint(body: Body, limb: Limb, lever: number): FreeLink {
  return {
    kind: 'turn',
    role: body.bones[limb.lower].role,
    pivot: limb.lower,
    axis(out, frame) {
      bendOf(limb, frame, out);
      return out;
    },
    lever,
    range(frame) {
      const bend = bendOf(limb, frame);
      return [Math.min(0, STRAIGHTEST - bend), Math.max(0, TIGHTEST - bend)];
    },
  };
}
