import { Quaternion, Vector3 } from 'three';
import { BALL, FOOT_PARTS, type FootPart, HEEL, type Leg } from '../../rig/legs';
import { toRotationVector } from '../../rig/rotation-vector';
import { Anchors, type FootPins, LEAP_FRAMES } from './anchors';
import { eased, freedom, type GridCurve, memoized, smoothCover } from './grid';
import { dropToReach, overreach, type UnplantedLeg } from './reach';

/** How planting moves one foot on one frame of the grid. */
export interface Correction {
  /** Turns the foot about its ankle, as axis times angle in world space. */
  turn: Vector3;
  /** Moves the ankle. */
  shift: Vector3;
  /** Where that leaves each part that is pinned. */
  pins: FootPins;
}

/** Corrections ease in and out over this many frames. */
const TURN_FRAMES = 14;
const SHIFT_FRAMES = 18;
const LIFT_FRAMES = 6;

/** Beyond these the foot is dragged along, in radians and in leg lengths. */
const MOST_TURN = 0.9;
const MOST_LIFT = 0.5;
const MOST_SHIFT = 0.6;

/** Works out one foot's corrections, each a pure function of the grid frame. */
export class FootPlan {
  readonly anchors: Anchors;
  readonly stands: (frame: number) => boolean;
  readonly at: (frame: number) => Correction;
  /** How far the body has to come down for the leg to reach a heel that is pinned. */
  readonly dropForHeel: GridCurve;

  /** `lowered` is how far the body comes down anyway, for the heels of both feet. */
  constructor(
    leg: Leg,
    touches: (frame: number, part: FootPart) => boolean,
    unplanted: (frame: number) => UnplantedLeg,
    lowered: GridCurve,
  ) {
    const downs = memoized((frame) => FOOT_PARTS.map((part) => isDown(touches, frame, part)));
    this.stands = (frame) => downs(frame).includes(true);
    const isFlat = (frame: number): boolean => touches(frame, HEEL) && touches(frame, BALL);
    this.anchors = new Anchors(leg, {
      staysFlat: (frame) => isFlat(frame) && isFlat(frame + LEAP_FRAMES),
      isDown: (frame, part) => downs(frame)[part],
      unplanted,
    });
    const holdAt = memoized((frame) => this.anchors.at(frame));
    const footAt = (frame: number): Vector3 =>
      unplanted(frame).points[BALL].clone().sub(unplanted(frame).points[HEEL]);

    const fixedTurn = memoized((frame) => {
      const [heel, ball] = holdAt(frame) ?? [];
      return heel && ball && turnBetween(footAt(frame), ball.clone().sub(heel));
    });
    const flatTurn = memoized((frame) => eased(fixedTurn, frame, TURN_FRAMES));
    const shiftFor = (frame: number, turn: Vector3): Vector3 | undefined => {
      const [heel, ball] = holdAt(frame) ?? [];
      const ankle =
        heel?.clone() ?? ball?.clone().sub(footAt(frame).applyQuaternion(rotationOf(turn)));
      return ankle
        ?.sub(unplanted(frame).points[HEEL])
        .clampLength(0, MOST_SHIFT * unplanted(frame).length);
    };

    this.dropForHeel = (frame) => {
      const shift = downs(frame)[HEEL] && shiftFor(frame, flatTurn(frame));
      return shift ? dropToReach(unplanted(frame), shift) : 0;
    };

    // A leg that is too short for the ball of its foot lifts the heel before the body comes lower.
    const liftNeeded = memoized((frame) => {
      const shift = !downs(frame)[HEEL] && shiftFor(frame, flatTurn(frame));
      if (!shift) return 0;
      shift.y += lowered(frame);
      return Math.min(MOST_LIFT, overreach(unplanted(frame), shift) / footAt(frame).length());
    });
    const liftAt = smoothCover(liftNeeded, LIFT_FRAMES);
    const turnAt = memoized((frame) => {
      const free = freedom((at) => downs(at)[HEEL], frame, LIFT_FRAMES);
      const lift = free > 0 ? free * liftAt(frame) : 0;
      const { hip, points } = unplanted(frame);
      const axis = points[BALL].clone().sub(hip).normalize();
      return axis
        .crossVectors(footAt(frame).normalize(), axis)
        .multiplyScalar(lift)
        .add(flatTurn(frame));
    });
    const turnedFoot = (frame: number): Vector3 =>
      footAt(frame).applyQuaternion(rotationOf(turnAt(frame)));
    const fixedShift = memoized((frame) => holdAt(frame) && shiftFor(frame, turnAt(frame)));

    this.at = memoized((frame) => {
      const shift = eased(fixedShift, frame, SHIFT_FRAMES);
      const [heel, ball] = holdAt(frame) ?? [];
      const ankle = unplanted(frame).points[HEEL].clone().add(shift);
      const pins: FootPins = [heel && ankle, ball && turnedFoot(frame).add(ankle)];
      return { turn: turnAt(frame), shift, pins };
    });
  }
}

/** Whether a part touches the floor, but for a brief lift such as at the seam of a loop. */
function isDown(
  touches: (frame: number, part: FootPart) => boolean,
  frame: number,
  part: FootPart,
): boolean {
  const stays = (at: number, which: FootPart): boolean => {
    const away = (side: number): number => {
      let frames = 0;
      while (frames < LEAP_FRAMES && !touches(at + side * frames, which)) frames++;
      return frames;
    };
    return away(-1) + away(1) <= LEAP_FRAMES;
  };
  // Weight passes from one part to the other through a frame on which both are down.
  const other = part === HEEL ? BALL : HEEL;
  return (
    stays(frame, part) ||
    (stays(frame + 1, part) && stays(frame, other) && !stays(frame + 1, other))
  );
}

function turnBetween(from: Vector3, to: Vector3): Vector3 {
  const rotation = new Quaternion().setFromUnitVectors(from.normalize(), to.normalize());
  const vector = [0, 0, 0];
  toRotationVector(vector, 0, rotation.toArray());
  return new Vector3().fromArray(vector).clampLength(0, MOST_TURN);
}

/** The rotation that a `turn` stands for. */
export function rotationOf(turn: Vector3): Quaternion {
  return new Quaternion().setFromAxisAngle(turn.clone().normalize(), turn.length());
}
