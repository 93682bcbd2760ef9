import { DEGREE, type Vec3, wrapAngle } from './math';

/** A turn of `heading` degrees about the vertical through the origin, and then a move in metres. */
export interface Place {
  position: Vec3;
  heading: number;
}

export const UNPLACED: Place = { position: [0, 0, 0], heading: 0 };

export function placePoint({ position, heading }: Place, [x, y, z]: Readonly<Vec3>): Vec3 {
  const [cos, sin] = [Math.cos(heading * DEGREE), Math.sin(heading * DEGREE)];
  return [position[0] + x * cos + z * sin, position[1] + y, position[2] + z * cos - x * sin];
}

/** The place that does `inner` and then `outer`. */
export function composePlaces(outer: Place, inner: Place): Place {
  return {
    position: placePoint(outer, inner.position),
    heading: wrapAngle((outer.heading + inner.heading) * DEGREE) / DEGREE,
  };
}

export function invertPlace({ position: [x, y, z], heading }: Place): Place {
  return {
    position: placePoint({ ...UNPLACED, heading: -heading }, [-x, -y, -z]),
    heading: -heading,
  };
}
