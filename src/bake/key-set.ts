import { channelValues, type Track, WIDTH } from '../rig/clip';
import { alignHemispheres, lerp } from '../rig/math';
import type { Pose } from '../rig/pose';
import { INTERPOLATIONS, type Interpolation, radiansApart } from './interpolation';
import { KeySelection } from './key-selection';

/** One interpolated value, as a player that works in float32 has it. */
const value = new Float32Array(4);

/** A subset of the keys of a track that is keyed on every frame, and the values that it gives. */
export class KeySet extends KeySelection {
  readonly width: number;
  /** The largest error of any of `ways` at each frame: in radians, or in the values' own unit. */
  readonly errors: Float32Array;
  /** The keys around the frame that was last read. */
  private from = 0;
  private to = 0;

  /** `times` are the key times as a file stores them. `allowed` is in the unit of `errors`. */
  constructor(
    readonly track: Track,
    private readonly times: Float32Array,
    private readonly allowed: number,
    readonly ways: readonly Interpolation[] = INTERPOLATIONS,
  ) {
    super(times.length);
    this.width = WIDTH[track.channel];
    this.errors = new Float32Array(times.length);
    this.selectLongestSpans();
  }

  /** Writes into a pose what the chosen keys give under one of `ways`, or else the exact value. */
  read(pose: Pose, frame: number, way?: number): void {
    const { kept, width } = this;
    const { values, target } = this.track;
    const channel = channelValues(pose, this.track.channel);
    if (way === undefined || kept[frame]) {
      for (let k = 0; k < width; k++) channel[width * target + k] = values[width * frame + k];
      return;
    }
    if (frame < this.from || frame > this.to) {
      for (this.from = frame; !kept[this.from]; ) this.from--;
      for (this.to = frame; !kept[this.to]; ) this.to++;
    }
    this.interpolate(frame, this.from, this.to, way);
    for (let k = 0; k < width; k++) channel[width * target + k] = value[k];
  }

  toTrack(): Track {
    const { track, kept, width } = this;
    const times = new Float64Array(kept.reduce((count, isKey) => count + isKey, 0));
    const values = new Float32Array(width * times.length);
    for (let frame = 0, key = 0; key < times.length; frame++) {
      if (!kept[frame]) continue;
      for (let k = 0; k < width; k++) values[width * key + k] = track.values[width * frame + k];
      times[key++] = track.times[frame];
    }
    if (track.channel === 'rotation') alignHemispheres(values);
    return { ...track, times, values };
  }

  protected play(from: number, to: number, isTrial: boolean): boolean {
    const { errors } = this;
    this.to = -1;
    errors[to] = 0;
    for (let frame = from + 1; frame < to; frame++) {
      errors[frame] = this.errorAt(frame, from, to);
      if (isTrial && errors[frame] > this.allowed) return false;
    }
    return true;
  }

  private errorAt(frame: number, from: number, to: number): number {
    const { width } = this;
    const { values, channel } = this.track;
    if (channel === 'rotation') {
      let worst = 0;
      for (let way = 0; way < this.ways.length; way++) {
        this.interpolate(frame, from, to, way);
        worst = Math.max(worst, radiansApart(value, values, 0, 4 * frame));
      }
      return worst;
    }
    this.interpolate(frame, from, to, 0);
    let squared = 0;
    for (let k = 0; k < width; k++) squared += (value[k] - values[width * frame + k]) ** 2;
    return Math.sqrt(squared);
  }

  /** Fills `value`. Only rotations have more than one way. */
  private interpolate(frame: number, from: number, to: number, way: number): void {
    const { times, width } = this;
    const { values, channel } = this.track;
    const t = (times[frame] - times[from]) / (times[to] - times[from]);
    if (channel === 'rotation') this.ways[way](value, 0, values, 4 * from, 4 * to, t);
    else {
      for (let k = 0; k < width; k++)
        value[k] = lerp(values[width * from + k], values[width * to + k], t);
    }
  }
}
