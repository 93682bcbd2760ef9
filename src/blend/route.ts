import { CubicBezierCurve, Vector2 } from 'three';
import { indexAtOrBefore } from '../base/time';
import { clamp, lerp, smoothstep, wrapAngle } from '../rig/math';

/** A character's `path`: points on the floor, in metres. */
export type PathPoints = readonly (readonly [x: number, z: number])[];

/** A place on a route. A heading is in radians about Y from +Z, and does not wrap. */
export interface RoutePoint {
  x: number;
  z: number;
  heading: number;
}

/**
 * Points are one point if they are closer than this share of the longest leg, within these bounds.
 * The leg between two clicks on one spot may point any way, and would spin the body.
 */
const SAME = { share: 0.05, leastMetres: 1e-3, mostMetres: 0.1 };
/** A point's tangent reaches along a leg as if that were at most this many times as long as its other leg. */
const MOST_LOPSIDED = 3;
const SAMPLES_PER_LEG = 32;
/** Curvature is averaged over this distance, so that it changes smoothly at the points. */
const CURVATURE_METRES = 1.5;

/**
 * The smooth curve through a path's points, by distance along it. It goes straight on past its ends.
 *
 * At each point it runs along the circle through that point and its two neighbours. So points on a
 * line give that line, points on a circle give that circle, and moving one changes only four legs.
 */
export class Route {
  /** Close enough together to draw it by. */
  readonly samples: RoutePoint[] = [];
  private readonly distances: number[] = [];
  /** The indices of the path's points, without those that repeat the one before. */
  private readonly distinct: number[];

  constructor(path: PathPoints) {
    // A `Vector2` holds x and z.
    const all = path.map(([x, z]) => new Vector2(x, z));
    const sameMetres = sameMetresOf(all);
    this.distinct = distinctIndices(all, sameMetres);
    const points = this.distinct.map((i) => all[i]);
    const legs = legsThrough(points, sameMetres);
    this.add(points[0], legs.length > 0 ? headingOf(legs[0].getTangent(0)) : 0);
    for (const leg of legs) {
      for (let i = 1; i <= SAMPLES_PER_LEG; i++) {
        const u = i / SAMPLES_PER_LEG;
        this.add(leg.getPoint(u), headingOf(leg.getTangent(u)));
      }
    }
  }

  get metres(): number {
    return this.distances[this.distances.length - 1];
  }

  /** The index of the path's first point at or after one of `samples`. */
  pointAfter(sample: number): number {
    return this.distinct[Math.ceil(sample / SAMPLES_PER_LEG)];
  }

  at(out: RoutePoint, metres: number): RoutePoint {
    const { distances, samples } = this;
    const i = indexAtOrBefore(distances, metres);
    const from = samples[Math.max(0, i)];
    const onward = metres - distances[Math.max(0, i)];
    const isBetween = i >= 0 && i < samples.length - 1;
    const length = isBetween ? distances[i + 1] - distances[i] : 0;
    const to = isBetween ? samples[i + 1] : from;
    const t = isBetween ? onward / length : 0;
    // Between samples it is an arc, which stands off their chord by this much, to the left.
    const aside = ((from.heading - to.heading) * length * t * (1 - t)) / 2;
    const beyond = isBetween ? 0 : onward;
    out.heading = lerp(from.heading, to.heading, t);
    const [sin, cos] = [Math.sin(out.heading), Math.cos(out.heading)];
    out.x = lerp(from.x, to.x, t) + beyond * sin + aside * cos;
    out.z = lerp(from.z, to.z, t) + beyond * cos - aside * sin;
    return out;
  }

  /** Radians a metre, to the left. It is at full strength up to the end, and then eases away. */
  curvatureAt(metres: number): number {
    const width = Math.min(CURVATURE_METRES, this.metres);
    if (width === 0) return 0;
    const from = clamp(metres - width / 2, 0, this.metres - width);
    const turn = this.at(probe, from + width).heading - this.at(probe, from).heading;
    const past = clamp((metres - this.metres) / CURVATURE_METRES, 0, 1);
    return (turn / width) * (1 - smoothstep(past));
  }

  private add({ x, y: z }: Vector2, heading: number): void {
    const last = this.samples.at(-1);
    this.distances.push(last ? this.metres + Math.hypot(x - last.x, z - last.z) : 0);
    const unwrapped = last ? last.heading + wrapAngle(heading - last.heading) : heading;
    this.samples.push({ x, z, heading: unwrapped });
  }
}

const probe: RoutePoint = { x: 0, z: 0, heading: 0 };

function sameMetresOf(points: readonly Vector2[]): number {
  const longest = chordsOf(points).reduce((most, { metres }) => Math.max(most, metres), 0);
  return clamp(SAME.share * longest, SAME.leastMetres, SAME.mostMetres);
}

function distinctIndices(points: readonly Vector2[], sameMetres: number): number[] {
  const kept = [0];
  for (const [i, point] of points.entries()) {
    if (point.distanceTo(points[kept[kept.length - 1]]) >= sameMetres) kept.push(i);
  }
  return kept;
}

interface Chord {
  metres: number;
  heading: number;
}

function chordsOf(points: readonly Vector2[]): Chord[] {
  return points.slice(1).map((point, i) => {
    const step = point.clone().sub(points[i]);
    return { metres: step.length(), heading: headingOf(step) };
  });
}

function legsThrough(points: readonly Vector2[], sameMetres: number): CubicBezierCurve[] {
  const chords = chordsOf(points);
  const isClosed = chords.length > 2 && points[0].distanceTo(points[chords.length]) < sameMetres;
  return chords.map((chord, i) => {
    const before = i > 0 || isClosed ? chords.at(i - 1) : undefined;
    const after = chords.at(isClosed ? (i + 1) % chords.length : i + 1);
    // A leg at an open end is an arc of a circle, so it leaves its chord as it comes back to it.
    const arriving = after && slantAt(chord, after);
    const leaving = before ? slantAt(chord, before) : -(arriving ?? 0);
    const handle = (slant: number, other = chord): Vector2 => {
      const reach = Math.min(chord.metres, MOST_LOPSIDED * other.metres);
      const metres = reach / (3 * Math.cos(slant / 2) ** 2);
      const heading = chord.heading + slant;
      return new Vector2(metres * Math.sin(heading), metres * Math.cos(heading));
    };
    const [from, to] = [points[i], points[i + 1]];
    const out = from.clone().add(handle(leaving, before));
    return new CubicBezierCurve(from, out, to.clone().sub(handle(arriving ?? -leaving, after)), to);
  });
}

/**
 * The angle from a chord to the curve, at the point that it shares with `other`. It is at most a
 * right angle from either chord, so that a hairpin does not swell into a loop.
 */
function slantAt(chord: Chord, other: Chord): number {
  const turn = wrapAngle(other.heading - chord.heading);
  const size = Math.abs(turn);
  const onCircle = Math.atan2(
    chord.metres * Math.sin(size),
    other.metres + chord.metres * Math.cos(size),
  );
  return Math.sign(turn) * clamp(onCircle, size - Math.PI / 2, Math.PI / 2);
}

function headingOf({ x, y: z }: Vector2): number {
  return Math.atan2(x, z);
}
