import { Quaternion, Vector3 } from 'three';
import { USUAL_LEG_METRES } from '../../../bind/humanoid/body';
import { stanceOf } from '../../../bind/humanoid/stance';
import type { Performance } from '../../../bind/modifiers/modifier';
import { hasBody } from '../../../bind/shape/shape';
import { standardShape } from '../../../bind/shape/standard';
import type { BodyPart } from '../../../rig/body-shape';
import { clamp } from '../../../rig/math';
import { chainsTo, type Rig } from '../../../rig/rig';
import { SIDES, type Side } from '../../../rig/roles';
import { type World, worldPosition, worldRotation } from '../../../rig/world';
import { forEachWorld } from '../../../solve/clip-frames';
import { oppositePart, type Part, partOfRole, TRUNK } from '../parts';
import { RATE, runsOf } from '../recording';
import { hullDistance } from './hull-distance';

/** Finds what touches in a motion, on the body that it was made for. Lengths are for a grown person. */

/** Parts this close touch. */
const TOUCH = 0.012;
/** Captured hands seldom quite meet, and a standard body's are only a guess. */
const HANDS_TOUCH = { fitted: 0.03, standard: 0.075 };
/** A foot whose ankle has risen more than this is on its toes, and a shorter foot need not reach. */
const HEEL_LIFT = 0.03;
/** Hands this close are together, and should keep their order from left to right. */
const TOGETHER = 0.1;
/** A hand that brushes past the body does not rest on it. These are per second, and seconds. */
const RESTING_SPEED = 0.3;
const RESTING_SECONDS = 0.25;
/** Nothing within a hand's reach of its wrist is missed. */
const HAND_REACH = 0.3;

export interface Touch {
  part: Part;
  other: Part | 'floor';
}

/** A performance in one frame. */
export interface TouchFrame {
  touches: Touch[];
  hands?: HandsTogether;
}

interface HandsTogether {
  gap: number;
  /** Their `wristOffset`. */
  wrists: Vector3;
  /** Whether each stays on its own side for as long as they are together, unlike folded arms. */
  keepSides: boolean;
}

export const HANDS: Touch = { part: 'leftHand', other: 'rightHand' };
const ON_BODY = SIDES.flatMap((side) =>
  [...TRUNK, 'leftThigh' as const, 'rightThigh' as const].map((other) => ({
    part: `${side}Hand` as const,
    other,
  })),
);
const ON_FLOOR = [
  ...TRUNK,
  ...SIDES.flatMap((side): Part[] => [
    `${side}Forearm`,
    `${side}Hand`,
    `${side}Shin`,
    `${side}Foot`,
  ]),
].map((part): Touch => ({ part, other: 'floor' }));

/** `RATE` frames a second, from the clip's start. None if the performer is not a whole humanoid. */
export function findTouches({ rig, clip }: Performance): TouchFrame[] {
  if (!hasBody(rig)) return [];
  const performer = new Performer(rig);
  const count = Math.round(clip.durationSeconds * RATE) + 1;
  const times = Float64Array.from({ length: count }, (_, i) => i / RATE);
  const frames = Array.from(times, (): TouchFrame => ({ touches: [] }));
  const lasting = new Map([...ON_BODY, ...ON_FLOOR].map((touch) => [touch, new Uint8Array(count)]));
  const mark = (touch: Touch, frame: number): void => lasting.get(touch)?.set([1], frame);
  const offsets = ON_BODY.map(() => new Vector3());
  const { size } = performer;
  const handsTouch = rig.shape && !rig.shape.isStandard ? HANDS_TOUCH.fitted : HANDS_TOUCH.standard;

  forEachWorld(rig, clip.tracks, performer.nodes, times, (world, frame) => {
    const hands = { left: performer.hand(world, 'left'), right: performer.hand(world, 'right') };
    const gap = Math.max(0, gapBetween(hands.left, hands.right)) / size;
    if (gap < TOGETHER)
      frames[frame].hands = {
        gap,
        wrists: wristOffset(rig, world).divideScalar(size),
        keepSides: true,
      };
    for (const [i, touch] of ON_BODY.entries()) {
      const side = touch.part === 'leftHand' ? 'left' : 'right';
      const offset = performer.wristFrom(world, side, touch.other);
      const speed = frame > 0 ? offset.distanceTo(offsets[i]) * RATE : 0;
      offsets[i] = offset;
      if (speed < RESTING_SPEED * size && performer.touches(world, hands[side], touch.other))
        mark(touch, frame);
    }
    for (const touch of ON_FLOOR) if (performer.isDown(world, touch.part)) mark(touch, frame);
  });

  markHands(frames, handsTouch);
  const least = Math.min(count, RESTING_SECONDS * RATE);
  for (const [touch, marks] of lasting) {
    for (const [first, last] of runsOf(count, (i) => marks[i] === 1)) {
      if (last - first + 1 < least) continue;
      for (let i = first; i <= last; i++) frames[i].touches.push(touch);
    }
  }
  return frames;
}

