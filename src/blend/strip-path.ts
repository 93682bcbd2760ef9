import type { BoundClip, Ground } from '../rig/bound-clip';
import { DEGREE, wrapAngle } from '../rig/math';
import { placePoint } from '../rig/place';
import { sampleGround } from '../rig/sample';
import { type Facing, facingOf } from './facing';
import { isAbsolute, type PlannedStrip } from './plan';
import { type Travel, travelAt, travelOf } from './sway';
import { clipTime, firstClipTime, passesDone, repeatedPart, shownPart } from './timing';

const now = new Float64Array(4);
const NO_SHIFT = new Float64Array(3);

/** Samples of clips' roots, each taken once, because a long timeline plays the same cuts again and again. */
export class Spots {
  private readonly known = new Map<Ground, Map<number, Float64Array>>();

  /** The root's x, y, z and heading. It is shared, so it must not be written to. */
  at(clip: BoundClip, ground: Ground, time: number): Float64Array {
    const byTime = this.known.get(ground) ?? new Map<number, Float64Array>();
    const spot = byTime.get(time) ?? new Float64Array(4);
    if (!byTime.has(time)) sampleGround(spot, clip, ground, time);
    this.known.set(ground, byTime.set(time, spot));
    return spot;
  }
}

/** A strip's path at one time. */
export class StripPlacement {
  /** The root as placed, which starts over with each pass. */
  x = 0;
  y = 0;
  z = 0;
  /** The ground covered since the strip began, which adds up over passes. None when in place. */
  travelX = 0;
  travelZ = 0;
  swayX = 0;
  swayZ = 0;
  /** The turn that this pass is given, and that turn spread evenly over the passes. */
  turn = 0;
  steadyTurn = 0;
}

/** One serves every strip: asking allocates nothing, and ten thousand strips share its cache lines. */
export const placed = new StripPlacement();

/** Where one strip would take the root if it played alone, in metres from the root's rest spot. */
export class StripPath {
  /** They begin as its `place`. When it starts, the ground path adds its `matchHeading` and `offset`. */
  startTurn: number;
  readonly shift: Float64Array;

  /** The root's x, y, z and heading as the strip begins. */
  readonly first: Float64Array;
  /** Where the strip stands the character if nothing came before it. */
  readonly origin: Float64Array;
  /** Likewise as each later pass begins, and as any ends. */
  private readonly again: Float64Array;
  private readonly last: Float64Array;
  protected readonly facing: Facing;
  private readonly passTurn: number;
  private readonly travel?: Travel;

  constructor(
    readonly strip: PlannedStrip,
    readonly ground: Ground,
    spots: Spots,
  ) {
    const { clip, root, matchHeading, place } = strip;
    this.startTurn = this.placeTurn;
    this.shift = root === 'offset' || place ? new Float64Array(3) : NO_SHIFT;
    this.first = spots.at(clip, ground, firstClipTime(strip));
    const [again, last] = repeatedPart(strip);
    this.again = again === firstClipTime(strip) ? this.first : spots.at(clip, ground, again);
    this.last = spots.at(clip, ground, last);
    this.origin = this.moved(root === 'inPlace' ? spots.at(clip, ground, 0) : this.first);
    if (place) {
      const [x, , z] = this.moved(this.first);
      this.shift.set([x - this.first[0], 0, z - this.first[2]]);
    }
    this.facing = facingOf(strip, ground);
    this.passTurn = matchHeading ? this.facing.at(last) - this.facing.at(again) : 0;
    if (root === 'inPlace') {
      const { from, to } = shownPart(strip);
      this.travel = travelOf(clip, ground, from, to);
    }
  }

  get isAbsolute(): boolean {
    return isAbsolute(this.strip);
  }

  /** Whether its root moves about a spot that does not travel with it. */
  get sways(): boolean {
    return this.travel !== undefined;
  }

  /** Whether it turns its clip. */
  get turns(): boolean {
    return this.strip.matchHeading || this.placeTurn !== 0;
  }

