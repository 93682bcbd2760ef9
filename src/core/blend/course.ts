import type { Ground } from '../bind/bound-clip';
import { wrapAngle } from '../math';
import type { PlannedStrip } from './plan';
import { sampleGround } from './sample';
import { type Travel, travelAt, travelOf } from './sway';
import { clipTime, firstClipTime, lastClipTime, passesDone } from './timing';

const now = new Float64Array(4);

/**
 * Where one strip would take the root if it played alone, in metres from the root's rest spot.
 * `at` fills the public fields, so that asking allocates nothing.
 */
export class Course {
  /** Set by the ground path when the strip starts: its `matchHeading` turn, and its `offset`. */
  startTurn = 0;
  readonly shift = new Float64Array(3);

  /** The root as placed, which starts over with each pass. */
  x = 0;
  y = 0;
  z = 0;
  heading = 0;
  /** The ground covered since the strip began, which adds up over passes. None when in place. */
  travelX = 0;
  travelZ = 0;
  swayX = 0;
  swayZ = 0;
  /** The turn that this pass is given, and that turn spread evenly over the passes. */
  turn = 0;
  steadyTurn = 0;

  /** The root's x, y, z and heading as each pass begins. */
  readonly first = new Float64Array(4);
  /** Where the strip stands the character if nothing came before it. */
  readonly origin = new Float64Array(4);
  private readonly last = new Float64Array(4);
  private readonly passTurn: number;
  private readonly travel?: Travel;

  constructor(
    readonly strip: PlannedStrip,
    readonly ground: Ground,
  ) {
    const { clip, root, matchHeading } = strip;
    sampleGround(this.first, clip, ground, firstClipTime(strip));
    sampleGround(this.last, clip, ground, lastClipTime(strip));
    sampleGround(this.origin, clip, ground, root === 'inPlace' ? 0 : firstClipTime(strip));
    this.passTurn = matchHeading ? this.last[3] - this.first[3] : 0;
    if (root === 'inPlace') this.travel = travelOf(clip, ground, strip.in, strip.out);
  }

  /** Whether the strip says where the root is, as opposed to how it moves. */
  get isAbsolute(): boolean {
    return this.strip.root === 'authored' || this.strip.root === 'offset';
  }

  /** Where it places the root at its `in` point, before any turn or offset. */
  get inPoint(): Float64Array {
    return this.strip.reverse && !this.travel ? this.last : this.first;
  }

  /** The way that its clip faces as the strip starts. */
  get startHeading(): number {
    const { strip } = this;
    sampleGround(now, strip.clip, this.ground, clipTime(strip, strip.start));
    return now[3] + passesDone(strip, strip.start) * this.passTurn;
  }

  at(time: number): this {
    const { strip, first, shift, travel, passTurn } = this;
    const source = clipTime(strip, time);
    const passes = passesDone(strip, time);
    sampleGround(now, strip.clip, this.ground, source);
    this.turn = this.startTurn + passes * passTurn;
    const progress =
      strip.out > strip.in ? Math.abs(source - firstClipTime(strip)) / (strip.out - strip.in) : 0;
    this.steadyTurn = this.turn + progress * passTurn;
    this.heading = now[3] + this.turn;

    const cos = this.turn === 0 ? 1 : Math.cos(this.turn);
    const sin = this.turn === 0 ? 0 : Math.sin(this.turn);
    const dx = now[0] - (travel ? travelAt(travel, travel.x, source) : first[0]);
    const dz = now[2] - (travel ? travelAt(travel, travel.z, source) : first[2]);
    const x = dx * cos + dz * sin;
    const z = dz * cos - dx * sin;
    this.x = first[0] + x + shift[0];
    this.y = now[1] + shift[1];
    this.z = first[2] + z + shift[2];
    if (travel) {
      this.swayX = x;
      this.swayZ = z;
    } else {
      this.sumPasses(passes);
      this.travelX += x;
      this.travelZ += z;
    }
    return this;
  }

  /** Whole passes are equal chords of a circle, so their sum has a closed form. */
  private sumPasses(passes: number): void {
    if (passes === 0) {
      this.travelX = 0;
      this.travelZ = 0;
      return;
    }
    const half = wrapAngle(this.passTurn) / 2;
    const length = Math.abs(half) < 1e-9 ? passes : Math.sin(passes * half) / Math.sin(half);
    const direction = this.startTurn + (passes - 1) * half;
    const dx = (this.last[0] - this.first[0]) * length;
    const dz = (this.last[2] - this.first[2]) * length;
    this.travelX = dx * Math.cos(direction) + dz * Math.sin(direction);
    this.travelZ = dz * Math.cos(direction) - dx * Math.sin(direction);
  }
}