/** Hands that go past each other are not making for a touch, so they count only if they make one. */
function markHands(frames: readonly TouchFrame[], widestGap: number): void {
  for (const [first, last] of runsOf(frames.length, (i) => frames[i].hands !== undefined)) {
    const run = frames.slice(first, last + 1);
    const keepSides = run.every(({ hands }) => hands && hands.wrists.x > 0);
    for (const { hands, touches } of run) {
      if (!hands) continue;
      hands.keepSides = keepSides;
      if (hands.gap < (keepSides ? widestGap : TOUCH)) touches.push(HANDS);
    }
  }
}

/** The same frames with left and right swapped. */
export function mirrorTouches(frames: readonly TouchFrame[]): TouchFrame[] {
  const all = [...ON_BODY, ...ON_FLOOR];
  const opposites = new Map(
    all.map((touch) => {
      const other = touch.other === 'floor' ? 'floor' : oppositePart(touch.other);
      return [
        touch,
        all.find((each) => each.part === oppositePart(touch.part) && each.other === other),
      ];
    }),
  );
  return frames.map(({ touches, hands }) => ({
    touches: touches.map((touch) => opposites.get(touch) ?? touch),
    hands: hands && { ...hands, wrists: hands.wrists.clone().multiply({ x: 1, y: -1, z: -1 }) },
  }));
}

export function frameAt(
  frames: readonly TouchFrame[],
  clipSeconds: number,
): TouchFrame | undefined {
  return frames[clamp(Math.round(clipSeconds * RATE), 0, frames.length - 1)];
}

/** Takes X to the line of the shoulders, from right to left, and Y up the trunk. */
export function shoulderAxes({ roles }: Rig, world: World): Quaternion {
  const [left, right, hips] = [roles.leftUpperArm, roles.rightUpperArm, roles.hips].map((node) =>
    worldPosition(world, node ?? 0),
  );
  const across = left.clone().sub(right).normalize();
  const level = new Quaternion().setFromUnitVectors(new Vector3(1, 0, 0), across);
  const up = left.lerp(right, 0.5).sub(hips).applyQuaternion(level.clone().invert());
  return level.multiply(
    new Quaternion().setFromAxisAngle(new Vector3(1, 0, 0), Math.atan2(up.z, up.y)),
  );
}

/** The left wrist from the right, in `shoulderAxes`. Its x is negative if they are crossed. */
export function wristOffset(rig: Rig, world: World): Vector3 {
  return worldPosition(world, rig.roles.leftHand ?? 0)
    .sub(worldPosition(world, rig.roles.rightHand ?? 0))
    .applyQuaternion(shoulderAxes(rig, world).invert());
}

interface Ball {
  centre: Vector3;
  radius: number;
}

function gapBetween(a: readonly Ball[], b: readonly Ball[]): number {
  let gap = Infinity;
  for (const x of a) {
    for (const y of b) gap = Math.min(gap, x.centre.distanceTo(y.centre) - x.radius - y.radius);
  }
  return gap;
}

/** A performer's shape, by part. */
class Performer {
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

  touches(world: World, hand: readonly Ball[], part: Part): boolean {
    const isWithin = (hull: BodyPart, { centre, radius }: Ball, metres: number): boolean =>
      hullDistance(hull, world, centre) - radius < metres * this.size;
    return this.hullsOf(part).some(
      (hull) =>
        hand.length > 0 &&
        isWithin(hull, hand[0], HAND_REACH) &&
        hand.some((ball) => isWithin(hull, ball, TOUCH)),
    );
  }

  isDown(world: World, part: Part): boolean {
    const ankle = part === 'leftFoot' || part === 'rightFoot' ? this.rig.roles[part] : undefined;
    const lift = ankle === undefined ? 0 : worldPosition(world, ankle).y - this.ankleHeight;
    if (lift > HEEL_LIFT * this.size) return false;
    return this.hullsOf(part).some(({ node, corners }) => {
      const { x, y, z } = new Vector3(0, 1, 0).applyQuaternion(worldRotation(world, node).invert());
      const above = worldPosition(world, node).y - this.floor - TOUCH * this.size;
      for (let o = 0; o < corners.length; o += 3) {
        if (above + x * corners[o] + y * corners[o + 1] + z * corners[o + 2] < 0) return true;
      }
      return false;
    });
  }

  private hullsOf(part: Part): BodyPart[] {
    return this.hulls.get(part) ?? [];
  }
}
