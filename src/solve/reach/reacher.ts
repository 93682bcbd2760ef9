import { Quaternion, Vector3 } from 'three';
import type { BodyPart } from '../../rig/body-shape';
import { moveInWorld } from '../../rig/carry';
import { type BoneFrame, type LimbChain, limbsOf, spineOf } from '../../rig/limbs';
import { DEGREE, lerp, slerp } from '../../rig/math';
import { copyPose, createPose, type Pose } from '../../rig/pose';
import { chainsTo, type Rig } from '../../rig/rig';
import {
  createWorld,
  parentEntry,
  unscaledRotation,
  updateWorld,
  type World,
  worldMatrix,
  worldPosition,
  worldRotation,
} from '../../rig/world';
import { balance, type Pull } from './balance';
import { bendAndSwing, type LimbPoints } from './bend';
import { easeTo, turnTowards, withinRange } from './ease';
import { lengthOf, spansOf, stretchTo } from './span';
import { openSide, swivel, trunkOf, unrelatedness } from './swivel';

/** Where a hand or a foot is to be, in world space. */
export interface LimbGoal {
  limb: LimbChain;
  position: Vector3;
  /** Of its body axes. Without one, a hand turns with its forearm and a foot keeps its direction. */
  rotation?: Quaternion;
  /** From 0 to 1. */
  weight: number;
}

const COLLAR_RADIANS = 20 * DEGREE;
const SPINE_RADIANS = 40 * DEGREE;
/** In leg lengths. */
const HIPS_RANGE = 0.15;
/** A leg that the hips move less than this takes up only part of it. */
const SLIGHT_SHIFT = 0.003;

const CLOSE_METRES = 1e-5;
const MOST_PASSES = 4;

/**
 * Takes hands and feet to goals, with help from the collarbones, the spine and the hips.
 *
 * It changes a blended pose, but measures the finished one. Call `read` first: each method then
 * leaves `world` up to date.
 */
export class Reacher {
  /** Of the finished pose, for the limbs and `watched`. */
  readonly world: World;
  private readonly finished: Pose;
  private readonly chain: number[];
  private readonly spine: number[];
  private readonly trunk: BodyPart[];
  /** The limbs whose ends do not hang from them, and where each end is in its middle joint's space. */
  private readonly loose: { limb: LimbChain; seat: Vector3 }[];

  /** `finish` does to a blended pose what the model does by itself. */
  constructor(
    private readonly rig: Rig,
    private readonly finish: (pose: Pose) => void,
    watched: readonly number[] = [],
  ) {
    this.world = createWorld(rig);
    this.finished = createPose(rig);
    this.spine = spineOf(rig);
    this.trunk = trunkOf(rig);
    this.loose = limbsOf(rig).flatMap((limb) =>
      limb.isLoose ? { limb, seat: new Vector3() } : [],
    );
    const joints = limbsOf(rig).flatMap((limb) => [...jointsOf(limb), limb.trunk.node]);
    this.chain = chainsTo(rig, [
      ...joints,
      ...this.spine,
      ...this.trunk.map(({ node }) => node),
      ...watched,
    ]);
  }

  read(pose: Pose): void {
    this.measure(pose);
    for (const { limb, seat } of this.loose) {
      const toMiddle = worldMatrix(this.world, limb.middle).invert();
      worldPosition(this.world, limb.end, seat).applyMatrix4(toMiddle);
    }
  }

