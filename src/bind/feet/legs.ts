import { Quaternion, Vector3 } from 'three';
import { text } from '../../base/text';
import type { Leg, Legs } from '../../rig/legs';
import { isWithin, type Rig } from '../../rig/rig';
import { SIDES } from '../../rig/roles';
import { createWorld, worldPosition, worldRotation } from '../../rig/world';
import { stanceOf } from '../humanoid/stance';
import { findCarrier } from '../retarget/plan';
import { mmdBallOf } from '../retarget/toes';

export const NO_FEET = text`The character has no feet that are known as such. Map its legs first.`;

/** Where the ball is taken to be on a foot with no toes: ahead in leg lengths, down in ankle heights. */
const BALL_AHEAD = 0.14;
const BALL_DOWN = 0.7;
/** The front edge of a sole is this deep, in leg lengths. */
const EDGE = 0.01;

const known = new WeakMap<Rig, Legs | undefined>();

/** Undefined unless the rig has two thighs, shins and feet. */
export function legsOf(rig: Rig): Legs | undefined {
  if (!known.has(rig)) known.set(rig, findLegs(rig));
  return known.get(rig);
}

function findLegs(rig: Rig): Legs | undefined {
  const body = findCarrier(rig);
  if (body === undefined || rig.roles.leftFoot === undefined) return undefined;
  const { legMetres, pelvis, rotations } = stanceOf(rig);
  const ankleHeight = pelvis[1] - legMetres;
  const world = createWorld(rig);
  const [left, right] = SIDES.map((side): Leg | undefined => {
    const hip = rig.roles[`${side}UpperLeg`];
    const knee = rig.roles[`${side}LowerLeg`];
    const ankle = rig.roles[`${side}Foot`];
    const toes = rig.roles[`${side}Toes`];
    if (hip === undefined || knee === undefined || ankle === undefined) return undefined;
    if (!isWithin(rig, knee, hip)) return undefined;
    const resting = worldRotation(world, ankle);
    const flat = new Quaternion().fromArray(rotations[`${side}Foot`] ?? resting.toArray());
    const upright = new Quaternion().fromArray(rotations[`${side}UpperLeg`] ?? [0, 0, 0, 1]);
    const flatten = flat.clone().multiply(resting.invert());
    const fromAnkle = (node: number): Vector3 =>
      worldPosition(world, node).sub(worldPosition(world, ankle)).applyQuaternion(flatten);
    const toBall =
      toes === undefined ? tipOf(rig, ankle, fromAnkle, ankleHeight, legMetres) : fromAnkle(toes);
    const hasBall = Math.hypot(toBall.x, toBall.z) >= 0.2 * BALL_AHEAD * legMetres;
    if (!hasBall) toBall.set(0, -BALL_DOWN * Math.max(0, ankleHeight), BALL_AHEAD * legMetres);
    const unflat = flat.clone().invert();
    const ballAt = (ball: Vector3): Pick<Leg, 'toBall' | 'floor'> => ({
      floor: [ankleHeight, ankleHeight + ball.y],
      toBall: ball.applyQuaternion(unflat).toArray(),
    });
    const sole = (!hasBall && rig.shape?.soles?.[side]) || [];
    const bends = mmdBallOf(rig, side) ?? toes;
    const front =
      bends !== undefined && bends !== toes
        ? fromAnkle(bends)
        : frontOf(
            sole.map(({ at }) => new Vector3(...at).applyQuaternion(flat)),
            legMetres,
          );
    return {
      side,
      hip,
      knee,
      ankle,
      toes: bends,
      isJointed: isWithin(rig, ankle, knee),
      isCarried: isWithin(rig, ankle, body),
      hinge: new Vector3(1, 0, 0).applyQuaternion(upright.invert()).toArray(),
      up: new Vector3(0, 1, 0).applyQuaternion(unflat).toArray(),
      ...(front ? { ...ballAt(front), bare: ballAt(toBall) } : ballAt(toBall)),
    };
  });
  return left && right && { both: [left, right], body, metres: legMetres };
}

/**
 * The middle of the edge that a sole stands on when its heel is well up, from the `corners` of the
 * flat foot. Undefined if there are none ahead of the ankle.
 */
function frontOf(corners: readonly Vector3[], legMetres: number): Vector3 | undefined {
  const lowest = Math.max(...corners.map(({ y, z }) => z - y));
  const edge = corners.filter(({ y, z }) => z - y >= lowest - EDGE * legMetres);
  const front = edge.reduce((sum, corner) => sum.add(corner), new Vector3());
  return front.z > 0 ? front.divideScalar(edge.length) : undefined;
}

/**
 * A foot with no toes may still end in a bone on the floor, such as the one that MMD's toe IK aims.
 * This is the way to it from the ankle, or zero if there is none.
 */
function tipOf(
  rig: Rig,
  ankle: number,
  fromAnkle: (node: number) => Vector3,
  ankleHeight: number,
  legMetres: number,
): Vector3 {
  return rig.nodes
    .flatMap(({ parent }, node) => (parent === ankle ? [fromAnkle(node)] : []))
    .filter(({ y, z }) => z > (BALL_AHEAD * legMetres) / 2 && y < -ankleHeight / 2)
    .reduce((furthest, each) => (each.z > furthest.z ? each : furthest), new Vector3());
}
