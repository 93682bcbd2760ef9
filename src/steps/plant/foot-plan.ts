import { Quaternion, Vector3 } from 'three';
import { BALL, FOOT_PARTS, HEEL, type Leg } from '../../rig/legs';
import { clamp, lerp, smoothstep, wrapAngle } from '../../rig/math';
import { toRotationVector } from '../../rig/rotation-vector';
import { Anchors } from './anchors';
import { eased, freedom, GRID_RATE, memoized } from './grid';
import { type PlannedFoot, TurnedFoot } from './planned-foot';
import type { Sole } from './sole';
import { isDown, LEAP_FRAMES, type Touches } from './touches';
import { ownBend, type UnplantedLeg } from './unplanted';

/** Corrections ease in and out over this many frames. */
const TURN_FRAMES = 14;
const SHIFT_FRAMES = 18;

/** Beyond these the foot is dragged along: in radians, and as shares of the leg and of the hip's height. */
const MOST_TURN = 1.3;
const MOST_SHIFT = 0.6;
const MOST_DROP = 0.55;

/** This many frames from a footprint, a foot has this share of its room, up to this share of its shin. */
const ALOFT_FRAMES = 8;
const KEPT_ROOM = 0.5;
const MOST_ROOM = 0.05;

/**
 * A foot that swings at this many shins a second clears the floor by this share of its shin, even
 * if its clip drags it.
 */
const SWING_SPEED = 2.5;
const SWING_ROOM = 0.025;
/** Under a knee bent this far, it does so within this many frames. A straight knee would snap. */
const TOE_OFF_BEND = 0.7;
const TOE_OFF_FRAMES = 2;

const UP = new Vector3(0, 1, 0);
const scratch = new Vector3();
const rotation = new Quaternion();

/** Works out where one foot belongs, as a pure function of the grid frame. */
export class FootPlan {
  readonly anchors: Anchors;
  readonly at: (frame: number) => PlannedFoot;

  constructor(
    leg: Leg,
    sole: Sole,
    touches: Touches,
    unplantedAt: (frame: number) => UnplantedLeg,
  ) {
    const downs = memoized((frame) => FOOT_PARTS.map((part) => isDown(touches, frame, part)));
    const stands = (frame: number): boolean => downs(frame)[HEEL] || downs(frame)[BALL];
    const onBall = (frame: number): boolean => downs(frame)[BALL] && !downs(frame)[HEEL];
    const isFlat = (frame: number): boolean => touches(frame, HEEL) && touches(frame, BALL);
    this.anchors = new Anchors(leg, {
      staysFlat: (frame) => isFlat(frame) && isFlat(frame + LEAP_FRAMES),
      isDown: (frame, part) => downs(frame)[part],
      unplanted: unplantedAt,
    });
    const holdAt = memoized((frame) => this.anchors.at(frame));

    const flatTurn = memoized((frame) => {
      const [heel, ball] = holdAt(frame) ?? [];
      return (
        heel && ball && turnToLieFlat(leg, unplantedAt(frame).bones.foot, ball.clone().sub(heel))
      );
    });
    const turnedAt = memoized((frame) => {
      const turn = rotationOf(eased(flatTurn, frame, TURN_FRAMES));
      return new TurnedFoot(leg, sole, unplantedAt(frame).bones, turn);
    });
    const pinnedShift = memoized((frame) => {
      const hold = holdAt(frame);
      if (!hold) return undefined;
      const { toBall, height } = turnedAt(frame);
      const ankle = hold[HEEL]?.clone() ?? hold[BALL]?.clone().sub(toBall);
      return ankle && shiftTowards(ankle.setY(height), unplantedAt(frame));
    });

    const swingRoom = (frame: number): number => {
      const [before, now, after] = [-1, 0, 1].map((step) => unplantedAt(frame + step));
      const speed = (after.points[HEEL].distanceTo(before.points[HEEL]) * GRID_RATE) / 2;
      const swing = smoothstep(Math.min(1, speed / (SWING_SPEED * now.shin || 1)));
      const [slowly, atOnce] = [ALOFT_FRAMES, TOE_OFF_FRAMES].map((n) => freedom(stands, frame, n));
      const bent = smoothstep(Math.min(1, ownBend(now) / TOE_OFF_BEND));
      return SWING_ROOM * now.shin * swing * lerp(slowly, atOnce, bent);
    };

    this.at = memoized((frame): PlannedFoot => {
      const unplanted = unplantedAt(frame);
      const turned = turnedAt(frame);
      const { height } = turned;
      const ankle = eased(pinnedShift, frame, SHIFT_FRAMES).clone().add(unplanted.points[HEEL]);
      // A swinging foot keeps some of the room that it has over the floor, however low the body goes.
      const kept = clamp(
        KEPT_ROOM * (unplanted.points[HEEL].y - height),
        0,
        MOST_ROOM * unplanted.shin,
      );
      const room = swingRoom(frame);
      const lowest = height + Math.max(room, kept * freedom(stands, frame, ALOFT_FRAMES));
      ankle.y = Math.max(ankle.y, lowest);
      return {
        unplanted,
        isPinned: downs(frame),
        stands: stands(frame),
        offBall: downs(frame)[HEEL] ? 1 : freedom(onBall, frame, SHIFT_FRAMES),
        turned,
        ankle,
        clearance: ankle.y - lowest,
        room,
      };
    });
  }
}

/** The turn, as axis times angle, that lays a foot flat on the floor and points it `ahead`. */
function turnToLieFlat({ up, toBall }: Leg, foot: Quaternion, ahead: Vector3): Vector3 {
  const turn = new Quaternion().setFromUnitVectors(scratch.fromArray(up).applyQuaternion(foot), UP);
  const { x, z } = scratch.fromArray(toBall).applyQuaternion(foot).applyQuaternion(turn);
  const heading = wrapAngle(Math.atan2(ahead.x, ahead.z) - Math.atan2(x, z));
  const vector = [0, 0, 0];
  toRotationVector(vector, 0, turn.premultiply(rotation.setFromAxisAngle(UP, heading)).toArray());
  return new Vector3().fromArray(vector).clampLength(0, MOST_TURN);
}

function rotationOf(turn: Vector3): Quaternion {
  return new Quaternion().setFromAxisAngle(scratch.copy(turn).normalize(), turn.length());
}

/** The move that takes a leg's ankle to `goal`, or drags it as near as the leg could reach. */
function shiftTowards(goal: Vector3, { hip, points, bend, thigh, shin }: UnplantedLeg): Vector3 {
  const [ankle] = points;
  const { y } = goal;
  goal
    .sub(ankle)
    .setY(0)
    .clampLength(0, MOST_SHIFT * (thigh + shin))
    .add(ankle);
  const down = (1 - MOST_DROP) * (hip.y - y);
  const reach = Math.sqrt(Math.max(0, bend.base + bend.range - down ** 2));
  return goal.sub(hip).setY(0).clampLength(0, reach).add(hip).setY(y).sub(ankle);
}
