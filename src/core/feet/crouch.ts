import type { FootPlan } from './foot-plan';
import { type Curve, freedom, remembered, smoothCover, smoothed } from './grid';
import { BALL, HEEL, type Legs } from './legs';
import { dropToBend, dropToReach, kneeOut, type LooseLeg, sag } from './reach';

/** How the body and the knees give way to planted feet, on one frame of the grid. */
export interface Crouch {
  /** How far the body comes down. */
  drop: number;
  /** By leg: how far its knee should stand out, and how free its foot is to be drawn in for that. */
  knees: { out: number; free: number }[];
}

export const DROP_FRAMES = 12;
/** In leg lengths. It is enough for one footprint to serve two whole steps of a walk. */
const MOST_DROP = 0.4;
/** The body comes down this share further than it must, up to so many leg lengths, to keep knees soft. */
const SPARE = 0.2;
const MOST_SPARE = 0.02;

const KNEE_FRAMES = 5;
const FREE_FRAMES = 3;
/** A jolt of the body counts for this much, against one of a knee that is as large. */
const FOR_BODY = 3;
/** No knee moves more than this many times as far as the hip above it. */
const MOST_GAIN = 10;

/** A smooth drop of the body that is never less than `need`. */
export function dropFor(need: Curve, legMetres: number): Curve {
  const spared = remembered((frame) => {
    const drop = need(frame);
    return Math.min(drop + Math.min(SPARE * drop, MOST_SPARE * legMetres), MOST_DROP * legMetres);
  });
  return smoothCover(spared, DROP_FRAMES);
}

/**
 * The crouch that lets each leg reach its footprint without a flick of the knee.
 *
 * A knee that is nearly straight moves many times as far as its hip or its ankle. So whatever bend
 * planting adds to it is smoothed. A foot in the air makes up the difference, and for one on the
 * floor the body does, by least squares.
 */
export function planCrouch(
  { both, metres }: Legs,
  plans: readonly FootPlan[],
  looseAt: (frame: number) => readonly LooseLeg[],
): (frame: number) => Crouch {
  const needAt = remembered((frame) =>
    plans.reduce((most, plan, i) => {
      if (!plan.stands(frame)) return most;
      return Math.max(most, dropToReach(looseAt(frame)[i], plan.at(frame).shift));
    }, 0),
  );
  const broadAt = dropFor(needAt, metres);
  const bends = both.map(({ floor }, i) => {
    const added = remembered((frame) => {
      const loose = looseAt(frame)[i];
      const { shift, aloft, pins } = plans[i].at(frame);
      const [heel, ball] = [HEEL, BALL].map((part) => loose.points[part].y + shift.y - floor[part]);
      const room = pins[HEEL] || pins[BALL] ? 0 : Math.min(heel, ball);
      const ankle = loose.points[HEEL].clone().add(shift);
      ankle.y += broadAt(frame) - aloft * sag(broadAt(frame), room) - Math.min(0, room);
      return kneeOut(loose.length, ankle.distanceTo(loose.hip)) - loose.kneeOut;
    });
    return { added, even: smoothed(added, KNEE_FRAMES) };
  });

  return remembered((frame) => {
    const broad = broadAt(frame);
    let [sum, weights] = [0, FOR_BODY];
    const knees = bends.map(({ added, even }, i) => {
      const loose = looseAt(frame)[i];
      const out = loose.kneeOut + even(frame);
      const free = freedom(plans[i].stands, frame, FREE_FRAMES);
      const more = dropToBend(loose, plans[i].at(frame).shift, out) - broad;
      const gain = Math.min(MOST_GAIN, Math.abs((even(frame) - added(frame)) / more) || 0);
      sum += (1 - free) * gain ** 2 * more;
      weights += (1 - free) * gain ** 2;
      return { out, free };
    });
    return { drop: Math.max(broad + sum / weights, Math.min(broad, needAt(frame))), knees };
  });
}