  /** Bends and turns the spine for the hands that need it. */
  lean(pose: Pose, hands: readonly LimbGoal[]): void {
    const pivots = this.spine.map((node) => worldPosition(this.world, node));
    if (hands.length === 0 || pivots.length === 0) return;
    const centre = pivots.reduce((sum, pivot) => sum.add(pivot), new Vector3());
    centre.divideScalar(pivots.length);
    const shareOf = (amount: Vector3): Quaternion =>
      new Quaternion().setFromAxisAngle(
        amount.clone().normalize(),
        amount.length() / pivots.length,
      );
    const pulls = hands.map((hand) =>
      this.pullOf(hand, (from, span) => {
        const turn = turnTowards(centre, from, hand.position, span, SPINE_RADIANS);
        return from.clone().sub(centre).applyQuaternion(turn).add(centre).distanceTo(hand.position);
      }),
    );
    const amount = balance(
      {
        metres: lengthOf(this.pointsOf(hands[0].limb)),
        carry(point, by) {
          const share = shareOf(by);
          return pivots.reduce(
            (at, pivot) => at.sub(pivot).applyQuaternion(share).add(pivot),
            point.clone(),
          );
        },
        gradient: (point, direction) => point.clone().sub(centre).cross(direction),
      },
      pulls,
    );
    if (amount.lengthSq() === 0) return;
    // Two hands together may ask for more than either would.
    amount.setLength(easeTo(amount.length(), SPINE_RADIANS, 1.25 * SPINE_RADIANS));
    for (const node of this.spine) this.turn(pose, node, shareOf(amount));
    this.update(pose);
  }

  /** Moves `body`, which carries the hips, for the feet that need it. Any other foot stays put. */
  shiftHips(pose: Pose, body: number, feet: readonly LimbGoal[]): void {
    if (feet.length === 0) return;
    const metres = lengthOf(this.pointsOf(feet[0].limb));
    const pulls = feet.map((foot) =>
      this.pullOf(foot, (from, span) => {
        const distance = from.distanceTo(foot.position);
        return distance - withinRange(distance - span, HIPS_RANGE * metres);
      }),
    );
    const standing = limbsOf(this.rig).flatMap((limb): LimbGoal[] => {
      const held = feet.reduce((sum, foot) => sum + (foot.limb === limb ? foot.weight : 0), 0);
      if (limb.isArm || held >= 1) return [];
      return [{ limb, position: worldPosition(this.world, limb.end), weight: 1 - held }];
    });
    for (const { limb, position: goal, weight } of standing) {
      const from = worldPosition(this.world, limb.start);
      pulls.push({
        from,
        goal,
        weight,
        span: Math.max(from.distanceTo(goal), spansOf(this.pointsOf(limb), goal).easy),
      });
    }
    const amount = balance(
      {
        metres,
        carry: (point, by) => point.clone().addScaledVector(by, metres),
        gradient: (_, direction) => direction.clone().multiplyScalar(metres),
      },
      pulls,
    );
    const shift = easeTo(amount.length(), HIPS_RANGE, 1.25 * HIPS_RANGE);
    if (shift === 0) return;
    this.move(pose, body, amount.setLength(shift * metres));
    this.update(pose);
    const share = Math.min(1, shift / SLIGHT_SHIFT);
    for (const foot of standing) this.reach(pose, [{ ...foot, weight: share * foot.weight }]);
  }

  /**
   * Takes one limb to its goals, whose weights add up to 1 at most. They are mixed as rotations, so
   * a fade swings the limb along an arc, and does not drag its end through the body.
   */
  reach(pose: Pose, goals: readonly LimbGoal[]): void {
    const { rotations } = pose;
    const joints = jointsOf(goals[0].limb);
    const free = joints.map((node) => rotations.slice(4 * node, 4 * node + 4));
    const mixed = free.map((rotation) => rotation.slice());
    let total = Math.max(0, 1 - goals.reduce((sum, { weight }) => sum + weight, 0));
    for (const [index, goal] of goals.entries()) {
      this.solve(pose, goal);
      total += goal.weight;
      const next = index < goals.length - 1 ? free : mixed;
      for (const [i, node] of joints.entries()) {
        slerp(mixed[i], 0, mixed[i], 0, rotations, 4 * node, goal.weight / total);
        rotations.set(next[i], 4 * node);
      }
      this.update(pose);
    }
  }

