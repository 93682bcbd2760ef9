import { Quaternion, Vector3 } from 'three';
import { rotateVec3, type Vec3 } from '../../rig/math';
import { copyPose, createPose, type Pose } from '../../rig/pose';
import { chainsTo, isWithin, type Rig } from '../../rig/rig';
import { SIDES, type Side } from '../../rig/roles';
import {
  createWorld,
  updateWorld,
  type World,
  worldPosition,
  worldRotation,
} from '../../rig/world';
import { createDeformer, deformOrder } from '../../solve/mmd/deform';
import { stanceOf } from '../humanoid/stance';
import { findCarrier } from '../retarget/plan';

/** A foot stands on two points: its heel, measured at the ankle, and its ball, at the toe joint. */
export const HEEL = 0;
export const BALL = 1;
export type Part = typeof HEEL | typeof BALL;
export const PARTS: readonly Part[] = [HEEL, BALL];

export interface Leg {
  side: Side;
  hip: number;
  knee: number;
  ankle: number;
  /** Whether the foot hangs from the shin, and whether from the body. On some rigs it does not. */
  isJointed: boolean;
  isCarried: boolean;
  /** The axis that the knee bends about, along the thigh's own axes. */
  hinge: Vec3;
  /** From the ankle to the ball, in metres, along the ankle's own axes. */
  toBall: Vec3;
  /** How high the heel and the ball are when the foot is flat on the floor. */
  floor: [heel: number, ball: number];
}

export interface Legs {
  /** Left, then right. */
  both: [Leg, Leg];
  /** The node that carries the hips, the trunk and both legs. */
  body: number;
  /** Thigh plus shin. Every tolerance is a share of it, so that a mouse is judged like a giant. */
  metres: number;
}

/** Where the ball is taken to be on a foot with no toes: ahead in leg lengths, down in ankle heights. */
const BALL_AHEAD = 0.14;
const BALL_DOWN = 0.7;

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
    if (Math.hypot(toBall.x, toBall.z) < 0.2 * BALL_AHEAD * legMetres) {
      toBall.copy(new Vector3(0, -BALL_DOWN * Math.max(0, ankleHeight), BALL_AHEAD * legMetres));
    }
    const floor: Leg['floor'] = [ankleHeight, ankleHeight + toBall.y];
    return {
      side,
      hip,
      knee,
      ankle,
      isJointed: isWithin(rig, ankle, knee),
      isCarried: isWithin(rig, ankle, body),
      hinge: new Vector3(1, 0, 0).applyQuaternion(upright.invert()).toArray(),
      floor,
      toBall: toBall.applyQuaternion(flat.invert()).toArray(),
    };
  });
  return left && right && { both: [left, right], body, metres: legMetres };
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

/** Finds the legs of a blended pose in our space. It allocates nothing once it is made. */
export class LegReader {
  /** Up to date for the legs and all that they hang from. */
  readonly world: World;
  /** The nodes that it reads. */
  readonly chain: number[];
  private readonly finish?: (pose: Pose) => Pose;

  constructor(
    readonly rig: Rig,
    readonly legs: Legs,
  ) {
    this.world = createWorld(rig);
    this.chain = chainsTo(
      rig,
      legs.both.flatMap(({ knee, ankle }) => [knee, ankle]),
    );
    // MMD legs may hang from append bones, such as 腰キャンセル, which a blended pose has yet to apply.
    const bones = rig.mmd?.bones ?? [];
    const appended = deformOrder(bones).filter((n) => bones[n].append && this.chain.includes(n));
    if (appended.length === 0) return;
    const deformer = createDeformer(rig);
    const finished = createPose(rig);
    this.finish = (pose) => {
      copyPose(finished, pose);
      deformer.applyBoneMorphs(finished);
      for (const node of appended) deformer.applyAppend(finished, node);
      return finished;
    };
  }

  read(pose: Pose): void {
    updateWorld(this.world, this.rig, this.finish?.(pose) ?? pose, this.chain);
  }

  /** Writes where a part of a foot is, in the pose that was last read. */
  point(out: Float64Array, o: number, { ankle, toBall }: Leg, part: Part): void {
    const { matrices, rotations } = this.world;
    if (part === BALL) rotateVec3(out, o, rotations, 4 * ankle, toBall, 0);
    else out.fill(0, o, o + 3);
    for (let k = 0; k < 3; k++) out[o + k] += matrices[16 * ankle + 12 + k];
  }
}
