import { Quaternion, Vector3 } from 'three';
import type { Performance } from '../../../bind/modifiers/modifier';
import { hasBody } from '../../../bind/shape/shape';
import { clamp } from '../../../rig/math';
import type { Rig } from '../../../rig/rig';
import { SIDES } from '../../../rig/roles';
import { type World, worldPosition } from '../../../rig/world';
import { forEachWorld } from '../../../solve/clip-frames';
import { isFoot, oppositePart, type Part, TRUNK } from '../parts';
import { RATE, runsOf } from '../recording';
import { gapBetween, Performer } from './performer';

/** Finds what touches in a motion, on the body that it was made for. Lengths are for a grown person. */

/** Parts this close touch. */
const TOUCH = 0.012;
/** Captured hands seldom quite meet, and a standard body's are only a guess. */
const HANDS_TOUCH = { fitted: 0.03, standard: 0.075 };
/** Hands this close are together, and should keep their order from left to right. */
const TOGETHER = 0.1;
/** A hand that brushes past the body does not rest on it. These are per second, and seconds. */
const RESTING_SPEED = 0.3;
const RESTING_SECONDS = 0.25;

export interface Touch {
  part: Part;
  other: Part | 'floor';
}

/** A performance in one frame. */
export interface TouchFrame {
  touches: Touch[];
  hands?: HandsTogether;
  /** How far the performer's own feet, and the rest of it, are under the floor. */
  sunk?: Record<'feet' | 'body', number>;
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
      if (speed < RESTING_SPEED * size && performer.touches(world, hands[side], touch.other, TOUCH))
        mark(touch, frame);
    }
    const sunk = { feet: 0, body: 0 };
    frames[frame].sunk = sunk;
    for (const touch of ON_FLOOR) {
      const height = performer.height(world, touch.part);
      if (height < TOUCH && !performer.isOnTiptoe(world, touch.part)) mark(touch, frame);
      const which = isFoot(touch.part) ? 'feet' : 'body';
      sunk[which] = Math.max(sunk[which], -height);
    }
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
  return frames.map(({ touches, hands, sunk }) => ({
    sunk,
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