  private get placeTurn(): number {
    return (this.strip.place?.heading ?? 0) * DEGREE;
  }

  /** Where it places the root at its `in` point, before any turn or offset. */
  get inPoint(): Float64Array {
    return this.strip.reverse && !this.travel ? this.last : this.first;
  }

  /** The way that it has the character face. */
  headingAt(time: number): number {
    const { strip, facing, startTurn, passTurn } = this;
    return facing.at(clipTime(strip, time)) + startTurn + passesDone(strip, time) * passTurn;
  }

  /** Turns the whole path, so that it starts on `heading` but for the turn of its `place`. */
  turnTo(heading: number): void {
    this.startTurn = 0;
    this.startTurn = heading + this.placeTurn - this.headingAt(this.strip.start);
  }

  /** The answer holds until any strip's path is next asked. */
  at(time: number): Readonly<StripPlacement> {
    const { strip, first, shift, travel, passTurn } = this;
    const source = clipTime(strip, time);
    const passes = passesDone(strip, time);
    sampleGround(now, strip.clip, this.ground, source);
    placed.turn = this.startTurn + passes * passTurn;
    const progress =
      strip.out > strip.in ? Math.abs(source - firstClipTime(strip)) / (strip.out - strip.in) : 0;
    placed.steadyTurn = placed.turn + progress * passTurn;

    const cos = placed.turn === 0 ? 1 : Math.cos(placed.turn);
    const sin = placed.turn === 0 ? 0 : Math.sin(placed.turn);
    const dx = now[0] - (travel ? travelAt(travel, travel.x, source) : first[0]);
    const dz = now[2] - (travel ? travelAt(travel, travel.z, source) : first[2]);
    const x = dx * cos + dz * sin;
    const z = dz * cos - dx * sin;
    placed.x = first[0] + x + shift[0];
    placed.y = now[1] + shift[1];
    placed.z = first[2] + z + shift[2];
    placed.swayX = travel ? x : 0;
    placed.swayZ = travel ? z : 0;
    placed.travelX = travel ? 0 : x;
    placed.travelZ = travel ? 0 : z;
    if (travel || passes === 0) return placed;
    this.addPasses(passes);
    // One pass that `sync` has drawn out was never meant to start over.
    if (strip.retiming && !strip.loops) {
      placed.x = first[0] + placed.travelX + shift[0];
      placed.z = first[2] + placed.travelZ + shift[2];
    }
    return placed;
  }

  /** Where the strip's `place` puts a spot of its clip, over the ground. */
  private moved(spot: Float64Array): Float64Array {
    const { place } = this.strip;
    if (!place) return spot;
    const [restX, , restZ] = this.ground.spot;
    const [x, , z] = placePoint(place, [restX + spot[0], 0, restZ + spot[2]]);
    return Float64Array.of(x - restX, spot[1], z - restZ, spot[3]);
  }

  /** Whole passes are equal chords of a circle, so their sum has a closed form. */
  private addPasses(passes: number): void {
    const half = wrapAngle(this.passTurn) / 2;
    const length = Math.abs(half) < 1e-9 ? passes : Math.sin(passes * half) / Math.sin(half);
    const direction = this.startTurn + (passes - 1) * half;
    const { first, again, last } = this;
    addTravel(again, last, length, direction);
    if (again === first) return;
    // The first pass has a lead-in that the others lack.
    addTravel(first, again, 1, this.startTurn);
    addTravel(first, again, -1, placed.turn);
  }
}

/** Adds the way from one spot to another, scaled and turned. */
function addTravel(from: Float64Array, to: Float64Array, scale: number, turn: number): void {
  const dx = (to[0] - from[0]) * scale;
  const dz = (to[2] - from[2]) * scale;
  placed.travelX += dx * Math.cos(turn) + dz * Math.sin(turn);
  placed.travelZ += dz * Math.cos(turn) - dx * Math.sin(turn);
}
