import { type Track, WIDTH } from '../rig/clip';
import { alignHemispheres, lerp } from '../rig/math';
import { INTERPOLATIONS, radiansApart } from './interpolation';

/** A subset of the keys of a track that is keyed on every frame, and the values that it gives. */
export class KeySet {
  readonly track: Track;
  readonly width: number;
  /** For each of `INTERPOLATIONS`, the value that the chosen keys give at each frame. */
  readonly played: Float32Array[];
  /** The largest error of `played` at each frame: in radians, or in the values' own unit. */
  readonly errors: Float32Array;
  private readonly kept: Uint8Array;
  /** Key times as a file stores them. */
  private readonly times: Float32Array;

  /** Starts with the longest spans whose error is within `allowed`. Both ends are always keys. */
  constructor(track: Track, times: Float32Array, allowed: number) {
    this.track = track;
    this.times = times;
    this.width = WIDTH[track.channel];
    const straight = track.channel === 'rotation' ? undefined : track.values.slice();
    this.played = INTERPOLATIONS.map(() => straight ?? track.values.slice());
    this.errors = new Float32Array(times.length);
    this.kept = new Uint8Array(times.length);
    this.kept[0] = 1;
    for (let from = 0; from < times.length - 1; ) {
      const to = furthestEnd(from, times.length - 1, (end) => this.play(from, end, allowed));
      this.kept[to] = 1;
      this.play(from, to);
      from = to;
    }
  }

  /** The key at or before `frame`. */
  spanStart(frame: number): number {
    return this.kept.lastIndexOf(1, frame);
  }

  /** Adds a key at the worst frame of the span that starts at `from`, and returns the span's end. */
  split(from: number): number {
    const to = this.kept.indexOf(1, from + 1);
    let worst = from + 1;
    for (let frame = worst; frame < to; frame++)
      if (this.errors[frame] > this.errors[worst]) worst = frame;
    this.kept[worst] = 1;
    this.play(from, worst);
    this.play(worst, to);
    return to;
  }

  toTrack(): Track {
    const { track, kept, width } = this;
    const values = track.values.filter((_, i) => kept[Math.floor(i / width)]);
    if (track.channel === 'rotation') alignHemispheres(values);
    return { ...track, times: track.times.filter((_, frame) => kept[frame]), values };
  }

  /** Interpolates between two keys. Returns false as soon as an error exceeds `allowed`. */
  private play(from: number, to: number, allowed = Number.POSITIVE_INFINITY): boolean {
    const { errors, times, width } = this;
    const { values, channel } = this.track;
    for (const played of this.played)
      for (let k = width * to; k < width * (to + 1); k++) played[k] = values[k];
    errors[to] = 0;
    for (let frame = from + 1; frame < to; frame++) {
      const t = (times[frame] - times[from]) / (times[to] - times[from]);
      errors[frame] =
        channel === 'rotation' ? this.turn(frame, from, to, t) : this.slide(frame, from, to, t);
      if (errors[frame] > allowed) return false;
    }
    return true;
  }

  /** Interpolates one frame of a rotation by each method, and returns the largest error. */
  private turn(frame: number, from: number, to: number, t: number): number {
    const { values } = this.track;
    let worst = 0;
    for (let way = 0; way < INTERPOLATIONS.length; way++) {
      INTERPOLATIONS[way](this.played[way], 4 * frame, values, 4 * from, 4 * to, t);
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

/** Finds the last frame `to` for which `fits` holds, by doubling the span and then bisecting. */
export function furthestEnd(from: number, last: number, fits: (to: number) => boolean): number {
  let [good, bad] = [from + 1, last + 1];
  while (bad - good > 1) {
    const to = bad > last ? Math.min(2 * good - from, last) : (good + bad) >>> 1;
    if (fits(to)) good = to;
    else bad = to;
  }
  return good;
}
