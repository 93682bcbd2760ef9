import { Vector3 } from 'three';
import { DEGREE } from '../../rig/math';
import { type Body, FORWARD, LEFT, type Limb, UP } from './body';
import { type Frame, positionOf, rotate } from './frame';
import type { FreeLink, Link } from './linkage';

/** The ways in which fitting may move a body, and what each costs. */

type Cost = Pick<FreeLink, 'lever' | 'easeSeconds'>;

/**
 * The body rises and falls freely, and bending it costs more, since that changes its posture.
 * While it stays on its feet it rises slowly and its ankles are quick, so that it does not bob.
 */
export function bodyLinks(body: Body, liesLow: boolean): Link[] {
  const { root, chest, size } = body;
  const [hips, spine] = [body.boneOf('hips') ?? root, body.boneOf('spine')];
  const neck = body.boneOf('neck') ?? body.head;
  const cost = (lever: number, easeSeconds = 0.1): Cost => ({ lever, easeSeconds });
  const rise = cost(1, liesLow ? 0.1 : 0.2);
  const trunk = [
    ...(spine ? ballJoint(body, spine, hips, [LEFT, FORWARD], cost(1.5 * size), 15) : []),
    ...ballJoint(body, neck, chest, [LEFT, FORWARD], cost(0.6 * size), 30),
  ];
  return [
    { kind: 'slide', role: 'hips', pivot: root, axis: (out) => out.copy(UP), ...rise },
    ...(liesLow ? trunk : []),
    ...body.legs.flatMap((leg): Link[] => [
      ...ballJoint(body, leg.upper, hips, [FORWARD, LEFT], cost(leg.metres), 45),
      hingeJoint(body, leg, cost(0.7 * leg.metres)),
      { kind: 'level', role: body.bones[leg.end].role, pivot: leg.end, share: () => 1 },
      ...ballJoint(body, leg.end, leg.end, [LEFT], cost(0.3 * size, 0.07), 35),
    ]),
  ];
}

/**
 * Arms are slow to settle back, so that they swing evenly past a wide hip. A hand goes with its
 * forearm, except by the share that it is held `level` on a frame.
 */
export function armLinks(body: Body, level: (index: number) => number): Link[] {
  const cost = (lever: number): Cost => ({ lever, easeSeconds: 0.16 });
  return body.arms.flatMap((arm): Link[] => {
    const { role } = body.bones[arm.end];
    const wrist: Link = { kind: 'level', role, pivot: arm.end, share: level };
    return [
      ...ballJoint(body, arm.upper, body.chest, [FORWARD, LEFT, UP], cost(arm.metres), 75),
      hingeJoint(body, arm, cost(0.8 * arm.metres)),
      ...(role.endsWith('Hand') ? [wrist] : []),
    ];
  });
}

/** Turns of `bone` about directions of the T-pose, which `carrier` takes along as it moves. */
function ballJoint(
  body: Body,
  bone: number,
  carrier: number,
  directions: Vector3[],
  cost: Cost,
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
      ...cost,
      range: () => range,
    };
  });
}

/** An elbow or a knee is not straightened or folded past these, unless it was already. */
const STRAIGHTEST = 6 * DEGREE;
const TIGHTEST = 150 * DEGREE;

function hingeJoint(body: Body, limb: Limb, cost: Cost): FreeLink {
  return {
    kind: 'turn',
    role: body.bones[limb.lower].role,
    pivot: limb.lower,
    axis(out, frame) {
      bendOf(limb, frame, out);
      return out;
    },
    ...cost,
    range(frame) {
      const bend = bendOf(limb, frame);
      return [Math.min(0, STRAIGHTEST - bend), Math.max(0, TIGHTEST - bend)];
    },
  };
}

/** How much a limb's own hinge counts against the plane of its bones, which a straight one lacks. */
const HINGE_WEIGHT = 0.3;

const [upper, lower, across, hinge] = Array.from({ length: 4 }, () => new Vector3());

/** Writes the axis that a limb is bent about, and returns the angle, which is 0 when straight. */
export function bendOf(limb: Limb, frame: Frame, axis = hinge): number {
  positionOf(upper, frame, limb.lower);
  positionOf(lower, frame, limb.end).sub(upper).normalize();
  upper.sub(positionOf(across, frame, limb.upper)).normalize();
  rotate(axis.copy(limb.hinge.axis), frame, limb.hinge.bone);
  const forwards = across.crossVectors(upper, lower).dot(axis);
  if (!limb.hinge.isStrict) {
    axis
      .multiplyScalar(HINGE_WEIGHT - 2 * Math.min(0, forwards))
      .add(across)
      .normalize();
  }
  return Math.atan2(across.dot(axis), upper.dot(lower));
}
