import { Vector3 } from 'three';
import { USUAL_LEG_METRES } from '../../../bind/humanoid/body';
import { stanceOf } from '../../../bind/humanoid/stance';
import { standardShape } from '../../../bind/shape/standard';
import type { BodyPart } from '../../../rig/body-shape';
import { chainsTo, type Rig } from '../../../rig/rig';
import type { Side } from '../../../rig/roles';
import { type World, worldPosition, worldRotation } from '../../../rig/world';
import { type Part, partOfRole } from '../parts';
import { hullDistance } from './hull-distance';

/** A foot whose ankle has risen more than this is on its toes, and a shorter foot need not reach. */
const HEEL_LIFT = 0.03;
/** Nothing within a hand's reach of its wrist is missed. */
const HAND_REACH = 0.3;

interface Ball {
  centre: Vector3;
  radius: number;
}

export function gapBetween(a: readonly Ball[], b: readonly Ball[]): number {
  let gap = Infinity;
  for (const x of a) {
    for (const y of b) gap = Math.min(gap, x.centre.distanceTo(y.centre) - x.radius - y.radius);
  }
  return gap;
}

/** The shape of the body that a motion was made for, by part. Gaps are as on a grown person. */
export class Performer {
  readonly size: number;
  readonly nodes: number[];
  private readonly hulls = new Map<Part, BodyPart[]>();
  /** A capture may have a floor of its own, far below 0. */
  private readonly floor: number;
  private readonly ankleHeight: number;

  constructor(private readonly rig: Rig) {
    const { legMetres, pelvis } = stanceOf(rig);
    this.size = legMetres / USUAL_LEG_METRES;
    this.floor = Math.min(0, pelvis[1] - legMetres);
    this.ankleHeight = pelvis[1] - legMetres;
    this.nodes = chainsTo(rig, Object.values(rig.roles));
    for (const hull of (rig.shape ?? standardShape(rig)).parts) {
      const part = partOfRole(hull.role);
      if (!hull.isSkirt && !hull.isHeadwear) this.hulls.set(part, [...this.hullsOf(part), hull]);
    }
  }

  hand(world: World, side: Side): Ball[] {
    return this.hullsOf(`${side}Hand`).flatMap(({ node, spheres }) => {
      const [origin, turn] = [worldPosition(world, node), worldRotation(world, node)];
      return Array.from({ length: spheres.length / 4 }, (_, i) => ({
        centre: new Vector3()
          .fromArray(spheres, 4 * i)
          .applyQuaternion(turn)
          .add(origin),
        radius: spheres[4 * i + 3],
      }));
    });
  }

  /** A wrist, in the frame of a part. */
  wristFrom(world: World, side: Side, part: Part): Vector3 {
    const node = this.hullsOf(part).at(0)?.node ?? 0;
    return worldPosition(world, this.rig.roles[`${side}Hand`] ?? 0)
      .sub(worldPosition(world, node))
      .applyQuaternion(worldRotation(world, node).invert());
  }

  touches(world: World, hand: readonly Ball[], part: Part, gap: number): boolean {
    const isWithin = (hull: BodyPart, { centre, radius }: Ball, metres: number): boolean =>
      hullDistance(hull, world, centre) - radius < metres * this.size;
    return this.hullsOf(part).some(
      (hull) =>
        hand.length > 0 &&
        isWithin(hull, hand[0], HAND_REACH) &&
        hand.some((ball) => isWithin(hull, ball, gap)),
    );
  }

  /** How far a part's lowest point is above the floor, as on a grown person. */
  height(world: World, part: Part): number {
    let height = Infinity;
    for (const { node, corners } of this.hullsOf(part)) {
      const { x, y, z } = new Vector3(0, 1, 0).applyQuaternion(worldRotation(world, node).invert());
      const joint = worldPosition(world, node).y;
      for (let o = 0; o < corners.length; o += 3) {
        height = Math.min(height, joint + x * corners[o] + y * corners[o + 1] + z * corners[o + 2]);
      }
    }
    return (height - this.floor) / this.size;
  }

  isOnTiptoe(world: World, part: Part): boolean {
    if (part !== 'leftFoot' && part !== 'rightFoot') return false;
    const lift = worldPosition(world, this.rig.roles[part] ?? 0).y - this.ankleHeight;
    return lift > HEEL_LIFT * this.size;
  }

  private hullsOf(part: Part): BodyPart[] {
    return this.hulls.get(part) ?? [];
  }
}
