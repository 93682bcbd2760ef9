import { Quaternion, type Vector3 } from 'three';
import { BALL, HEEL, type Legs } from '../../rig/legs';
import type { FootPins } from './anchors';
import { type FootPlan, rotationOf } from './foot-plan';
import { freedom, type GridCurve, memoized, smoothCover } from './grid';
import { againstJolts, type Paths } from './jolts';
import { giveAtHips, type HeldLeg, Limb, pointsOf } from './limb';
import { dropToReach, type UnplantedLeg } from './reach';

/** How the body and the legs give way to planted feet, on one frame of the grid. */
export interface Crouch {
  /** How far the body comes down. */
  drop: number;
  feet: FootPlacement[];
}

/** How a foot is turned about its ankle, how far that is moved, and where its pinned parts are. */
export interface FootPlacement {
  turn: Quaternion;
  shift: Vector3;
  pins: FootPins;
}

export const DROP_FRAMES = 12;
/** In leg lengths. It is enough for one footprint to serve two whole steps of a walk. */
const MOST_DROP = 0.4;
/** The body comes down this share further than it must, up to so many leg lengths, to keep knees soft. */
const SPARE = 0.2;
const MOST_SPARE = 0.02;
/** This many frames into its swing, a foot goes down with the body. */
const ALOFT_FRAMES = 10;

/** Jolts are taken out in passes, from broad to fine. Each looks this many frames either side. */
const PASSES = [5, 4, 3, 2, 1];
/** A jolt of up to this many leg lengths is left alone. */
const SLIGHT = 0.001;

/** A smooth drop of the body that is never less than `need`. */
export function dropFor(need: GridCurve, legMetres: number): GridCurve {
  const spared = memoized((frame) => {
    const drop = need(frame);
    return Math.min(drop + Math.min(SPARE * drop, MOST_SPARE * legMetres), MOST_DROP * legMetres);
  });
  return smoothCover(spared, DROP_FRAMES);
}

/**
 * The crouch that lets each leg reach its footprint without a flick of the knee.
 *
 * Smooth corrections do not make a smooth leg: a knee that is nearly straight moves many times as
 * far as its ankle, and a pin, the floor and the end of a leg's reach each stop a foot dead. So the
 * joints' paths are smoothed: whatever is free to move takes out the jolts that planting added.
 */
export function planCrouch(
  { both, metres }: Legs,
  plans: readonly FootPlan[],
  unplantedAt: (frame: number) => readonly UnplantedLeg[],
): (frame: number) => Crouch {
  const heldAt = memoized((frame) =>
    unplantedAt(frame).map(
      (unplanted, i): HeldLeg => ({
        floor: both[i].floor,
        unplanted,
        pins: plans[i].at(frame).pins,
      }),
    ),
  );
  const unplantedPaths: Paths = memoized((frame) =>
    pointsOf(unplantedAt(frame).map(({ hip, knee, points }) => [hip, knee, ...points])),
  );
  const needAt: GridCurve = (frame) =>
    plans.reduce((most, plan, i) => {
      if (!plan.stands(frame)) return most;
      return Math.max(most, dropToReach(unplantedAt(frame)[i], plan.at(frame).shift));
    }, 0);
  const broadAt = dropFor(needAt, metres);

  // All passes share these, so each gets what it needs from earlier passes before it loads them.
  const limbs = both.map(() => new Limb());
  const moved = limbs.map(({ joints }) => joints);

  const rough: Paths = memoized((frame) => {
    const [held, joints, drop] = [heldAt(frame), unplantedPaths(frame), broadAt(frame)];
    for (const [i, limb] of limbs.entries()) {
      const { ankle, ball } = limb.read(held[i], joints, i);
      const { turn, shift } = plans[i].at(frame);
      ball.sub(ankle).applyQuaternion(rotationOf(turn)).add(ankle.add(shift));
      const room = Math.min(ankle.y - both[i].floor[HEEL], ball.y - both[i].floor[BALL]);
      const sunk = freedom(plans[i].stands, frame, ALOFT_FRAMES) * sag(drop, room);
      ankle.y -= sunk;
      ball.y -= sunk;
      limb.lower(drop);
    }
    return pointsOf(moved);
  });

  const soften = (paths: Paths, reach: number): Paths => {
    const pullsAt = againstJolts(paths, unplantedPaths, reach, SLIGHT * metres);
    return memoized((frame) => {
      const [held, joints, pulls] = [heldAt(frame), paths(frame), pullsAt(frame)];
      if (!pulls.some(Boolean)) return joints;
      for (const [i, limb] of limbs.entries()) limb.read(held[i], joints, i).pull(pulls, i);
      giveAtHips(limbs, MOST_DROP * metres);
      return pointsOf(moved);
    });
  };
  const soft = PASSES.reduce(soften, rough);

  return memoized((frame) => {
    const [held, joints] = [heldAt(frame), soft(frame)];
    const feet = held.map(({ unplanted: { points }, pins }, i): FootPlacement => {
      const { ankle, ball } = limbs[i].read(held[i], joints, i);
      const turn = rotationOf(plans[i].at(frame).turn);
      const planned = points[BALL].clone().sub(points[HEEL]).applyQuaternion(turn).normalize();
      turn.premultiply(new Quaternion().setFromUnitVectors(planned, ball.sub(ankle).normalize()));
      return { turn, shift: ankle.clone().sub(points[HEEL]), pins };
    });
    return { drop: limbs[0].drop, feet };
  });
}

/** How far a swinging foot goes down with the body: as far as leaves it some of its `room` over the floor. */
function sag(drop: number, room: number): number {
  return room > 0 && drop > 0 ? (drop * room) / (drop + room) : 0;
}
