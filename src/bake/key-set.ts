import { type Track, WIDTH } from '../rig/clip';
import { alignHemispheres, lerp } from '../rig/math';
import { INTERPOLATIONS, type Interpolation, radiansApart } from './interpolation';
import { KeySelection } from './key-selection';

/** A subset of the keys of a track that is keyed on every frame, and the values that it gives. */
export class KeySet extends KeySelection {
  readonly width: number;
  /** For each of `ways`, the value that the chosen keys give at each frame. */
  readonly played: Float32Array[];
  /** The largest error of `played` at each frame: in radians, or in the values' own unit. */
  readonly errors: Float32Array;

  /** `times` are the key times as a file stores them. `allowed` is in the unit of `errors`. */
  constructor(
    readonly track: Track,
    private readonly times: Float32Array,
    private readonly allowed: number,
    private readonly ways: readonly Interpolation[] = INTERPOLATIONS,
  ) {
    super(times.length);
    this.width = WIDTH[track.channel];
    const straight = track.channel === 'rotation' ? undefined : track.values.slice();
    this.played = ways.map(() => straight ?? track.values.slice());
    this.errors = new Float32Array(times.length);
    this.selectLongestSpans();
  }

  toTrack(): Track {
    const { track, kept, width } = this;
    const values = track.values.filter((_, i) => kept[Math.floor(i / width)]);
    if (track.channel === 'rotation') alignHemispheres(values);
    return { ...track, times: track.times.filter((_, frame) => kept[frame]), values };
  }

  protected play(from: number, to: number, isTrial: boolean): boolean {
    const { errors, times, width } = this;
    const { values, channel } = this.track;
    for (const played of this.played)
      for (let k = width * to; k < width * (to + 1); k++) played[k] = values[k];
    errors[to] = 0;
    for (let frame = from + 1; frame < to; frame++) {
      const t = (times[frame] - times[from]) / (times[to] - times[from]);
      errors[frame] =
        channel === 'rotation' ? this.turn(frame, from, to, t) : this.slide(frame, from, to, t);
      if (isTrial && errors[frame] > this.allowed) return false;
    }
    return true;
  }

  /** Interpolates one frame of a rotation by each method, and returns the largest error. */
  private turn(frame: number, from: number, to: number, t: number): number {
    const { values } = this.track;
    let worst = 0;
    for (let way = 0; way < this.ways.length; way++) {
      this.ways[way](this.played[way], 4 * frame, values, 4 * from, 4 * to, t);
      worst = Math.max(worst, radiansApart(this.played[way], values, 4 * frame));
    }
    return worst;
  }

  /** Interpolates one frame of any other channel, and returns the error. */
  private slide(frame: number, from: number, to: number, t: number): number {
    const { width } = this;
    const { values } = this.track;
    const played = this.played[0];
    let squared = 0;
    for (let k = 0, o = width * frame; k < width; k++, o++) {
      played[o] = lerp(values[width * from + k], values[width * to + k], t);
      squared += (played[o] - values[o]) ** 2;
    }
    return Math.sqrt(squared);
  }
}