  private solve(pose: Pose, { limb, position, rotation }: LimbGoal): void {
    const { world } = this;
    const facing = rotation
      ? rotation.clone().multiply(limb.axes.clone().invert())
      : !limb.isArm && worldRotation(world, limb.end);
    const points = this.pointsOf(limb);
    if (limb.collar !== undefined) {
      const span = spansOf(points, position).helped;
      const pivot = worldPosition(world, limb.collar);
      const shrug = turnTowards(pivot, points.start, position, span, COLLAR_RADIANS);
      this.turn(pose, limb.collar, shrug);
      this.update(pose);
    }
    const start = worldPosition(world, limb.start);
    const way = position.clone().sub(start);
    const reached = way.setLength(stretchTo(way.length(), points, position)).add(start);
    const open = limb.isArm ? openSide(points) : points.forward;
    const rehinge = limb.isArm ? unrelatedness(points, position) : 0;
    // One pass is exact, unless turning a joint also moves an append bone or a constraint.
    let last = Infinity;
    for (let pass = 0; pass < MOST_PASSES; pass++) {
      const { bend, swing } = bendAndSwing(
        this.pointsOf(limb),
        reached,
        open,
        pass === 0 ? rehinge : 0,
      );
      this.turn(pose, limb.middle, bend);
      this.turn(pose, limb.start, swing);
      this.update(pose);
      const miss = worldPosition(world, limb.end).distanceTo(reached);
      if (Math.min(miss, last - miss) < CLOSE_METRES) break;
      last = miss;
    }
    if (limb.isArm) {
      this.turn(pose, limb.start, swivel(this.trunk, world, this.pointsOf(limb), points));
      this.update(pose);
    }
    if (facing) this.turn(pose, limb.end, facing.multiply(worldRotation(world, limb.end).invert()));
  }

  /** `nearest` says how near to the goal the support could bring `from`, when asked for `span`. */
  private pullOf(
    { limb, position: goal, weight }: LimbGoal,
    nearest: (from: Vector3, span: number) => number,
  ): Pull {
    const points = this.pointsOf(limb);
    const { start: from } = points;
    const distance = from.distanceTo(goal);
    const { easy, helped } = spansOf(points, goal);
    const span = helped < distance ? lerp(distance, nearest(from, helped), weight) : easy;
    return { from, goal, span, weight };
  }

  private pointsOf({ role, isArm, start, middle, end, hinged, trunk }: LimbChain): LimbPoints {
    const { world } = this;
    const side = role.startsWith('left') ? 1 : -1;
    const along = ({ node, axes }: BoneFrame, x: number, y: number, z: number): Vector3 =>
      new Vector3(x, y, z).applyQuaternion(worldRotation(world, node).multiply(axes));
    return {
      start: worldPosition(world, start),
      middle: worldPosition(world, middle),
      end: worldPosition(world, end),
      hinge: isArm ? along(hinged, 0, -side, 0) : along(hinged, 1, 0, 0),
      forward: along(trunk, 0, 0, 1),
      outward: along(trunk, side, 0, 0),
      down: along(trunk, 0, -1, 0),
    };
  }

  /** Follows a change of `pose`, and takes loose ends along with their limbs. */
  private update(pose: Pose): void {
    this.measure(pose);
    for (const { limb, seat } of this.loose) {
      const place = seat.clone().applyMatrix4(worldMatrix(this.world, limb.middle));
      this.move(pose, limb.end, place.sub(worldPosition(this.world, limb.end)));
    }
    if (this.loose.length > 0) this.measure(pose);
  }

  private measure(pose: Pose): void {
    copyPose(this.finished, pose);
    this.finish(this.finished);
    updateWorld(this.world, this.rig, this.finished, this.chain);
  }

  private move({ positions }: Pose, node: number, { x, y, z }: Vector3): void {
    moveInWorld(
      positions,
      3 * node,
      this.world.matrices,
      16 * parentEntry(this.rig, node),
      x,
      y,
      z,
    );
  }

  /** Turns a node in world space. It goes by the node's own axes, as a follower's parent misleads. */
  private turn({ rotations }: Pose, node: number, by: Quaternion): void {
    const own = unscaledRotation(this.rig, this.world, node);
    new Quaternion()
      .fromArray(rotations, 4 * node)
      .multiply(own.clone().invert().multiply(by).multiply(own))
      .normalize()
      .toArray(rotations, 4 * node);
  }
}

/** The nodes that `reach` turns. */
export function jointsOf({ collar, start, middle, end }: LimbChain): number[] {
  return [...(collar === undefined ? [] : [collar]), start, middle, end];
}
